---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: healthrecords.platform.kratix.io
spec:
  group: platform.kratix.io
  names:
    kind: HealthRecord
    listKind: HealthRecordList
    plural: healthrecords
    singular: healthrecord
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .data.state
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: HealthRecord is an outside report on a request, which shows it
          in status.healthStatus.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          data:
            description: Data is the report.
            properties:
              details:
                description: Details is free-form.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              lastRun:
                description: LastRun is when it was reached, in Unix seconds.
                format: int64
                type: integer
              promiseRef:
                description: PromiseRef names the request's Promise.
                properties:
                  name:
                    description: Name is the Promise's.
                    type: string
                required:
                - name
                type: object
              resourceRef:
                description: ResourceRef names the request.
                properties:
                  generation:
                    description: Generation is for information only.
                    format: int64
                    type: integer
                  name:
                    description: Name is the request's.
                    type: string
                  namespace:
                    description: Namespace is the request's.
                    type: string
                required:
                - name
                - namespace
                type: object
              state:
                default: unknown
                description: State is the verdict.
                enum:
                - unknown
                - ready
                - unhealthy
                - healthy
                - degraded
                type: string
            required:
            - promiseRef
            - state
            type: object
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
        type: object
    served: true
    storage: true
    subresources: {}
