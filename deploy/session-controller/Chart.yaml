apiVersion: v2
name: session-controller
description: Runs notebook and IDE sessions, in place of Amalthea
type: application
# `make generate` copies both from internal/version.
version: 0.1.0
appVersion: 0.1.0
