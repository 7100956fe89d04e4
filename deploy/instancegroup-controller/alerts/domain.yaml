# This chart's own alerts. deploy/metrics.tpl explains the placeholders.

- alert: QuintetNodeGroupFailing
  expr: |-
    max by (namespace, job, instancegroup) (instance_manager_instance_group_status{${release}, status="Error"}) == 1
  for: 15m
  labels: {severity: warning}
  annotations:
    summary: The node group {{ $labels.instancegroup }} is in Error.
    description: >-
      Its nodes keep running. Find it in `kubectl describe instancegroups --all-namespaces`. The condition Ready names the
      cause, such as a mistake in the spec or a right that the IAM role lacks.

- alert: QuintetNodeGroupRollSlow
  expr: |-
    max by (namespace, job, instancegroup) (instance_manager_instance_group_status{${release}, status="InitUpgrade"}) == 1
  for: 6h
  labels: {severity: warning}
  annotations:
    summary: The node group {{ $labels.instancegroup }} has been replacing its nodes for 6 hours.
    description: >-
      Find it in `kubectl describe instancegroups --all-namespaces`. The condition Ready names what it waits for, such as
      a pod that a budget protects or a node that does not join.
