package forge_test

import (
	"fmt"
	"net/http"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/forge/gitea"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The cache of Git objects", func() {
	var server *Server
	var client forge.Forge
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	// open starts a project of four built services, with 100 files in a folder.
	open := func(provider Provider, start func() *Server, count int) (commit string) {
		server = started(start)
		client, _ = provider.Connect(server.Repository, token)
		files, services := fstest.MapFS{}, []string{"web", "api", "worker", "admin"}
		project := "services:\n"
		for i, name := range services {
			project += fmt.Sprintf("  %s: {build: %[1]s, ports: ['800%d:80']}\n", name, i)
			files[name+"/Dockerfile"], files[name+"/.dockerignore"] = file("FROM "+name+"-base\nCOPY src /"), file("**/*.md\n"+name)
		}
		for i := range count {
			files[fmt.Sprintf("%s/src/area-%d/part-%d/file-%d.js", services[i%4], i/10_000, i/400, i)] = file("")
		}
		files["compose.yaml"] = file(project)
		return server.Commit(server.Open(change.Change{Branch: "b"}).Number, files)
	}
	read := func(repository *forge.Repository, commit string) (images []string, calls int) {
		GinkgoHelper()
		before, files := server.Snapshot().Received, forge.NewFiles(ctx, repository.Objects(client, true), commit)
		for _, build := range Must(compose.Convert(files, compose.Options{Images: "example.com/shop:{{content}}"})).Builds {
			images = append(images, build.Image)
		}
		Expect(files.Failure()).To(Succeed())
		return images, server.Snapshot().Received - before
	}
	empty := func() *forge.Repository { return forge.NewCache(32 << 20).Repository(client) }

	DescribeTable("makes a commit cost at most ten calls", func(provider Provider, start func() *Server, count, callsAtFirst int) {
		commit := open(provider, start, count)
		repository := empty()
		first, calls := read(repository, commit)
		Expect(calls).To(BeNumerically("<=", callsAtFirst))

		images, calls := read(repository, server.Commit(1, fstest.MapFS{"README.md": file("")}))
		Expect(images).To(Equal(first))
		Expect(calls).To(Equal(1))

		images, calls = read(repository, server.Commit(1, fstest.MapFS{"api/src/area-0/part-3/new.js": file(""), "web/src/new.md": file("")}))
		Expect(images).To(HaveExactElements(first[0], Not(Equal(first[1])), first[2], first[3]))
		Expect(calls).To(BeNumerically("<=", 10))
	},
		Entry("on GitHub, from the first, with 50,000 files", gitHub, GitHub, 50_000, 10),
		Entry("on Gitea, after the first", Provider{API: gitea.API, New: gitea.New}, Gitea, 5000, 30),
		Entry("on GitLab, after the first", gitLab, GitLab, 5000, 90),
	)

	DescribeTable("gives the same names", func(hinder func() *forge.Repository) {
		commit := open(gitHub, GitHub, 2000)
		whole, _ := read(empty(), commit)
		images, _ := read(hinder(), commit)
		Expect(images).To(Equal(whole))
	},
		Entry("where the forge truncates a tree", func() *forge.Repository {
			server.Do(func(state *State) { state.PageCap = 1 })
			return empty()
		}),
		Entry("where it fails to list one whole", func() *forge.Repository {
			server.Do(func(state *State) {
				state.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
					if request.URL.Query().Has("recursive") {
						w.WriteHeader(http.StatusBadGateway)
					}
					return request.URL.Query().Has("recursive")
				}
			})
			return empty()
		}),
		Entry("where it has room for only a few folders", func() *forge.Repository { return forge.NewCache(40 << 10).Repository(client) }),
	)

	It("gives one repository nothing that another has read, and forgets what it has no room for", func() {
		commit, cache := open(gitHub, GitHub, 2000), forge.NewCache(700<<10)
		first := cache.Repository(client)
		_, cold := read(first, commit)
		for range 2 {
			_, calls := read(cache.Repository(client), commit)
			Expect(calls).To(Equal(cold))
		}
		_, calls := read(first, commit)
		Expect(calls).To(BeNumerically(">", 0))
	})
})
