# Slurm in an image that has none: the toolkit brings it. The queue is on a volume, so it outlives the head's pod.
#
#   kubectl exec toolkit-controller-0 -- srun --partition short hostname
apiVersion: kubecluster.org/v1alpha1
kind: KubeCluster
metadata:
  name: toolkit
spec:
  clusterType: slurm
  stateVolume:
    size: 1Gi
  settings:
    MaxArraySize: "5000"
  clusterReplicaSpec:
    Controller:
      template:
        spec:
          containers:
            - name: kubenode
              image: busybox:1.37
    Short:
      partition:
        settings:
          MaxTime: "30"
      template:
        spec:
          containers:
            - name: kubenode
              image: busybox:1.37
              resources:
                requests: {cpu: 100m, memory: 256Mi}
