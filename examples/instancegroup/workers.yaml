# Two to four Amazon Linux 2023 nodes. The controller makes their role, launch template and Auto Scaling group.
# Name your own cluster, subnets and security group. A new image or label replaces the nodes, one at a time.
#
#   kubectl get nodes --selector node.kubernetes.io/role=workers
apiVersion: instancemgr.keikoproj.io/v1alpha1
kind: InstanceGroup
metadata:
  name: workers
  annotations:
    instancemgr.keikoproj.io/os-family: amazonlinux2023
spec:
  provisioner: eks
  strategy:
    type: rollingUpdate
    rollingUpdate:
      maxUnavailable: 1
  eks:
    minSize: 2
    maxSize: 4
    configuration:
      clusterName: demo
      image: latest
      instanceType: m6i.large
      subnets: [private-a, private-b]
      securityGroups: [nodes]
      labels:
        example.com/team: web
