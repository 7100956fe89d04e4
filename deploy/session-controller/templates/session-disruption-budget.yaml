{{- $budget := .Values.sessionDisruptionBudget }}
{{- if and $budget.enabled (or $budget.inShard (not (.Values.shard).selector)) }}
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
