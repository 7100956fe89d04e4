{{- include "quintet.rbac" (dict "root" . "scope" "ClusterRole") }}

{{- $rules := include "quintet.rules" (list . "rbac/controller.yaml" "Role") }}
{{- include "quintet.grant" (dict "root" . "kind" "Role" "namespace" "kube-system" "suffix" "-aws-auth" "rules" $rules) }}

{{- with .Values.strategyResources }}
  {{- $rules := list }}
  {{- range . }}
    {{- $rule := dict "apiGroups" (list .apiGroup) "resources" (list .resource) "verbs" (list "get" "list" "create" "delete") }}
    {{- $rules = append $rules $rule }}
  {{- end }}
  {{- include "quintet.grant" (dict "root" $ "kind" "ClusterRole" "suffix" "-strategy" "rules" (toYaml $rules)) }}
{{- end }}
