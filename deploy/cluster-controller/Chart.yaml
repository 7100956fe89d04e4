apiVersion: v2
name: cluster-controller
description: Runs Slurm and PBS clusters, in place of kubecluster
type: application
# `make generate` copies both from internal/version.
version: 0.1.0
appVersion: 0.1.0
