{{- define "gvList" -}}
# API reference

`make generate` writes this page from the types in `api/v1alpha1`.
{{- range . }} The API is `{{ .GroupVersionString }}`, and its kinds are
{{- $group := . }}{{ range $i, $kind := .SortedKinds }}{{ if $i }},{{ end }} {{ markdownRenderTypeLink ($group.TypeForKind $kind) }}{{ end }}.
{{ range .SortedTypes }}
## {{ .Name }}
{{ with .Doc }}
{{ . }}
{{ end }}
{{- if .Members }}
| Field | Type | Meaning | Default | Bounds |
|---|---|---|---|---|
{{ range .Members -}}
| `{{ .Name }}` | {{ markdownRenderType .Type }} | {{ markdownRenderFieldDoc .Doc }} | {{ markdownRenderDefault .Default }} |
{{- range .Validation }}{{ if regexMatch "^(Min|Max|Enum)" . }} {{ . | replace "2.147483647e+09" "2147483647" }}{{ end }}{{ end }} |
{{ end }}
{{- else if .EnumValues }}
One of {{ range $i, $value := .EnumValues }}{{ if $i }}, {{ end }}`{{ $value.Name }}`{{ end }}.
{{ end }}
{{- end }}
{{- end }}
{{- end -}}
