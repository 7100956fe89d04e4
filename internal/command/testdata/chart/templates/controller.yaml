apiVersion: v1
kind: ServiceAccount
metadata:
  name: widget
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: widget
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: widget
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: widget}
subjects:
  - {kind: ServiceAccount, name: widget}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: widget
spec:
  selector:
    matchLabels: {app: widget}
  template:
    metadata:
      labels: {app: widget}
    spec:
      serviceAccountName: widget
      containers:
        - name: controller
          image: widget
          args: [--leader-elect, --metrics-secure=false]
          env:
            - {name: QUINTET_NAMESPACE, value: {{ .Release.Namespace | quote }} }
