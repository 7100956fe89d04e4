# PBS with two workers. Replace the image with one of yours that has OpenPBS in /opt/pbs.
# Root cannot submit jobs. A job's output stays on the node that ran it, so mount a shared volume for it in both types.
#
#   kubectl exec pbs-server-0 -- /opt/pbs/bin/pbsnodes -aS
apiVersion: kubecluster.org/v1alpha1
kind: KubeCluster
metadata:
  name: pbs
spec:
  clusterType: pbspro
  clusterReplicaSpec:
    Server:
      template:
        spec:
          containers:
            - name: kubenode
              image: localhost/openpbs:23.06
    Cpu:
      replicas: 2
      template:
        spec:
          containers:
            - name: kubenode
              image: localhost/openpbs:23.06
              resources:
                requests: {cpu: 100m, memory: 256Mi}
