apiVersion: amalthea.dev/v1alpha1
kind: AmaltheaSession
metadata: {name: full}
spec:
  session:
    image: busybox:1.37
    port: 8888
    urlPath: /full/
    shmSize: 64Mi
    env: [{name: A, value: a}]
    storage: {size: 1Gi, mountPath: /work}
  ingress: {host: sessions.example.com, pathPrefix: /full, annotations: {example.com/a: b}}
  culling: {cpuIdleThreshold: 300m, maxIdleDuration: 1h, maxAge: 14d, ignoredRequestPaths: [/api/status]}
  dataSources: [{type: rclone, mountPath: /data, accessMode: ReadOnlyMany, secretRef: {name: token-auth}}]
  extraContainers: [{name: extra, image: "busybox:1.37"}]
  extraVolumes: [{name: scratch, emptyDir: {}}]
---
apiVersion: amalthea.dev/v1alpha1
kind: AmaltheaSession
metadata: {name: batch}
spec:
  sessionType: NonInteractive
  session: {image: "busybox:1.37", command: ["true"]}
