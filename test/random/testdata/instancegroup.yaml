apiVersion: instancemgr.keikoproj.io/v1alpha1
kind: InstanceGroup
metadata:
  name: full
  annotations: {instancemgr.keikoproj.io/os-family: amazonlinux2023}
spec:
  provisioner: eks
  strategy:
    type: rollingUpdate
    rollingUpdate: {maxUnavailable: 50%, maxSurge: 1, drainTimeoutSeconds: 5}
    maintenanceWindows: [{days: [Sat], start: "02:00", duration: 4h, timeZone: Europe/Zurich}]
  eks:
    minSize: 1
    maxSize: 3
    configuration:
      clusterName: demo
      image: latest
      instanceType: m6i.large
      subnets: [private-a]
      securityGroups: [nodes]
      bootstrapArguments: --max-pods=20
      taints: [{key: example.com/team, value: a, effect: NoSchedule}]
      tags: [{key: team, value: a}]
      volumes: [{name: /dev/xvdb, type: gp3, size: 20, mountOptions: {fileSystem: xfs, mount: /data}}]
      userData: [{stage: PreBootstrap, data: echo ready}]
      mixedInstancesPolicy: {instanceTypes: [{type: m5.large}], spotRatio: 50%}
---
apiVersion: instancemgr.keikoproj.io/v1alpha1
kind: InstanceGroup
metadata:
  name: handoff
  annotations: {instancemgr.keikoproj.io/os-family: bottlerocket}
spec:
  provisioner: eks
  strategy:
    type: crd
    crd:
      crdName: rollingupgrades
      statusJSONPath: .status.currentStatus
      statusSuccessString: completed
      statusFailureString: error
      spec: |
        apiVersion: upgrademgr.keikoproj.io/v1alpha1
        kind: RollingUpgrade
        metadata: {name: roll}
        spec: {asgName: "{{ .InstanceGroup.Status.ActiveScalingGroupName }}"}
  eks:
    minSize: 1
    maxSize: 1
    configuration: {clusterName: demo, image: latest, instanceType: m6i.large, subnets: [private-a], securityGroups: [nodes]}
