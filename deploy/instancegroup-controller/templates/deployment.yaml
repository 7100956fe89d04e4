{{- $deployment := dict
  "root" .
  "flags" (dict "namespace" "" "config-namespace" .Values.configNamespace)
  "valueOf" (dict "config-namespace" "configNamespace" "metrics-addr" "metrics.port")
}}
{{- with .Values.region }}
  {{- $_ := set $deployment "env" (list (dict "name" "AWS_REGION" "value" .)) }}
{{- end }}
{{- include "quintet.deployment" $deployment }}
