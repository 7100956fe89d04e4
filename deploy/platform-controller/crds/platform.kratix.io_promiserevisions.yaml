---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: promiserevisions.platform.kratix.io
spec:
  group: platform.kratix.io
  names:
    categories:
    - kratix
    kind: PromiseRevision
    listKind: PromiseRevisionList
    plural: promiserevisions
    singular: promiserevision
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.promiseRef.name
      name: Promise
      type: string
    - jsonPath: .spec.version
      name: Version
      type: string
    - jsonPath: .status.latest
      name: Latest
      type: boolean
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: PromiseRevision holds a Promise's spec at one version.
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
            description: Spec is the copy.
            properties:
              promiseRef:
                description: PromiseRef names the Promise.
                properties:
                  name:
                    description: Name is the Promise's.
                    type: string
                required:
                - name
                type: object
              promiseSpec:
                description: PromiseSpec is its spec at that version.
                properties:
                  api:
                    description: API is a namespaced CustomResourceDefinition, whose
                      objects are the Promise's requests.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  dependencies:
                    description: Dependencies are manifests to deliver to every Destination
                      that the selectors match.
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  destinationSelectors:
                    description: DestinationSelectors must all match a Destination.
                      On a key that several name, the earliest wins.
                    items:
                      description: Selector picks Destinations by their labels.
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
                      type: object
                    type: array
                  requiredPromises:
                    description: RequiredPromises must be available before any request
                      is served. They are not installed for you.
                    items:
                      description: RequiredPromise names another Promise.
                      properties:
                        name:
                          description: Name is the Promise's.
                          type: string
                        version:
                          description: Version must be that of one of its revisions,
                            if it is set.
                          type: string
                      type: object
                    type: array
                  workflows:
                    description: Workflows are the pipelines of the Promise and of
                      its requests.
                    properties:
                      config:
                        description: Config applies to all of them.
                        properties:
                          pipelineNamespace:
                            description: |-
                              PipelineNamespace holds all Jobs and Works, and must exist. By default a request's are in its own namespace, and
                              the Promise's in the system namespace.
                            type: string
                          reconciliationInterval:
                            description: ReconciliationInterval is the time between
                              repeated runs, such as 30m. It is at least 1m.
                            type: string
                        type: object
                      promise:
                        description: Promise runs for the Promise itself.
                        properties:
                          configure:
                            description: Configure runs when the object is created
                              or changed.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            type: array
                            x-kubernetes-preserve-unknown-fields: true
                          delete:
                            description: Delete runs before the object's files are
                              removed.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            type: array
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      resource:
                        description: Resource runs for each request.
                        properties:
                          configure:
                            description: Configure runs when the object is created
                              or changed.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            type: array
                            x-kubernetes-preserve-unknown-fields: true
                          delete:
                            description: Delete runs before the object's files are
                              removed.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            type: array
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                type: object
              version:
                description: Version is the version.
                type: string
            required:
            - promiseRef
            - promiseSpec
            - version
            type: object
          status:
            description: Status is what the controller last saw.
            properties:
              conditions:
                description: Conditions say why a deletion is waiting.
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
              latest:
                description: Latest marks the revision of the Promise's present version.
                type: boolean
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
