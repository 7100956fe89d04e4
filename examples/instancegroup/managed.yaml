# An EKS managed node group. It takes subnets by ID only, and a role that you have made.
apiVersion: instancemgr.keikoproj.io/v1alpha1
kind: InstanceGroup
metadata:
  name: managed
spec:
  provisioner: eks-managed
  eks-managed:
    minSize: 1
    maxSize: 3
    configuration:
      clusterName: demo
      nodeRole: arn:aws:iam::123456789012:role/demo-nodes
      subnets: [subnet-0aaaaaaaaaaaaaaaa, subnet-0bbbbbbbbbbbbbbbb]
      instanceType: m6i.large
      amiType: AL2023_x86_64_STANDARD
      nodeLabels:
        example.com/team: data
