{{- /* `make generate` writes the files in rbac/ from the code's +kubebuilder:rbac markers. */ -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "session-controller.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "session-controller.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}

{{- $scope := .Values.clusterScoped | ternary "ClusterRole" "Role" }}
{{- $rules := include "session-controller.rules" (list . "rbac/controller.yaml" "ClusterRole") }}
{{- include "session-controller.grant" (dict "root" . "kind" $scope "suffix" "" "rules" $rules) }}

{{- $rules = include "session-controller.rules" (list . "rbac/command.yaml" "Role") }}
{{- include "session-controller.grant" (dict "root" . "kind" "Role" "suffix" "-election" "rules" $rules) }}

{{- if .Values.metrics.secure }}
{{- $rules = include "session-controller.rules" (list . "rbac/command.yaml" "ClusterRole") }}
{{- include "session-controller.grant" (dict "root" . "kind" "ClusterRole" "suffix" "-metrics" "rules" $rules) }}
{{- end }}
