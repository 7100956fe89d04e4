{{/* The rules of one kind of role in a generated file. Takes a list: the root context, the file and the kind. */}}
{{- define "session-controller.rules" -}}
{{- $kind := last . }}
{{- range (first .).Files.Get (index . 1) | splitList "---\n" }}
  {{- $role := fromYaml . }}
  {{- if eq (get $role "kind") $kind }}{{ toYaml $role.rules }}{{ end }}
{{- end }}
{{- end }}

{{/* A role, and its binding to the controller. Takes a dict: root, kind, suffix and rules. */}}
{{- define "session-controller.grant" -}}
{{- $account := include "session-controller.name" .root }}
{{- $metadata := dict "labels" (include "session-controller.labels" .root | fromYaml) }}
{{- if eq .kind "Role" }}
  {{- $_ := set $metadata "name" (print $account .suffix) }}
  {{- $_ = set $metadata "namespace" .root.Release.Namespace }}
{{- else }}
  {{- /* Releases in different namespaces may have the same name. */}}
  {{- $_ := set $metadata "name" (print .root.Release.Namespace ":" $account .suffix) }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  {{- required "the chart's generated rules are missing; run make generate" .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ .kind }}
  name: {{ $metadata.name | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ $account }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}
