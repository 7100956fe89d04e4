{{- include "quintet.disruptionBudget" . }}
