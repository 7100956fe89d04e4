# Furnishes the lab's new namespaces, so that the node's side effects stay inside them.
# shellcheck shell=bash

isolate() {
  isolate_files
  isolate_cgroups
  isolate_kernel_settings
  isolate_network
}

isolate_files() {
  local folder
  mount --make-rshared /
  for folder in /run /var/log /var/lib/cni /var/lib/kubelet; do
    mkdir -p "$folder"
    mount -t tmpfs tmpfs "$folder"
  done
  mount -t sysfs sysfs /sys
  ln -s "$LAB_DIR" "$INSIDE_LINK"
}

# Mounted afresh, so that the containers' groups nest under the caller's.
isolate_cgroups() {
  local point options
  if [[ ! -s cgroups-v1 ]]; then
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    return
  fi
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r point options; do
    mkdir -p "$point"
    mount -t cgroup -o "$options" cgroup "$point"
  done <cgroups-v1
}

# The kubelet writes these machine-wide settings when it starts: give it copies.
isolate_kernel_settings() {
  local setting
  for setting in /proc/sys/{vm/{overcommit_memory,panic_on_oom},kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}}; do
    shadow "$setting" "$(<"$setting")"
  done
}

isolate_network() {
  hostname lab
  shadow /etc/hosts "127.0.0.1 localhost" "$NODE_IP lab"
  shadow /etc/resolv.conf "nameserver $DNS_IP" "search cluster.local" "options ndots:5"
  ip link set lo up
  ip link add node0 up type bridge
  ip address add "$NODE_IP/24" dev node0
  ip address add "$DNS_IP/32" dev node0
  ip route add default dev node0 # leads nowhere, but Service addresses need a route
  sysctl -qw net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
}

# shadow FILE LINE... gives a file other contents, in this mount namespace only.
shadow() {
  local file copy
  file=$(realpath -m "$1")
  shift
  # /etc/resolv.conf is often a link into /run, which is empty here.
  [[ $file != /run/* ]] || install -D /dev/null "$file"
  copy=$(mktemp --tmpdir=/run)
  chmod 644 "$copy"
  printf '%s\n' "$@" >"$copy"
  mount --bind "$copy" "$file"
}
