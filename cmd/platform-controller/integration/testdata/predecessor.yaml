# What the operator before ours leaves for a Promise with a dependency, and its request "db". An owner is the nearest
# earlier object of that kind.
apiVersion: platform.kratix.io/v1alpha1
kind: PromiseRevision
metadata:
  name: $REVISION
  finalizers: [kratix.io/resource-request-cleanup]
  labels: {kratix.io/promise-name: $NS, kratix.io/latest-revision: "true"}
  ownerReferences: [{kind: Promise, controller: true}]
spec: {promiseRef: {name: $NS}, version: v1, promiseSpec: $PROMISE}
status: {latest: true}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: $NS-promise-controller, labels: {kratix.io/promise-name: $NS}}
rules:
- {apiGroups: [$NS.example.com], resources: [caches], verbs: ["*"]}
- {apiGroups: [$NS.example.com], resources: [caches/finalizers], verbs: [update]}
- {apiGroups: [$NS.example.com], resources: [caches/status], verbs: [get, update, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: $NS-promise-controller, labels: {kratix.io/promise-name: $NS}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: $NS-promise-controller}
subjects: [{kind: ServiceAccount, name: kratix-platform-controller-manager, namespace: kratix-platform-system}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: caches.$NS.example.com, labels: {kratix.io/promise-name: $NS}}
spec:
  group: $NS.example.com
  scope: Namespaced
  names: {kind: Cache, plural: caches, singular: cache}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              kratix:
                type: object
                properties:
                  workflows:
                    type: object
                    properties:
                      lastSuccessfulConfigureWorkflowTime: {type: string}
                      pipelines: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: $NS.example.com/v1
kind: Cache
metadata:
  name: db
  labels: {kratix.io/promise-name: $NS}
  finalizers: [kratix.io/work-cleanup, kratix.io/workflows-cleanup, kratix.io/delete-workflows, kratix.io/resource-binding-cleanup]
spec: {size: small}
status:
  conditions:
  - {type: ConfigureWorkflowCompleted, reason: PipelinesExecutedSuccessfully, message: Done, $TRUE}
  - {type: Reconciled, reason: Reconciled, message: Reconciled, $TRUE}
  - {type: WorksSucceeded, reason: WorksSucceeded, message: All ready, $TRUE}
  kratix:
    workflows:
      lastSuccessfulConfigureWorkflowTime: $THEN
      pipelines: [{name: instance, phase: Succeeded, lastTransitionTime: $THEN}]
  lastSuccessfulConfigureWorkflowTime: $THEN
  message: small cache requested
  observedGeneration: 1
  promiseVersion: v1
  resourceBindingVersion: latest
  workflows: 1
  workflowsFailed: 0
  workflowsSucceeded: 1
---
apiVersion: platform.kratix.io/v1alpha1
kind: ResourceBinding
metadata: {name: $BINDING, labels: {kratix.io/promise-name: $NS, kratix.io/resource-name: db}}
spec: {promiseRef: {name: $NS}, resourceRef: {name: db, namespace: $NS}, version: latest}
status: {lastAppliedVersion: v1}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: destination-selectors-$NS, labels: {kratix.io/promise-name: $NS}}
data: {destinationSelectors: "[]"}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: $NS-resource-configure-instance, labels: {kratix.io/promise-name: $NS}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: $NS-resource-configure-instance, labels: {kratix.io/promise-name: $NS}}
rules:
- {apiGroups: [$NS.example.com], resources: [caches, caches/status], verbs: [get, list, update, create, patch]}
- {apiGroups: [platform.kratix.io], resources: [works], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: $NS-resource-configure-instance, labels: {kratix.io/promise-name: $NS}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: $NS-resource-configure-instance}
subjects: [{kind: ServiceAccount, name: $NS-resource-configure-instance, namespace: $NS}]
---
# A finished Job with the labels of older releases. No Job controller touches it.
apiVersion: batch/v1
kind: Job
metadata:
  name: kratix-$NS-db-instance-00001
  labels:
    kratix.io/promise-name: $NS
    kratix.io/resource-name: db
    kratix.io/pipeline-name: instance
    kratix.io/work-type: resource
    kratix.io/work-action: configure
    kratix.io/hash: "00000000000000000000000000000001"
spec:
  managedBy: example.com/nobody
  template: {spec: {restartPolicy: OnFailure, containers: [{name: status-writer, image: example.com/old-adapter}]}}
