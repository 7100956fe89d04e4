apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: syncer
rules:
  - apiGroups: ["", apps, test.quintet.io]
    resources: [persistentvolumeclaims, secrets, services, statefulsets, widgets]
    verbs: [get, list, watch, create, patch, delete]
  # The specs' owners are ConfigMaps.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps/finalizers]
    verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: syncer
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: syncer}
subjects:
  - {kind: ServiceAccount, namespace: default, name: syncer}
