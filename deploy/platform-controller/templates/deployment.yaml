{{- if hasKey .Values.flags "namespace" }}
  {{- fail "flags.namespace cannot be set: a Promise serves every namespace" }}
{{- end }}
{{- $flags := dict
  "system-namespace" .Release.Namespace
  "service-account" (include "quintet.account" .)
  "pipeline-adapter-image" (include "quintet.image" (list . .Values.adapterImage))
}}
{{- /* The controller reads its config once, so the checksum restarts it. */}}
{{- include "quintet.deployment" (dict
  "root" .
  "flags" $flags
  "valueOf" (dict "service-account" "serviceAccount.name" "pipeline-adapter-image" "adapterImage")
  "podAnnotations" (dict "quintet.io/config-checksum" (toJson .Values.config | sha256sum))
) }}
