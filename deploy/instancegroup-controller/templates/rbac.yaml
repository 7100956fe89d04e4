{{- include "quintet.rbac" (dict "root" . "scope" "ClusterRole") }}

{{- $rules := include "quintet.rules" (list . "rbac/controller.yaml" "Role") }}
{{- /* No selector matches two names, so with both ConfigMaps in one namespace the controller watches all that are there. */}}
{{- if eq .Values.configNamespace "kube-system" }}
  {{- $all := dict "apiGroups" (list "") "resources" (list "configmaps") "verbs" (list "list" "watch") }}
  {{- $rules = append (fromYamlArray $rules) $all | toYaml }}
{{- end }}
{{- include "quintet.grant" (dict "root" . "kind" "Role" "namespace" "kube-system" "suffix" "-aws-auth" "rules" $rules) }}

{{- with .Values.strategyResources }}
  {{- $rules := list }}
  {{- range . }}
    {{- $rule := dict "apiGroups" (list .apiGroup) "resources" (list .resource) "verbs" (list "list" "create" "delete") }}
    {{- $rules = append $rules $rule }}
  {{- end }}
  {{- include "quintet.grant" (dict "root" $ "kind" "ClusterRole" "suffix" "-strategy" "rules" (toYaml $rules)) }}
{{- end }}
