apiVersion: v2
name: platform-controller
description: Publishes self-service APIs and delivers their output to Git or S3, in place of Kratix
type: application
# `make generate` copies both from internal/version.
version: 0.1.0
appVersion: 0.1.0
