apiVersion: kubecluster.org/v1alpha1
kind: KubeCluster
metadata: {name: full}
spec:
  clusterType: pbspro
  mainContainer: main
  settings: {max_array_size: "100"}
  runPolicy: {CleanKubeNodePolicy: All, backoffLimit: 1, activeDeadlineSeconds: 3600, maxUnavailable: 1, drainTimeoutSeconds: 60}
  clusterReplicaSpec:
    Server:
      restartPolicy: OnFailure
      template: {spec: {containers: [{name: main, image: "busybox:1.37"}]}}
    Gpu:
      replicas: 1
      restartPolicy: ExitCode
      partition: {settings: {max_running: "2"}}
      template:
        metadata: {labels: {team: a}}
        spec:
          containers: [{name: main, image: "busybox:1.37", resources: {limits: {cpu: "2", memory: 1Gi, nvidia.com/gpu: "1"}}}]