status:
  startTime: $THEN
  completionTime: $THEN
  succeeded: 1
  conditions: [{type: SuccessCriteriaMet, $TRUE}, {type: Complete, $TRUE}]
---
apiVersion: platform.kratix.io/v1alpha1
kind: Work
metadata:
  name: $NS-db-instance-00002
  finalizers: [kratix.io/work-cleanup]
  labels: {kratix.io/promise-name: $NS, kratix.io/resource-name: db, kratix.io/pipeline-name: instance, kratix.io/work-type: resource}
spec:
  promiseName: $NS
  resourceName: db
  lastExecutionTimestamp: $THEN
  workloadGroups: [{id: $GROUP, directory: ., workloads: $OUTPUT, destinationSelectors: [{source: promise, matchLabels: {spec: $NS}}]}]
status:
  conditions:
  - {type: ScheduleSucceeded, reason: AllWorkplacementsScheduled, message: All scheduled, $TRUE}
  - {type: Ready, reason: AllWorkplacementsScheduled, message: Ready, $TRUE}
  workPlacements: 1
  workPlacementsCreated: 1
---
apiVersion: platform.kratix.io/v1alpha1
kind: WorkPlacement
metadata:
  name: $NS-db-instance-00002.$NS-5058f
  finalizers: [finalizers.workplacement.kratix.io/repo-cleanup]
  labels:
    kratix.io/work: $NS-db-instance-00002
    kratix.io/workload-group-id: $GROUP
    kratix.io/targetDestinationName: $NS
    kratix.io/pipeline-name: instance
  ownerReferences: [{kind: Work, controller: true}]
spec: {id: $GROUP, generation: 1, promiseName: $NS, resourceName: db, targetDestinationName: $NS, workloads: $OUTPUT}
status:
  conditions:
  - {type: ScheduleSucceeded, reason: ScheduledToDestination, message: Scheduled, $TRUE}
  - {type: Ready, reason: WorkloadsWrittenToTargetDestination, message: Ready, $TRUE}
  - {type: WriteSucceeded, reason: WorkloadsWrittenToStateStore, message: Written, $TRUE}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Work
metadata:
  name: $NS-static-deps-00003
  namespace: kratix-platform-system
  finalizers: [kratix.io/work-cleanup]
  labels: {kratix.io/promise-name: $NS, kratix.io/work-type: static-dependency}
spec:
  promiseName: $NS
  workloadGroups: [{id: $GROUP, directory: ., workloads: $STATIC, destinationSelectors: [{source: promise, matchLabels: {spec: $NS}}]}]
status:
  conditions:
  - {type: ScheduleSucceeded, reason: AllWorkplacementsScheduled, message: All scheduled, $TRUE}
  - {type: Ready, reason: AllWorkplacementsScheduled, message: Ready, $TRUE}
  workPlacements: 1
  workPlacementsCreated: 1
---
# Its files are in the store, although it says that they are pending.
apiVersion: platform.kratix.io/v1alpha1
kind: WorkPlacement
metadata:
  name: $NS-static-deps-00003.$NS-5058f
  namespace: kratix-platform-system
  finalizers: [finalizers.workplacement.kratix.io/repo-cleanup]
  labels:
    kratix.io/work: $NS-static-deps-00003
    kratix.io/workload-group-id: $GROUP
    kratix.io/targetDestinationName: $NS
    kratix.io/pipeline-name: ""
  ownerReferences: [{kind: Work, controller: true}]
spec: {id: $GROUP, generation: 1, promiseName: $NS, targetDestinationName: $NS, workloads: $STATIC}
status:
  conditions:
  - {type: ScheduleSucceeded, reason: ScheduledToDestination, message: Scheduled, $TRUE}
  - {type: Ready, reason: ScheduledToDestination, message: Pending, status: "False", lastTransitionTime: $THEN}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Work
metadata:
  name: $NS-setup-00004
  namespace: kratix-platform-system
  finalizers: [kratix.io/work-cleanup]
  labels: {kratix.io/promise-name: $NS, kratix.io/pipeline-name: setup, kratix.io/work-type: promise}
spec: {promiseName: $NS, lastExecutionTimestamp: $THEN}
status:
  conditions: [{type: Ready, reason: AllWorkplacementsScheduled, message: Ready, $TRUE}]
