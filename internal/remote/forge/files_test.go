package forge_test

import (
	"fmt"
	"io/fs"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	. "neuralops.ca/preview-operator/test/forgetest"
)

var _ = Describe("A commit's files", func() {
	var server *Server
	open := func(tree fstest.MapFS) *forge.Files {
		server = started(GitHub)
		client, _ := gitHub.Connect(server.Repository, token)
		return forge.NewFiles(ctx, client, server.Commit(server.Open(change.Change{Branch: "b"}).Number, tree))
	}

	It("are a file system, for which each object is asked for once", func() {
		Expect(fstest.TestFS(open(fstest.MapFS{"a": {Data: []byte("1")}, "b/c": {Data: []byte("2")}}), "a", "b/c")).To(Succeed())
		Expect(server.Snapshot().Received).To(Equal(4))
	})

	DescribeTable("cost only so much", func(count, size int) {
		tree := fstest.MapFS{}
		for i := range count {
			tree[fmt.Sprint(i)] = &fstest.MapFile{Data: append(make([]byte, size), fmt.Sprint(i)...)}
		}
		files := open(tree)
		for name := range tree {
			_, _ = fs.ReadFile(files, name)
		}
		Expect(files.Failure()).To(MatchError(change.ErrTooLarge))
		Expect(server.Snapshot().Received).To(BeNumerically("<", count))
	}, Entry("in calls", 600, 1), Entry("in bytes", 30, forge.LargestFile-2))
})
