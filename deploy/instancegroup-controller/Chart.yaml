apiVersion: v2
name: instancegroup-controller
description: Keeps an EKS cluster's node groups, in place of instance-manager
type: application
# `make generate` copies both from internal/version.
version: 0.1.0
appVersion: 0.1.0
