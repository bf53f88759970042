package forgetest

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/utils/clock"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	. "neuralops.ca/preview-operator/test/harness"
)

// Stage is what people do in a repository that has no request yet. Its requests are by dev, into main.
type Stage interface {
	Address() (repository, token string)
	// Open takes the title, branch, labels, Draft and Fork, and returns them with the number and the commit.
	Open(request change.Change) change.Change
	Push(number int64) (commit string)
	// Commit pushes these files, which may be executable or links.
	Commit(number int64, files fstest.MapFS) (commit string)
	Shut(number int64)
	// Interject writes a comment as someone else.
	Interject(number int64, body string)
	Status(commit string) change.Status
	// PushBranch adds a commit to a branch, which starts from main if it is new.
	PushBranch(name string) (commit string)
	DeleteBranch(name string)
}

// Provider is one of the packages below forge.
type Provider struct {
	API func(forge.Config) *url.URL
	New func(forge.Config, *forge.Transport) (forge.Forge, error)
}

// Connect makes a client as the controller does. A secret without a url is for the repository's own host.
func (p Provider) Connect(repository string, secret map[string]string) (forge.Forge, *forge.Transport) {
	address := Must(url.Parse(repository))
	keys := map[string][]byte{"url": []byte(address.Scheme + "://" + address.Host)}
	for key, value := range secret {
		keys[key] = []byte(value)
	}
	config := Must(forge.NewConfig(repository, keys))
	transport := forge.NewTransport(p.API(config), clock.RealClock{})
	return Must(p.New(config, transport)), transport
}

// FailWith matches an error of one kind.
func FailWith(kind forge.Kind) OmegaMatcher {
	return And(HaveOccurred(), WithTransform(forge.Explain, HaveField("Kind", kind)))
}

