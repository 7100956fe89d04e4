# The alerts of every controller. Edit only deploy/alerts.yaml: `make generate` copies it into each chart.
# deploy/metrics.tpl explains the placeholders.

- alert: QuintetControllerDown
  expr: |-
    max by (namespace, job) (up{${release}}) == 0
    or absent(up{${release}})
  for: 5m
  labels: {severity: critical}
  annotations:
    summary: No replica of ${name} answers Prometheus.
    description: >-
      Workloads keep running, but no change to them may be carried out. Run
      `kubectl describe deployment ${name} --namespace ${namespace}`. If its pods are ready, read the target's error in
      Prometheus: with metrics.secure, the scraper must be one of metrics.readers.

- alert: QuintetNoLeader
  expr: |-
    max by (namespace, job) (up{${release}}) == 1
    unless on (namespace, job) leader_election_master_status{${release}} == 1
  for: 5m
  labels: {severity: critical}
  annotations:
    summary: ${name} is running, but none of its replicas leads.
    description: >-
      This release carries out no change. Run `kubectl get leases --namespace ${namespace}` to see who holds its Lease,
      and stop that if it is the former operator or another release. If no one does, the log says why.

- alert: QuintetReconcileErrors
  expr: |-
    sum by (namespace, job, controller) (rate(controller_runtime_reconcile_errors_total{${release}}[5m]))
    / sum by (namespace, job, controller) (rate(controller_runtime_reconcile_total{${release}}[5m]))
    > 0.1
  for: 15m
  labels: {severity: warning}
  annotations:
    summary: '{{ $value | humanizePercentage }} of the passes of {{ $labels.controller }} in ${name} fail.'
    description: >-
      They are retried. Look for "Reconciler error" in `kubectl logs deployment/${name} --all-pods --namespace ${namespace}`,
      and then at the status of the object that it names.

- alert: QuintetReconcilePanics
  expr: |-
    sum by (namespace, job, controller) (increase(controller_runtime_reconcile_panics_total{${release}}[15m])) > 0
  labels: {severity: warning}
  annotations:
    summary: A pass of {{ $labels.controller }} in ${name} panicked.
    description: >-
      This is a bug, and other objects are still served. Report the object and the stack that come with "Observed a panic" in
      `kubectl logs deployment/${name} --all-pods --namespace ${namespace}`.

# A standby fills its queues and takes nothing from them, so only the leader's count.
- alert: QuintetQueueStuck
  expr: |-
    max by (namespace, job, pod, controller) (workqueue_longest_running_processor_seconds{${release}}) > 600
    or (
      sum by (namespace, job, pod, controller) (workqueue_depth{${release}}) > 0
      unless on (pod, controller) rate(controller_runtime_reconcile_total{${release}}[5m]) > 0
    ) and on (pod) leader_election_master_status{${release}} == 1
  for: 10m
  labels: {severity: critical}
  annotations:
    summary: The queue of {{ $labels.controller }} in ${name} is stuck.
    description: >-
      A pass does not end, or objects wait and none is taken. Keep the output of
      `kubectl logs {{ $labels.pod }} --namespace ${namespace}`, and then delete that pod, which restarts no workload.
