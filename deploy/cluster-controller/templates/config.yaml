{{- with .Values.initContainerTemplate }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "quintet.name" $ }}-config
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "quintet.labels" $ | nindent 4 }}
data:
  initContainer.yaml: {{ toJson . }}
{{- end }}
