{{- if .Values.sessionDisruptionBudget.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: user-sessions
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quintet.labels" . | nindent 4 }}
spec:
  minAvailable: 100%
  selector:
    matchLabels:
      app.kubernetes.io/name: AmaltheaSession
{{- end }}
