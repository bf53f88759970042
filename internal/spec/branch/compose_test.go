package branch_test

import (
	"io/fs"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/branch"
)

var _ = DescribeTable("A bind whose content the commit does not hold is a fault", func(bind, words string) {
	tree := fstest.MapFS{
		"compose.yaml":  {Data: []byte("services: {web: {image: web, ports: ['80:80'], volumes: ['" + bind + "']}}")},
		"seed/dump.sql": {Data: []byte("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n")},
		"theme":         {Mode: fs.ModeDir, Sys: change.Submodule{}},
	}
	Expect(branch.Read(files{MapFS: tree}, &v1alpha1.From{}, branch.Cluster{}, request)).To(HaveField("Fault", ContainSubstring(words)))
},
	Entry("for a file in Git LFS", "./seed/dump.sql:/dump.sql", "at /dump.sql is stored with Git LFS"),
	Entry("for a folder with one", "./seed:/seed:ro", "at /seed/dump.sql is stored with Git LFS"),
	Entry("for a submodule", "./theme:/theme:ro", "submodule theme"),
	Entry("for a folder in one", "./theme/css:/css", "submodule theme"),
)

var _ = DescribeTable("A reading says whether what is built runs under a name that need not change", func(service string, images v1alpha1.Image, unnamed bool) {
	tree := fstest.MapFS{"compose.yaml": {Data: []byte("services: {web: {ports: ['80:80'], " + service + "}}")}, "Dockerfile": {Data: []byte("FROM nginx")}}
	Expect(branch.Read(files{MapFS: tree}, &v1alpha1.From{Images: images}, branch.Cluster{}, request)).To(And(HaveField("Fault", ""), HaveField("HasUnnamedBuilds", unnamed)))
},
	Entry("with the file's name", "build: ., image: example.com/shop", v1alpha1.Image(""), true),
	Entry("with the source's", "build: ., image: example.com/shop", v1alpha1.Image("example.com/shop:{{sha}}"), false),
	Entry("with nothing to build", "image: example.com/shop", v1alpha1.Image(""), false),
)

var _ = It("says where a source takes a required variable from, which CI has in its shell", func() {
	tree := fstest.MapFS{"compose.yaml": {Data: []byte(`services: {web: {ports: ['80:80'], build: {args: {A: "${A:?set it}"}}}}`)}}
	Expect(branch.Read(files{MapFS: tree}, &v1alpha1.From{}, branch.Cluster{}, request)).To(HaveField("Fault", MatchRegexp(`^compose.yaml:1: .*set it.*spec.from.variables`)))
})
