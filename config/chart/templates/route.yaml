{{- with .Values.route }}
{{- if ne .type "none" }}
  {{- $route := . }}
  {{- $host := (urlParse (required "a route needs settings.baseURL, such as https://preview.example.com" $.Values.settings.baseURL)).hostname }}
  {{- range $.Files.Get (printf "files/routes/%s.yaml" .type) | replace "preview.example.com" $host | splitList "\n---\n" }}
    {{- $object := fromYaml . }}
    {{- if has $object.kind (list "Ingress" "HTTPRoute") }}
      {{- $_ := mergeOverwrite $object.metadata (dict "namespace" $.Release.Namespace "annotations" $route.annotations) }}
      {{- range $field, $value := $route.spec }}{{ $_ := set $object.spec $field $value }}{{ end }}
    {{- else if eq $object.kind "TargetGroupConfiguration" }}
      {{- $_ := set $object.metadata "namespace" $.Release.Namespace }}
    {{- end }}
---
{{ toYaml $object }}
  {{- end }}
{{- end }}
{{- end }}
