{{- include "quintet.deployment" (dict
  "root" .
  "flags" (dict
    "namespace" (.Values.clusterScoped | ternary "" .Release.Namespace)
    "sidecars-image" (include "quintet.image" (list . .Values.sidecarsImage)))
  "valueOf" (dict "namespace" "clusterScoped" "watch-label-selector" "shard.selector" "sidecars-image" "sidecarsImage")
) }}
