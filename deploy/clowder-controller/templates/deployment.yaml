{{- if hasKey .Values.flags "namespace" }}
  {{- fail "flags.namespace cannot be set: an environment spans namespaces" }}
{{- end }}
{{- /* The controller reads its config once, so the checksum restarts it. */}}
{{- include "quintet.deployment" (dict
  "root" .
  "valueOf" (dict "clowder-config" "config")
  "podAnnotations" (dict "quintet.io/config-checksum" (toJson .Values.config | sha256sum))
  "volumes" (list (dict "name" "config" "configMap" (dict "name" (print (include "quintet.name" .) "-config"))))
  "volumeMounts" (list (dict "name" "config" "mountPath" "/config" "readOnly" true))
) }}
