package manifest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/manifest"
)

var _ = DescribeTable("A file's format", func(content string, format manifest.Format) {
	Expect(manifest.FormatOf([]byte(content))).To(Equal(format))
},
	Entry("is a manifest when indented", "  apiVersion: v1\n  kind: PreviewApp\n", manifest.KubernetesFormat),
	Entry("is a manifest in flow style", "{metadata: {name: a}, kind: PreviewApp}", manifest.KubernetesFormat),
	Entry("is a manifest with quoted keys, after an empty document", "---\n---\n'kind': PreviewApp\n", manifest.KubernetesFormat),
	Entry("is a manifest that holds a Compose file as text", "spec:\n  text: |\n    services:\nkind: PreviewApp\n", manifest.KubernetesFormat),
	Entry("is a manifest in UTF-16", "\xff\xfek\x00i\x00n\x00d\x00:\x00 \x00a\x00", manifest.KubernetesFormat),
	Entry("is a manifest with a fault in its syntax", "  kind: PreviewApp\n  spec: a: b\n", manifest.KubernetesFormat),
	Entry("is a manifest in flow style that is not closed", `{"metadata": {}, "kind": "PreviewApp"`, manifest.KubernetesFormat),
	Entry("is a manifest whose aliases have no end", "kind: PreviewApp\n<<: &a {<<: *a}\n", manifest.KubernetesFormat),
	Entry("is Compose where a value holds a manifest's key", "services:\n  a:\n    command: '{\"kind\": 1}'\n", manifest.ComposeFormat),
	Entry("is Compose where a line of text starts with a manifest's key", "x-a: \"b\n kind: c\"\nservices: {}\n", manifest.ComposeFormat),
	Entry("is Compose in JSON, with a variable named kind", `{"services": {"a": {"environment": {"kind": "b"}}}}`, manifest.ComposeFormat),
	Entry("is Compose with a fault in its syntax", "services:\n  a:\n    labels:\n      kind: b: c\n", manifest.ComposeFormat),
	Entry("is unknown without a key that tells", "volumes:\n  kind: {}\n", manifest.UnknownFormat),
	Entry("is unknown when empty", "", manifest.UnknownFormat),
)