// Contract declares the specs that every forge must pass.
func Contract(provider Provider, newStage func() Stage) {
	var (
		stage  Stage
		client forge.Forge
		first  change.Change
		ctx    = context.Background()
	)
	BeforeEach(func() {
		stage = newStage()
		repository, token := stage.Address()
		client, _ = provider.Connect(repository+".git", map[string]string{"token": token + "\n"})
		first = stage.Open(change.Change{Title: "修复 @everyone", Branch: "feat/a_b+c", Labels: []string{"preview"}})
	})

	branchContract(&stage, &client)

	It("describes a request as it is opened, pushed to and closed", func() {
		Expect(client.OpenPullRequests(ctx)).To(ConsistOf(And(
			HaveField("Number", first.Number), HaveField("Title", "修复 @everyone"), HaveField("Branch", "feat/a_b+c"), HaveField("BaseBranch", "main"),
			HaveField("Commit", first.Commit), HaveField("Labels", ConsistOf("preview")), HaveField("Author", "dev"), HaveField("URL", HaveSuffix("/1")),
			HaveField("Updated", BeTemporally("~", time.Now(), time.Hour)), HaveField("Open", true), HaveField("Draft", false), HaveField("Fork", false),
			HaveField("Repository", Not(BeZero())),
		)))
		commit := stage.Push(first.Number)
		Eventually(client.OpenPullRequests).WithArguments(ctx).Should(ConsistOf(HaveField("Commit", commit)))
		stage.Shut(first.Number)
		Expect(client.OpenPullRequests(ctx)).To(BeEmpty())
		Expect(client.PullRequest(ctx, first.Number)).To(HaveField("Open", false))
	})

	It("tells drafts, and heads that are no branch of the repository", func() {
		Expect(client.PullRequest(ctx, stage.Open(change.Change{Title: "t", Branch: "draft", Draft: true}).Number)).To(HaveField("Draft", true))
		for _, branch := range []string{"one", "two"} {
			Expect(client.PullRequest(ctx, stage.Open(change.Change{Title: "t", Branch: branch, Fork: true}).Number)).To(HaveField("Fork", true))
		}
	})

	It("reads every page, although they are smaller than it asked for", func() {
		for i := range 6 {
			stage.Open(change.Change{Title: "t", Branch: fmt.Sprint("more-", i)})
		}
		Expect(client.OpenPullRequests(ctx)).To(HaveLen(7))
	})

	It("finds and edits its own comment among other people's", func() {
		for range 6 {
			stage.Interject(first.Number, "marker")
		}
		Expect(client.OwnComments(ctx, first.Number)).To(BeEmpty())
		Expect(client.CreateComment(ctx, first.Number, "marker")).To(Succeed())
		own := Must(client.OwnComments(ctx, first.Number))
		Expect(own).To(HaveLen(1))
		own[0].Body = "edited"
		Expect(client.EditComment(ctx, first.Number, own[0])).To(Succeed())
		Expect(client.OwnComments(ctx, first.Number)).To(Equal(own))
	})

	It("takes a commit's status through every state", func() {
		for _, state := range []change.State{change.Pending, change.Failure, change.Pending, change.Canceled, change.Success} {
			status := change.Status{Commit: first.Commit, Name: "preview/shop", State: state, Description: "d", URL: "https://shop.example.com"}
			Expect(client.SetStatus(ctx, status)).To(Succeed())
			Expect(stage.Status(first.Commit)).To(Equal(status))
		}
	})

	It("lists a commit's newest status of each name, on every page", func() {
		Expect(client.Statuses(ctx, first.Commit)).To(BeEmpty())
		var newest []OmegaMatcher
		for i := range 7 {
			status := change.Status{Commit: first.Commit, Name: fmt.Sprint("preview/shop/check-", i), Description: "d", URL: "https://shop.example.com"}
			for _, status.State = range []change.State{change.Pending, change.Failure, change.Pending, change.Success}[:1+i%4] {
				Expect(client.SetStatus(ctx, status)).To(Succeed())
			}
			newest = append(newest, And(HaveField("Name", status.Name), HaveField("State", status.State), HaveField("Description", "d"), HaveField("URL", status.URL)))
		}
		Expect(client.Statuses(ctx, first.Commit)).To(ConsistOf(newest))
	})

	It("lists the files that a request changes, on every page", func() {
		files := fstest.MapFS{}
		for i := range 7 {
			files[fmt.Sprintf("docs/é %d.md", i)] = &fstest.MapFile{Data: fmt.Append(nil, i)}
		}
		stage.Commit(first.Number, files)
		Eventually(client.ChangedFiles).WithArguments(ctx, first.Number).Should(ContainElements(slices.Collect(maps.Keys(files))))
	})

	It("shows a commit's files as a checkout would, and follows no link", func() {
		binary := []byte{0, 0xff, '\r', '\n'}
		commit := stage.Commit(first.Number, fstest.MapFS{
			"compose.yaml": {Data: []byte("null")}, "empty": {}, "a b/c#d/é?.bin": {Data: binary}, "a b/run.sh": {Data: []byte("#!/bin/sh"), Mode: 0o755},
			"large": {Data: bytes.Repeat([]byte("x"), forge.LargestFile+100)},
			"link":  {Data: []byte("a b"), Mode: fs.ModeSymlink}, "out": {Data: []byte("../elsewhere"), Mode: fs.ModeSymlink},
		})
		stage.Commit(first.Number, fstest.MapFS{"compose.yaml": {Data: []byte("later")}})
		files := forge.NewFiles(ctx, client, commit)
		Expect(fs.ReadFile(files, "compose.yaml")).To(BeEquivalentTo("null"))
		Expect(fs.ReadFile(files, "empty")).To(BeEmpty())
		Expect(fs.ReadFile(files, "a b/c#d/é?.bin")).To(Equal(binary))
		Expect(len(Must(fs.ReadFile(files, "large")))).To(Equal(forge.LargestFile + 1)) //nolint:ginkgolinter // A failure would print the file.
		Expect(fs.ReadDir(files, "a b")).To(HaveExactElements(HaveField("IsDir()", true), HaveField("Name()", "run.sh")))
		Expect(fs.Lstat(files, "a b/run.sh")).To(HaveField("Mode()", fs.FileMode(0o755)))
		Expect(fs.Lstat(files, "link")).To(HaveField("Mode()", fs.ModeSymlink|0o777))
		Expect(fs.ReadLink(files, "out")).To(Equal("../elsewhere"))
		Expect(fs.ReadFile(files, "out")).Error().To(HaveOccurred())
		for _, absent := range []string{"missing", "missing/below", "link/run.sh", "empty/below"} {
			Expect(fs.Lstat(files, absent)).Error().To(MatchError(fs.ErrNotExist), absent)
		}
		Expect(files.Failure()).To(Succeed())
	})

	It("lists a folder with all that is below it", func() {
		commit := stage.Commit(first.Number, fstest.MapFS{"a b/é/1": {Data: []byte("1")}, "a b/é/2": {}, "a b/a b/3": {}, "a b/4": {}, "5": {}})
		root := Must(client.Tree(ctx, forge.Folder{Commit: commit, Path: ".", ID: commit}))
		id := root[slices.IndexFunc(root, func(entry forge.Entry) bool { return entry.Name == "a b" })].ID
		var names []string
		for _, entry := range Must(client.Tree(ctx, forge.Folder{Commit: commit, Path: "a b", ID: id, Deep: true})) {
			names = append(names, entry.Name)
		}
		Expect(names).To(ConsistOf("é", "é/1", "é/2", "a b", "a b/3", "4"))
	})

	It("does not take a commit that it cannot find for one with no files", func() {
		files := forge.NewFiles(ctx, client, NewCommit())
		Expect(fs.Lstat(files, "compose.yaml")).Error().To(And(HaveOccurred(), Not(MatchError(fs.ErrNotExist))))
		Expect(files.Failure()).To(HaveOccurred())
	})

	It("tells a bad token from a missing repository or request", func() {
		repository, token := stage.Address()
		badToken, _ := provider.Connect(repository, map[string]string{"token": "wrong"})
		_, err := badToken.OpenPullRequests(ctx)
		Expect(err).To(FailWith(forge.Unauthorized))
		missing, _ := provider.Connect(repository+"-missing", map[string]string{"token": token})
		_, err = missing.OpenPullRequests(ctx)
		Expect(err).To(FailWith(forge.NotFound))
		_, err = client.PullRequest(ctx, 999)
		Expect(err).To(FailWith(forge.NotFound))
	})
}
