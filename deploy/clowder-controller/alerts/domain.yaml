# This chart's own alerts. deploy/metrics.tpl explains the placeholders.

- alert: QuintetEnvironmentsFailing
  expr: |-
    max by (namespace, job) (clowd_env_present_envs{${release}} - clowd_env_managed_envs{${release}}) > 0
  for: 15m
  labels: {severity: warning}
  annotations:
    summary: '{{ $value }} environments cannot be reconciled.'
    description: >-
      Their apps may be waiting for them. Run `kubectl describe clowdenvironments`, whose conditions name the cause.

- alert: QuintetAppsFailing
  expr: |-
    max by (namespace, job) (clowd_app_present_apps{${release}} - clowd_app_managed_apps{${release}}) > 0
  for: 30m
  labels: {severity: warning}
  annotations:
    summary: '{{ $value }} apps cannot be reconciled.'
    description: >-
      Edits to them may not be applied. Run `kubectl describe clowdapps --all-namespaces`, whose conditions name the cause.
