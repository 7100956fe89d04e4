{{/* The name of the release's objects. It leaves room for a suffix within 63 characters. */}}
{{- define "session-controller.name" -}}
{{- $name := contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) -}}
{{- $name | trunc 54 | trimSuffix "-" -}}
{{- end }}

{{- define "session-controller.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "session-controller.labels" -}}
{{ include "session-controller.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/part-of: quintet
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* An image's reference. Takes a list: the root context, and the image's values. */}}
{{- define "session-controller.image" -}}
{{- $image := last . -}}
{{ $image.repository }}:{{ $image.tag | default (first .).Chart.AppVersion }}{{ with $image.digest }}@{{ . }}{{ end }}
{{- end }}

{{/* The controller's arguments. `flags` cannot set one that the RBAC, ports or probes depend on. */}}
{{- define "session-controller.args" -}}
{{- $flags := dict
  "namespace" (.Values.clusterScoped | ternary "" .Release.Namespace)
  "leader-elect" true
  "leader-election-namespace" .Release.Namespace
  "health-probe-bind-address" ":8081"
  "metrics-bind-address" (printf ":%d" (int .Values.metrics.port))
  "metrics-secure" .Values.metrics.secure
  "sidecars-image" (include "session-controller.image" (list . .Values.sidecarsImage))
}}
{{- $valueOf := dict
  "namespace" "clusterScoped"
  "metrics-bind-address" "metrics.port"
  "metrics-secure" "metrics.secure"
  "sidecars-image" "sidecarsImage"
}}
{{- range $name, $value := .Values.flags }}
  {{- if hasKey $valueOf $name }}
    {{- fail (printf "flags.%s is set by the chart; use the value %s" $name (get $valueOf $name)) }}
  {{- else if hasKey $flags $name }}
    {{- fail (printf "flags.%s is set by the chart; remove it" $name) }}
  {{- else if or (kindIs "map" $value) (kindIs "slice" $value) }}
    {{- fail (printf "flags.%s must be a single value, written as on the command line" $name) }}
  {{- else if not (kindIs "invalid" $value) }}
    {{- $_ := set $flags $name $value }}
  {{- end }}
{{- end }}
{{- $args := list }}
{{- range $name, $value := $flags }}
  {{- /* Printed plainly, a large number would come out as 1e+06. */}}
  {{- $args = append $args (printf "--%s=%v" $name (kindIs "string" $value | ternary $value (toJson $value))) }}
{{- end }}
{{- toYaml $args }}
{{- end }}
