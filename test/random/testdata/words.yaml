# Values that mean something to a controller, by the name of their field, besides those in the valid objects.
# NAME{} holds the keys of a map. metadata.labels and metadata.annotations hold those that the object itself may get.
session:
  metadata.annotations: [renku.io/run_id]
  secretName: [token-auth]
  mountPath: [/, /work, /dev/shm]
  accessMode: [ReadWriteOnce, ReadWriteMany]
  name: [amalthea-session, authproxy, oauth2-proxy]
  limits{}: &resources [cpu, memory, nvidia.com/gpu, ephemeral-storage]
  requests{}: *resources
cluster:
  clusterReplicaSpec{}: [Controller, Server, Cpu, cpu, Gpu, Worker]
  settings{}: [MaxTime, MaxArraySize, SlurmctldHost, Default, max_running, default_queue]
  CleanKubeNodePolicy: [None, Running]
  restartPolicy: [Always, Never]
  size: [1Gi, "0", -1Gi, 8Ei]
  limits{}: *resources
  requests{}: *resources
clowder:
  metadata.annotations: [clowder.redhat.com/expected-image-tag]
  envName: [hosted, r0, r1, r2]
  appName: [full, r0, r1]
  jobs: [once]
  dependencies: [full, r0, r1, r2]
  sharedDbAppName: [full, guestbook, r0, r1]
  sharedInMemoryDbAppName: [full, r0, r1]
  name: [token-refresher, otel-collector]
  schedule: ["@hourly", "61 * * * *"]
  privateStrategy: [Recreate, RollingUpdate]
  config{}: [retention.ms, retention.bytes, cleanup.policy]
  memoryLimit: [64Mi, "1e-999999999"]
  memoryRequest: [1Gi]
  limits{}: *resources
  requests{}: *resources
platform:
  metadata.labels:
    - kratix.io/paused
    - kratix.io/manual-reconciliation
    - kratix.io/reconcile-resources
    - kratix.io/workflow-suspended
    - kratix.io/latest-revision
    - kratix.io/promise-name
    - kratix.io/promise-version
    - kratix.io/resource-name
    - kratix.io/pipeline-name
    - kratix.io/work
    - kratix.io/work-type
  metadata.annotations: [kratix.io/reconciliation-interval]
  kratix.io/paused: &flag ["true", "false"]
  kratix.io/manual-reconciliation: *flag
  kratix.io/reconcile-resources: *flag
  kratix.io/workflow-suspended: *flag
  kratix.io/latest-revision: *flag
  kratix.io/promise-name: [workspace, r0, r1]
  kratix.io/work-type: [promise, resource, static-dependency]
  kratix.io/reconciliation-interval: [1ns, 1m, 2562047h]
  matchLabels{}: [environment]
  key: [environment]
  operator: [In, NotIn, Exists, DoesNotExist]
  values: [staging, production]
  source: [promise-workflow, resource-workflow]
  targetDestinationName: [aggregated, staging, r0, r1]
  path: [., flat/nested, .git]
  filepath: [b, b/c.yaml/d, .git/config, .kratix/x.yaml]
  pipelineNamespace: [arena, missing]
  branch: [main, other, main/nested, a..b]
instancegroup:
  metadata.annotations:
    - instancemgr.keikoproj.io/os-family
    - instancemgr.keikoproj.io/cluster-autoscaler-enabled
    - instancemgr.keikoproj.io/custom-networking-enabled
    - instancemgr.keikoproj.io/custom-networking-host-pods
    - instancemgr.keikoproj.io/default-labels
    - instancemgr.keikoproj.io/irsa-enabled
    - instancemgr.keikoproj.io/lock-upgrades
  instancemgr.keikoproj.io/os-family: [amazonlinux2, amazonlinux2023, bottlerocket, windows]
  instancemgr.keikoproj.io/cluster-autoscaler-enabled: *flag
  instancemgr.keikoproj.io/custom-networking-enabled: *flag
  instancemgr.keikoproj.io/custom-networking-host-pods: ["2", "-1", "9999999999"]
  instancemgr.keikoproj.io/default-labels: ["a=b,c=d"]
  instancemgr.keikoproj.io/irsa-enabled: *flag
  instancemgr.keikoproj.io/lock-upgrades: *flag
  type: [LaunchTemplate, LaunchConfiguration]
  stage: [PostBootstrap, NodeConfigYaml]
  tags{}: [key, value]
  lifecycle: [Launch, Terminate]
  spotPrice: ["0.1"]
  suspendProcesses: [AZRebalance, Launch, all]
  metricsCollection: [GroupMinSize, all]
  instancePool: [SubFamilyFlexible]
  httpTokens: [required]
  tenancy: [dedicated, host]
  resourceType: [instance, volume]
  managedPolicies: [AmazonSSMManagedInstanceCore]
