---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: destinations.platform.kratix.io
spec:
  group: platform.kratix.io
  names:
    categories:
    - kratix
    kind: Destination
    listKind: DestinationList
    plural: destinations
    shortNames:
    - dest
    - dests
    singular: destination
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.stateStoreRef.kind
      name: StateStoreKind
      type: string
    - jsonPath: .spec.stateStoreRef.name
      name: StateStoreName
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Destination is a place in a state store that files can be scheduled
          to, by its labels.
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
              cleanup:
                default: none
                description: Cleanup is all to remove the files when the Destination
                  is deleted.
                enum:
                - none
                - all
                type: string
              filepath:
                default:
                  mode: nestedByMetadata
                description: Filepath sets the layout of the files.
                properties:
                  filename:
                    description: Filename is the one file of mode aggregatedYAML.
                      The default is aggregated.yaml.
                    type: string
                  mode:
                    description: Mode cannot be changed.
                    enum:
                    - nestedByMetadata
                    - aggregatedYAML
                    - none
                    type: string
                    x-kubernetes-validations:
                    - message: filepath.mode cannot be changed
                      rule: self == oldSelf
                type: object
              initWorkloads:
                default: {}
                description: InitWorkloads controls the two canary files.
                properties:
                  enabled:
                    default: true
                    description: Enabled is false to remove them.
                    type: boolean
                type: object
              path:
                description: Path is below the store's own path, which . stands for.
                  Changing it moves the files.
                type: string
                x-kubernetes-validations:
                - message: path must not be empty; use . for the store's own path
                  rule: size(self) > 0
              stateStoreRef:
                description: StateStoreRef names the store. Changing it moves the
                  files.
                properties:
                  kind:
                    description: Kind is the store's.
                    enum:
                    - BucketStateStore
                    - GitStateStore
                    type: string
                  name:
                    description: Name is the store's.
                    type: string
                required:
                - kind
                - name
                type: object
              strictMatchLabels:
                description: StrictMatchLabels keeps out groups that have no selector,
                  unless the Destination has no labels.
                type: boolean
            required:
            - path
            type: object
            x-kubernetes-validations:
            - message: stateStoreRef is required
              rule: has(self.stateStoreRef)
          status:
            description: Status is what the controller last saw.
            properties:
              conditions:
                description: Conditions hold Ready.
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
              locations:
                description: Locations are where its canary files were written. There
                  is more than one while they are being moved.
                items:
                  description: Location is a place that files were written to.
                  properties:
                    entry:
                      description: Entry is a placement's directory, its index or
                        the aggregated file, below the two paths.
                      type: string
                    mode:
                      description: Mode is the Destination's layout.
                      enum:
                      - nestedByMetadata
                      - aggregatedYAML
                      - none
                      type: string
                    path:
                      description: Path is the path that the Destination had.
                      type: string
                    store:
                      description: Store names the state store.
                      properties:
                        kind:
                          description: Kind is the store's.
                          enum:
                          - BucketStateStore
                          - GitStateStore
                          type: string
                        name:
                          description: Name is the store's.
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    storePath:
                      description: StorePath is the path that the store had.
                      type: string
                  required:
                  - mode
                  - path
                  - store
                  - storePath
                  type: object
                type: array
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
