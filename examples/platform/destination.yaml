# A cluster that work can be placed on. Its Flux or Argo CD applies staging/dependencies, and then staging/resources.
apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata:
  name: staging
  labels:
    environment: staging
spec:
  path: staging
  stateStoreRef:
    kind: GitStateStore
    name: fleet
