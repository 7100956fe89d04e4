{{- include "quintet.rbac" (dict "root" . "scope" "ClusterRole") }}
