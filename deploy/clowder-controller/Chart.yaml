apiVersion: v2
name: clowder-controller
description: Runs applications with their databases, topics and buckets, in place of Clowder
type: application
# `make generate` copies both from internal/version.
version: 0.1.0
appVersion: 0.1.0
