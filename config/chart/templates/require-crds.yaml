{{- /* Helm installs CRDs only with a first install. */ -}}
{{- $served := .Capabilities.APIVersions }}
{{- if and .Release.IsUpgrade ($served.Has "platform.neuralops.ca/v1alpha1/PreviewApp") (not ($served.Has "platform.neuralops.ca/v1alpha1/PreviewSnapshot")) }}
{{- fail "The cluster lacks the CRD of PreviewSnapshot, and Helm adds no CRD on an upgrade. Run kubectl apply -f crds.yaml from this release, and upgrade again." }}
{{- end }}
