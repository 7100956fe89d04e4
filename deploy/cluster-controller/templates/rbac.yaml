{{- include "quintet.rbac" (dict "root" . "scope" (.Values.clusterScoped | ternary "ClusterRole" "Role")) }}

{{- /* PriorityClasses have no namespace, so a Role cannot grant them. */}}
{{- if and .Values.gangScheduler (not .Values.clusterScoped) }}
  {{- $rules := list }}
  {{- range include "quintet.rules" (list . "rbac/controller.yaml" "ClusterRole") | fromYamlArray }}
    {{- if has "priorityclasses" .resources }}{{ $rules = append $rules . }}{{ end }}
  {{- end }}
  {{- include "quintet.grant" (dict "root" . "kind" "ClusterRole" "suffix" "-priority" "rules" (toYaml $rules)) }}
{{- end }}
