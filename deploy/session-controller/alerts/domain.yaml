# This chart's own alerts. deploy/metrics.tpl explains the placeholders.

- alert: QuintetSessionsUnschedulable
  expr: |-
    count by (namespace, job) (amalthea_session_failed_scheduling_duration_seconds{${release}} > 900)
  labels: {severity: warning}
  annotations:
    summary: '{{ $value }} sessions have waited for a node for over 15 minutes.'
    description: >-
      Find them with `kubectl get amaltheasessions --all-namespaces`. Their status says what no node has: add such nodes,
      or have the sessions ask for less.

# A few failures are their users' own.
- alert: QuintetSessionsFailing
  expr: |-
    sum by (namespace, job) (amalthea_sessions_total{${release}, state="Failed"}) >= 3
    and sum by (namespace, job) (amalthea_sessions_total{${release}, state="Failed"})
    / sum by (namespace, job) (amalthea_sessions_total{${release}, state!~"Hibernated|Succeeded"})
    > 0.25
  for: 15m
  labels: {severity: warning}
  annotations:
    summary: '{{ $value }} sessions have failed, which is over a quarter of those that should run.'
    description: >-
      Find them with `kubectl get amaltheasessions --all-namespaces`, and look in their status for a cause that they share,
      such as a registry, a storage class or a quota.
