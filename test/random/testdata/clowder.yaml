apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdEnvironment
metadata: {name: full}
spec:
  providers:
    web: {mode: operator, port: 8000, privatePort: 10000}
    metrics: {mode: none, port: 9000, path: /metrics}
    db: {mode: local, pvc: true}
    kafka: {mode: none}
    objectStore: {mode: minio, pvc: true}
    inMemoryDb: {mode: redis}
    logging: {mode: none}
    pullSecrets: [{namespace: arena, name: greeting}]
  resourceDefaults: {requests: {cpu: 10m}}
---
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdEnvironment
metadata: {name: hosted}
spec:
  targetNamespace: arena
  providers:
    web: {mode: none, port: 8000}
    metrics: {mode: app-interface, port: 9000}
    db: {mode: app-interface}
    kafka: {mode: managed, managedSecretRef: {namespace: arena, name: hosted}, managedPrefix: a-}
    objectStore: {mode: app-interface}
    inMemoryDb: {mode: elasticache}
    logging: {mode: none}
    featureFlags: {mode: app-interface, hostname: flags.example.com, port: 443, credentialRef: {namespace: arena, name: hosted}}
  resourceDefaults: {}
---
apiVersion: v1
kind: Secret
metadata: {name: hosted}
stringData: {hostname: kafka.example.com, port: "9093", username: a, password: made-up, CLIENT_ACCESS_TOKEN: made-up}
---
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdApp
metadata: {name: full}
spec:
  envName: full
  database: {name: orders, version: 16}
  inMemoryDb: true
  objectStore: [uploads]
  optionalDependencies: [remote]
  kafkaTopics: [{topicName: orders, partitions: 3, config: {retention.ms: "1000"}}]
  deployments:
    - name: api
      k8sAccessLevel: view
      webServices: {public: {enabled: true, apiPaths: [/api/orders/]}, private: {enabled: true}}
      podSpec:
        image: busybox:1.37
        initContainers: [{name: migrate, inheritEnv: true, command: ["true"]}]
        volumes: [{name: greeting, secret: {secretName: greeting}}]
  jobs: [{name: once, podSpec: {image: "busybox:1.37"}}]
---
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdAppRef
metadata: {name: remote}
spec:
  envName: full
  deployments: [{name: api, hostname: api.example.com, webServices: {public: {enabled: true}}}]
