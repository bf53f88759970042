{{- if .Values.monitoring.enabled }}
{{- range splitList "\n---\n" (.Files.Get "files/monitoring.yaml") }}
  {{- $object := fromYaml . }}
  {{- $_ := merge $object.metadata (dict "namespace" $.Release.Namespace "labels" (deepCopy $.Values.monitoring.labels)) }}
---
{{ toYaml $object }}
{{- end }}
{{- end }}
