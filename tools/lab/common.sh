# What the lab's scripts share.
# shellcheck shell=bash disable=SC2034

# These addresses exist only in the lab's network namespace.
readonly NODE_IP=10.240.0.1
readonly POD_CIDR=10.244.0.0/22
readonly SERVICE_CIDR=10.96.0.0/16
readonly API_SERVICE_IP=10.96.0.1
readonly DNS_IP=10.96.0.10

readonly BUSYBOX_IMAGE=lab.test/busybox:latest

# Inside a lab, and only there, this points to its folder.
readonly INSIDE_LINK=/run/quintet-lab

say() { echo "lab: $*" >&2; }
die() { say "$@"; exit 1; }
