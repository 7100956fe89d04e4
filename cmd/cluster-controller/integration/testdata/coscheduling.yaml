# As much of the coscheduling plugin's PodGroup as the controller uses.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: podgroups.scheduling.x-k8s.io
  annotations:
    api-approved.kubernetes.io: unapproved, for tests
spec:
  group: scheduling.x-k8s.io
  names: {kind: PodGroup, plural: podgroups}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                minMember: {type: integer, format: int32, minimum: 1}
                minResources: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
                scheduleTimeoutSeconds: {type: integer, format: int32}
            status:
              type: object
              properties:
                phase: {type: string}
      subresources: {status: {}}
