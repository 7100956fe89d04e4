apiVersion: v1
kind: Service
metadata:
  name: {{ include "session-controller.name" . }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "session-controller.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "session-controller.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: {{ .Values.metrics.port }}
      targetPort: metrics
      appProtocol: {{ .Values.metrics.secure | ternary "https" "http" }}
