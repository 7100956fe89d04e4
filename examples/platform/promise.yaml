# Publishes the kind Workspace: a namespace with a quota, which one group may work in.
apiVersion: platform.kratix.io/v1alpha1
kind: Promise
metadata:
  name: workspace
  labels:
    kratix.io/promise-version: v1.0.0
spec:
  api:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: workspaces.examples.quintet.io
    spec:
      group: examples.quintet.io
      scope: Namespaced
      names: {kind: Workspace, plural: workspaces, singular: workspace}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              required: [spec]
              properties:
                spec:
                  type: object
                  required: [group]
                  properties:
                    group: {type: string, pattern: "^[a-z][a-z0-9-]*$", description: Who may work in it}
                    pods: {type: integer, minimum: 1, default: 10, description: How many pods it may hold}

  destinationSelectors:
    - matchLabels: {environment: staging}

  # Every matching Destination gets these, once.
  dependencies:
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        name: workspace-member
      rules:
        - apiGroups: ["", apps]
          resources: [pods, services, configmaps, deployments]
          verbs: [get, list, watch, create, update, patch, delete]

  # One matching Destination gets what this leaves in /kratix/output, for each Workspace.
  workflows:
    resource:
      configure:
        - apiVersion: platform.kratix.io/v1alpha1
          kind: Pipeline
          metadata:
            name: render
          spec:
            containers:
              - name: manifests
                image: busybox:1.37
                securityContext:
                  runAsNonRoot: true
                  runAsUser: 65532
                  allowPrivilegeEscalation: false
                  capabilities: {drop: [ALL]}
                  seccompProfile: {type: RuntimeDefault}
                command: [sh, -euc]
                args:
                  - |
                    field() { sed -n "s/^  $1: //p" /kratix/input/object.yaml; }
                    namespace=$KRATIX_OBJECT_NAMESPACE-$KRATIX_OBJECT_NAME

                    cat > /kratix/output/workspace.yaml <<END
                    apiVersion: v1
                    kind: Namespace
                    metadata: {name: $namespace}
                    ---
                    apiVersion: v1
                    kind: ResourceQuota
                    metadata: {name: workspace, namespace: $namespace}
                    spec:
                      hard: {pods: $(field pods)}
                    ---
                    apiVersion: rbac.authorization.k8s.io/v1
                    kind: RoleBinding
                    metadata: {name: members, namespace: $namespace}
                    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: workspace-member}
                    subjects:
                      - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: $(field group)}
                    END

                    echo "message: Use the namespace $namespace" > /kratix/metadata/status.yaml
