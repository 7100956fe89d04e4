# This chart's own alerts. deploy/metrics.tpl explains the placeholders.

# The series first appears with the value 1, which `increase` does not count.
- alert: QuintetClusterFailed
  expr: |-
    count by (namespace, job, cluster_namespace) (
      increase(kubeclusters_failed_total{${release}}[30m]) > 0
      or (kubeclusters_failed_total{${release}} unless last_over_time(kubeclusters_failed_total{${release}}[1h] offset 30m))
    )
  labels: {severity: warning}
  annotations:
    summary: A cluster in the namespace {{ $labels.cluster_namespace }} has failed in the last 30 minutes.
    description: >-
      Run `kubectl describe kubeclusters --namespace {{ $labels.cluster_namespace }}`. The condition Failed names the cause.
