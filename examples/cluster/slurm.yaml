# Slurm with two workers, from an image that has its own. `make slurm-images` builds it.
#
#   kubectl exec slurm-controller-0 -- srun -N2 hostname
apiVersion: kubecluster.org/v1alpha1
kind: KubeCluster
metadata:
  name: slurm
spec:
  clusterType: slurm
  toolkit: false
  clusterReplicaSpec:
    Controller:
      template:
        spec:
          containers:
            - name: kubenode
              image: localhost/quintet/slurm-node:0.1.0
    Cpu:
      replicas: 2
      template:
        spec:
          containers:
            - name: kubenode
              image: localhost/quintet/slurm-node:0.1.0
              resources:
                requests: {cpu: 100m, memory: 256Mi}
