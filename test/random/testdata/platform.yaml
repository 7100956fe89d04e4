apiVersion: platform.kratix.io/v1alpha1
kind: GitStateStore
metadata: {name: git}
spec: {insecure: true, path: under, secretRef: {namespace: arena, name: stores}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: BucketStateStore
metadata: {name: bucket}
spec: {insecure: true, bucketName: random, secretRef: {namespace: arena, name: stores}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata: {name: aggregated, labels: {environment: staging}}
spec:
  path: aggregated
  cleanup: all
  filepath: {mode: aggregatedYAML, filename: all.yaml}
  stateStoreRef: {kind: GitStateStore, name: git}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata: {name: flat, labels: {environment: production}}
spec:
  path: flat
  filepath: {mode: none}
  stateStoreRef: {kind: BucketStateStore, name: bucket}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Promise
metadata: {name: tooling, labels: {kratix.io/promise-version: v1.0.0}}
spec:
  requiredPromises: [{name: workspace, version: v1.0.0}]
  workflows:
    config: {reconciliationInterval: 1h}
    promise:
      configure:
        - apiVersion: platform.kratix.io/v1alpha1
          kind: Pipeline
          metadata: {name: install}
          spec:
            rbac: {permissions: [{apiGroups: [""], resources: [configmaps], verbs: [get], resourceNamespace: arena}]}
            jobOptions: {backoffLimit: 1}
            volumes: [{name: scratch, emptyDir: {}}]
            containers: [{name: install, image: "busybox:1.37", env: [{name: A, value: a}]}]
---
apiVersion: platform.kratix.io/v1alpha1
kind: PromiseRelease
metadata: {name: released}
spec: {version: v1.0.0, sourceRef: {type: http}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: PromiseRevision
metadata: {name: workspace-old, labels: {kratix.io/promise-name: workspace}}
spec: {promiseRef: {name: workspace}, version: v0.9.0, promiseSpec: {}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: ResourceBinding
metadata: {name: pinned, labels: {kratix.io/promise-name: workspace, kratix.io/resource-name: r1}}
spec: {promiseRef: {name: workspace}, resourceRef: {namespace: arena, name: r1}, version: latest}
---
apiVersion: platform.kratix.io/v1alpha1
kind: HealthRecord
metadata: {name: health}
data:
  promiseRef: {name: workspace}
  resourceRef: {namespace: arena, name: checkout}
  state: healthy
  lastRun: 1700000000
  details: {replicas: 1}
---
apiVersion: platform.kratix.io/v1alpha1
kind: DryRun
metadata: {name: trial}
spec: {promiseRef: {name: workspace}, resourceRequestRef: {name: checkout}, resource: {group: payments}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Work
metadata: {name: by-hand, labels: {kratix.io/pipeline-name: hand}}
spec:
  promiseName: manual
  resourceName: by-hand
  workloadGroups:
    - id: 5058f1af8388633f609cadb75a75dc9d
      directory: .
      destinationSelectors: [{source: promise, matchLabels: {environment: staging}}]
      workloads: [{filepath: a.yaml, content: "H4sIAAAAAAAAA0u0UkjiAgD+F7VyBQAAAA=="}]
---
apiVersion: platform.kratix.io/v1alpha1
kind: WorkPlacement
metadata: {name: by-hand, labels: {kratix.io/pipeline-name: hand}}
spec:
  id: 5058f1af8388633f609cadb75a75dc9d
  promiseName: manual
  resourceName: placed
  targetDestinationName: flat
  workloads: [{filepath: b/c.yaml, content: "H4sIAAAAAAAAA0u0UkjiAgD+F7VyBQAAAA=="}]
