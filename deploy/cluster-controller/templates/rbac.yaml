{{- include "quintet.rbac" (dict "root" . "scope" (.Values.clusterScoped | ternary "ClusterRole" "Role")) }}
