{{- with .Values.config }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: kratix
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "quintet.labels" $ | nindent 4 }}
data:
  config: |
    {{- toYaml . | nindent 4 }}
{{- end }}
