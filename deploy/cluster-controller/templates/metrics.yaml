{{- include "quintet.metrics" . }}
