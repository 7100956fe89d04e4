# A throwaway environment: each app that asks for a database gets a server of its own, with no volume.
# It names no targetNamespace, so one is made for it, and is deleted with it.
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdEnvironment
metadata:
  name: example
spec:
  providers:
    web: {mode: operator, port: 8000}
    metrics: {mode: none, port: 9000, path: /metrics}
    db: {mode: local}
    kafka: {mode: none}
    objectStore: {mode: none}
    inMemoryDb: {mode: none}
    logging: {mode: none}
  resourceDefaults:
    requests: {cpu: 10m, memory: 16Mi}
    limits: {memory: 64Mi}
