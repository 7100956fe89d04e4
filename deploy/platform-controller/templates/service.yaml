{{- include "quintet.metricsService" . }}
