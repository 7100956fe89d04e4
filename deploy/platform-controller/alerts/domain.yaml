# This chart's own alerts. deploy/metrics.tpl explains the placeholders.

- alert: QuintetStoreBehind
  expr: |-
    max by (namespace, job, kind, store) (kratix_state_store_queue_depth{${release}}) > 0
  for: 15m
  labels: {severity: warning}
  annotations:
    summary: Updates have been waiting for the {{ $labels.kind }} {{ $labels.store }} for 15 minutes.
    description: >-
      Its destinations have old files. Run `kubectl describe {{ $labels.kind }} {{ $labels.store }}`, and check its server
      and credentials. If it is Ready, the status of a WorkPlacement names the write that fails.
