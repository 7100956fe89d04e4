# As much of Volcano's PodGroup as the controller uses.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: podgroups.scheduling.volcano.sh
spec:
  group: scheduling.volcano.sh
  names: {kind: PodGroup, plural: podgroups}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                minMember: {type: integer, format: int32}
                minResources: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
                queue: {type: string, default: default}
                priorityClassName: {type: string}
            status:
              type: object
              properties:
                phase: {type: string}
      subresources: {status: {}}
