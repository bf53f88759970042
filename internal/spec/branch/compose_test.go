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
