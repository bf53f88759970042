{{- /* The manifests under files are built from config by make chart. The templates only apply the values. */}}
{{- $settings := .Values.settings }}
{{- $pool := list }}
{{- range $key, $value := $settings.nodeSelector }}{{ $pool = append $pool (printf "%s=%v" $key $value) }}{{ end }}
{{- /* Each pair is quoted as in CSV, since a value may hold a comma. */}}
{{- $pairs := dict "podLabels" list "podAnnotations" list }}
{{- range $setting := keys $pairs }}
  {{- range $key, $value := get $settings $setting }}
    {{- $_ := set $pairs $setting (append (get $pairs $setting) (printf "\"%s=%s\"" $key (toString $value | replace "\"" "\"\""))) }}
  {{- end }}
{{- end }}
{{- $env := list }}
{{- range $name, $value := dict
  "PREVIEW_MAX_LIFETIME" $settings.maxLifetime
  "PREVIEW_ALLOWED_IMAGES" (join "," $settings.allowedImages)
  "PREVIEW_NODE_SELECTOR" (join "," $pool)
  "PREVIEW_TOLERATIONS" (join "," $settings.tolerations)
  "PREVIEW_PRIORITY_CLASS" $settings.priorityClass
  "PREVIEW_POD_LABELS" (join "," $pairs.podLabels)
  "PREVIEW_POD_ANNOTATIONS" (join "," $pairs.podAnnotations)
  "PREVIEW_COPIED_LABELS" (join "," $settings.copiedLabels)
  "PREVIEW_CLUSTER_DOMAIN" $settings.clusterDomain
  "PREVIEW_ISOLATION" (get $settings "isolation" | toString | trimSuffix "previews")
  "PREVIEW_BASE_URL" $settings.baseURL
  "PREVIEW_TLS_SECRET" $settings.tlsSecret
  "PREVIEW_AUTH" $settings.auth
  "PREVIEW_OPERATORS" (join "," $settings.operators)
  "PREVIEW_SHARING" (eq (toString $settings.sharing) "false" | ternary "false" "")
  "PREVIEW_PRICE_CPU_HOUR" (get $settings "priceCPUHour" | toString)
  "PREVIEW_PRICE_GIB_HOUR" (get $settings "priceGiBHour" | toString)
  "PREVIEW_PRICE_STORAGE_GIB_MONTH" (get $settings "priceStorageGiBMonth" | toString)
  "PREVIEW_SNAPSHOT_CLASS" (get $settings "snapshotClass")
  "PREVIEW_RECORD_RETENTION" $settings.recordRetention }}
  {{- if $value }}{{ $env = append $env (dict "name" $name "value" (toString $value)) }}{{ end }}
{{- end }}
{{- range splitList "\n---\n" (.Files.Get "files/operator.yaml") }}
  {{- $object := fromYaml . }}
  {{- $_ := set $object.metadata "namespace" $.Release.Namespace }}
  {{- if eq $object.kind "Deployment" }}
    {{- $pod := $object.spec.template.spec }}
    {{- $container := first $pod.containers }}
    {{- $own := get $.Values $container.name | default dict }}
    {{- $_ := mergeOverwrite $object.spec (pick $own "replicas") }}
    {{- $_ := mergeOverwrite $pod (pick $own "volumes" "nodeSelector" "tolerations" "affinity" "priorityClassName") }}
    {{- $_ := mergeOverwrite $container (pick $own "resources" "volumeMounts") (dict "image" $.Values.image "env" (concat $container.env $env (default list $own.env))) }}
    {{- with $.Values.imagePullSecrets }}{{ $_ := set $pod "imagePullSecrets" . }}{{ end }}
  {{- end }}
---
{{ toYaml $object }}
{{- end }}
