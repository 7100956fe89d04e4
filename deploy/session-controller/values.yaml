# One replica leads. Any others keep warm caches and stand by.
replicas: 1

image:
  repository: localhost/quintet/session-controller
  # Empty means the chart's appVersion.
  tag: ""
  # If set, pins the image: sha256:...
  digest: ""
  pullPolicy: IfNotPresent

# For the controller's pod, as in a pod's spec: [{name: registry}]
imagePullSecrets: []

# The controller's flags, by name and without the dashes: {workers: 16, log-level: debug}
flags: {}

# The controller's environment, as in a container's spec.
env: []

metrics:
  port: 8080
  # Serve HTTPS, and only to callers who may get the URL /metrics.
  secure: false

resources:
  requests:
    cpu: 100m
    memory: 128Mi
  limits:
    memory: 512Mi

serviceAccount:
  annotations: {}

# These are copied to the controller's pod.
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
topologySpreadConstraints: []

# The values above are those of every Quintet chart. The rest are this one's own.

# false watches the release's namespace, under a Role. true watches all namespaces, under a ClusterRole.
clusterScoped: false

# The proxy that runs in sessions' pods.
sidecarsImage:
  repository: localhost/quintet/session-sidecars
  # Empty means the chart's appVersion.
  tag: ""
  digest: ""

# The PodDisruptionBudget `user-sessions`, which keeps a drain from evicting the sessions in the release's namespace.
sessionDisruptionBudget:
  enabled: true
