{{- $deployment := dict
  "root" .
  "flags" (dict
    "namespace" (.Values.clusterScoped | ternary "" .Release.Namespace)
    "agent-image" (include "quintet.image" (list . .Values.agentImage))
    "slurm-toolkit-image" (include "quintet.image" (list . .Values.toolkitImage))
    "pbsproSchema-init-container-image" .Values.pbsInitImage
    "gang-scheduler-name" .Values.gangScheduler)
  "valueOf" (dict
    "namespace" "clusterScoped"
    "watch-label-selector" "shard.selector"
    "agent-image" "agentImage"
    "slurm-toolkit-image" "toolkitImage"
    "pbsproSchema-init-container-image" "pbsInitImage"
    "gang-scheduler-name" "gangScheduler")
}}
{{- with .Values.initContainerTemplate }}
  {{- $config := dict "name" (print (include "quintet.name" $) "-config") }}
  {{- $_ := set $deployment "volumes" (list (dict "name" "config" "configMap" $config)) }}
  {{- $_ = set $deployment "volumeMounts" (list (dict "name" "config" "mountPath" "/etc/config" "readOnly" true)) }}
  {{- /* The controller reads the template once, so the checksum restarts it. */}}
  {{- $_ = set $deployment "podAnnotations" (dict "quintet.io/config-checksum" (sha256sum .)) }}
{{- end }}
{{- include "quintet.deployment" $deployment }}
