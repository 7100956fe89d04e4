{{/*
How every Quintet chart exposes its metrics. Edit only deploy/metrics.tpl: `make generate` copies it into each chart.
A value in parentheses may be absent, as it is after `helm upgrade --reuse-values` from a chart that lacked it.
*/}}

{{- define "quintet.metrics" -}}
{{ include "quintet.metricsService" . }}
{{- if .Values.metrics.secure }}
---
{{ include "quintet.metricsReader" . }}
{{- end }}
{{- if (.Values.metrics.serviceMonitor).enabled }}
---
{{ include "quintet.serviceMonitor" . }}
{{- if dig "alerts" "enabled" true .Values.metrics }}
---
{{ include "quintet.alerts" . }}
{{- end }}
{{- end }}
{{- end }}

{{- define "quintet.metricsService" -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "quintet.name" . }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quintet.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "quintet.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: {{ .Values.metrics.port }}
      targetPort: metrics
      appProtocol: {{ .Values.metrics.secure | ternary "https" "http" }}
{{- end }}

{{/* The right to read secure metrics, and its binding to the value metrics.readers. */}}
{{- define "quintet.metricsReader" -}}
{{- $name := printf "%s:%s-metrics-reader" .Release.Namespace (include "quintet.name" .) -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "quintet.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
{{- with .Values.metrics.readers }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "quintet.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ quote $name }}
subjects:
  {{- range . }}
  - kind: ServiceAccount
    name: {{ quote .name }}
    namespace: {{ quote .namespace }}
  {{- end }}
{{- end }}
{{- end }}

{{/* What the ServiceMonitor and the PrometheusRule share. A Prometheus selects both by their labels. */}}
{{- define "quintet.monitoringMetadata" -}}
metadata:
  name: {{ include "quintet.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "quintet.labels" . | fromYaml) (.Values.metrics.serviceMonitor.labels | default dict) | toYaml | nindent 4 }}
{{- end }}

{{- define "quintet.serviceMonitor" -}}
{{- $monitor := .Values.metrics.serviceMonitor -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "quintet.monitoringMetadata" . }}
spec:
  selector:
    matchLabels:
      {{- include "quintet.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      {{- with $monitor.interval }}
      interval: {{ quote . }}
      {{- end }}
      {{- if .Values.metrics.secure }}
      scheme: https
      # Each replica signs a certificate of its own when it starts.
      tlsConfig:
        insecureSkipVerify: true
      {{- with $monitor.tokenSecret }}
      authorization:
        credentials:
          name: {{ quote . }}
          key: token
      {{- else }}
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      {{- end }}
      {{- end }}
{{- end }}

{{/*
The alerts in the chart's folder alerts/. They hold Prometheus's templates, so Helm fills in only these:
  ${release}     the matchers of this release's series. The Prometheus operator names the job after the Service
  ${namespace}   the release's namespace
  ${name}        its Deployment
*/}}
{{- define "quintet.alerts" -}}
{{- $name := include "quintet.name" . }}
{{- $release := printf "namespace=%q, job=%q" .Release.Namespace (print $name "-metrics") }}
{{- $settings := .Values.metrics.alerts | default dict }}
{{- $omit := $settings.omit | default list }}
{{- $all := print (.Files.Get "alerts/common.yaml") (.Files.Get "alerts/domain.yaml")
  | replace "${release}" $release | replace "${namespace}" .Release.Namespace | replace "${name}" $name | fromYamlArray }}
{{- $names := list }}
{{- $rules := list }}
{{- range $all }}
  {{- $names = append $names .alert }}
  {{- if not (has .alert $omit) }}
    {{- $rules = set . "labels" (merge (dict) ($settings.labels | default dict) .labels) | append $rules }}
  {{- end }}
{{- end }}
{{- range $omit }}
  {{- if not (has . $names) }}
    {{- fail (printf "metrics.alerts.omit has %s, which is none of this chart's alerts: %s" . (join ", " $names)) }}
  {{- end }}
{{- end -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "quintet.monitoringMetadata" . }}
spec:
  groups:
    - name: {{ $name }}
      rules:
        {{- toYaml $rules | nindent 8 }}
{{- end }}
