package compose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

var _ = DescribeTable("A file's format", func(content string, format compose.Format) {
	Expect(compose.FormatOf([]byte(content))).To(Equal(format))
},
	Entry("is a manifest when indented", "  apiVersion: v1\n  kind: PreviewApp\n", compose.ManifestFormat),
	Entry("is a manifest in flow style", "{metadata: {name: a}, kind: PreviewApp}", compose.ManifestFormat),
	Entry("is a manifest with quoted keys, after an empty document", "---\n---\n'kind': PreviewApp\n", compose.ManifestFormat),
	Entry("is a manifest that holds a Compose file as text", "spec:\n  text: |\n    services:\nkind: PreviewApp\n", compose.ManifestFormat),
	Entry("is a manifest in UTF-16", "\xff\xfek\x00i\x00n\x00d\x00:\x00 \x00a\x00", compose.ManifestFormat),
	Entry("is a manifest with a fault in its syntax", "  kind: PreviewApp\n  spec: a: b\n", compose.ManifestFormat),
	Entry("is a manifest in flow style that is not closed", `{"metadata": {}, "kind": "PreviewApp"`, compose.ManifestFormat),
	Entry("is a manifest whose aliases have no end", "kind: PreviewApp\n<<: &a {<<: *a}\n", compose.ManifestFormat),
	Entry("is Compose where a value holds a manifest's key", "services:\n  a:\n    command: '{\"kind\": 1}'\n", compose.ComposeFormat),
	Entry("is Compose where a line of text starts with a manifest's key", "x-a: \"b\n kind: c\"\nservices: {}\n", compose.ComposeFormat),
	Entry("is Compose in JSON, with a variable named kind", `{"services": {"a": {"environment": {"kind": "b"}}}}`, compose.ComposeFormat),
	Entry("is Compose with a fault in its syntax", "services:\n  a:\n    labels:\n      kind: b: c\n", compose.ComposeFormat),
	Entry("is unknown without a key that tells", "volumes:\n  kind: {}\n", compose.UnknownFormat),
	Entry("is unknown when empty", "", compose.UnknownFormat),
)
