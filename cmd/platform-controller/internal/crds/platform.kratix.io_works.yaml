---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: works.platform.kratix.io
spec:
  group: platform.kratix.io
  names:
    categories:
    - kratix
    kind: Work
    listKind: WorkList
    plural: works
    singular: work
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: STATUS
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Work holds the files of one pipeline run, or of one list of dependencies.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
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
          spec:
            description: Spec is what is asked for.
            properties:
              lastExecutionTimestamp:
                description: LastExecutionTimestamp is when the pipeline last ran.
                format: date-time
                type: string
              promiseName:
                description: PromiseName is the Promise that they come from.
                type: string
              resourceName:
                description: |-
                  ResourceName is the request that they come from. With it each group goes to one Destination, and without it to
                  every eligible one.
                type: string
              workloadGroups:
                description: WorkloadGroups are scheduled independently of one another.
                items:
                  description: WorkloadGroup holds files that go to a Destination
                    together.
                  properties:
                    destinationSelectors:
                      description: DestinationSelectors must all match a Destination.
                      items:
                        description: SourcedSelector is a selector, and where it comes
                          from.
                        properties:
                          matchExpressions:
                            description: MatchExpressions must all hold too.
                            items:
                              description: |-
                                A label selector requirement is a selector that contains values, a key, and an operator that
                                relates the key and values.
                              properties:
                                key:
                                  description: key is the label key that the selector
                                    applies to.
                                  type: string
                                operator:
                                  description: |-
                                    operator represents a key's relationship to a set of values.
                                    Valid operators are In, NotIn, Exists and DoesNotExist.
                                  type: string
                                values:
                                  description: |-
                                    values is an array of string values. If the operator is In or NotIn,
                                    the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                    the values array must be empty. This array is replaced during a strategic
                                    merge patch.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                              required:
                              - key
                              - operator
                              type: object
                            type: array
                          matchLabels:
                            additionalProperties:
                              type: string
                            description: MatchLabels must all be on the Destination.
                            type: object
                          source:
                            description: 'Source settles a conflict on a key: promise
                              beats promise-workflow, which beats resource-workflow.'
                            type: string
                        type: object
                      type: array
                    directory:
                      description: Directory is a top-level directory of the pipeline's
                        output, or . for the rest.
                      type: string
                    id:
                      description: ID is the MD5 of the directory, in hex. It has
                        at least five characters.
                      type: string
                    workloads:
                      description: Workloads are the files.
                      items:
                        description: Workload is one file.
                        properties:
                          content:
                            description: Content is the file, compressed with gzip
                              and then encoded as base64.
                            type: string
                          filepath:
                            description: Filepath is relative to the pipeline's output.
                            type: string
                        type: object
                      type: array
                  type: object
                type: array
            type: object
          status:
            description: Status is what the controller last saw.
            properties:
              conditions:
                description: Conditions are ScheduleSucceeded, and Ready once every
                  file is in its store.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
              workPlacements:
                description: WorkPlacements is the number of groups.
                format: int32
                type: integer
              workPlacementsCreated:
                description: WorkPlacementsCreated is the number of groups that are
                  placed.
                format: int32
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
