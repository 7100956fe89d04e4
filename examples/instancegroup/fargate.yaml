# A Fargate profile for the pods of one namespace. The controller makes its pod execution role.
apiVersion: instancemgr.keikoproj.io/v1alpha1
kind: InstanceGroup
metadata:
  name: fargate
spec:
  provisioner: eks-fargate
  strategy:
    type: managed
  eks-fargate:
    clusterName: demo
    subnets: [subnet-0aaaaaaaaaaaaaaaa, subnet-0bbbbbbbbbbbbbbbb]
    selectors:
      - namespace: batch
