apiVersion: v2
name: widget-controller
version: 0.0.0
