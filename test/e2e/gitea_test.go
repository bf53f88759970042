package e2e_test

import (
	"crypto/rand"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	sdk "code.gitea.io/sdk/gitea"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge/gitea"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

const password = "test-password"

// giteaServer is a real Gitea in a namespace of its own.
type giteaServer struct{ namespace string }

// sharedGitea serves every process. A spec that stops Gitea must start its own.
var sharedGitea giteaServer

// startGitea does not wait for the server.
func startGitea() giteaServer {
	server := giteaServer{ownNamespace("forge")}
	Apply(server.namespace, "test/e2e/testdata/gitea.yaml")
	return server
}

// host is where pods reach the server.
func (g giteaServer) host() string { return "gitea." + g.namespace + ".svc:3000" }

// stop ends the server's process. Its pod stays, with the data.
func (g giteaServer) stop() {
	Kubectl(g.namespace, "exec", "deployment/gitea", "--", "sh", "-c", "touch /tmp/off; kill $(cat /tmp/pid)")
}

func (g giteaServer) resume() {
	Kubectl(g.namespace, "exec", "deployment/gitea", "--", "rm", "/tmp/off")
}

func reply[T any](value T, _ *sdk.Response, err error) T {
	ExpectWithOffset(1, err).NotTo(HaveOccurred())
	return value
}

// repository is a Git repository of the user dev, reached through a port-forward. It is a forgetest.Stage.
type repository struct {
	server               giteaServer
	address, name, token string
	forks                int
}

func (r *repository) connect() {
	var stop func()
	r.address, stop = Forward(r.server.namespace, "service/gitea", 3000)
	DeferCleanup(stop)
}

func (r *repository) as(user string) *sdk.Client {
	return Must(sdk.NewClient("http://"+r.address, sdk.SetBasicAuth(user, password), sdk.SetGiteaVersion("")))
}

// newRepository gives bot a token with only the scopes that docs/pull-requests.md names.
func (g giteaServer) newRepository() *repository {
	AwaitDeployments(g.namespace, "gitea")
	r := &repository{server: g, name: strings.ToLower(rand.Text())}
	r.connect()
	reply(r.as("dev").CreateRepo(sdk.CreateRepoOption{Name: r.name, AutoInit: true, DefaultBranch: "main"}))
	r.token = reply(r.as("bot").CreateAccessToken(sdk.CreateAccessTokenOption{
		Name: r.name, Scopes: []sdk.AccessTokenScope{"write:repository", "write:issue", "read:user"},
	})).Token
	return r
}

func (r *repository) commit(owner string, options sdk.FileOptions) string {
	file := sdk.CreateFileOptions{FileOptions: options, Content: base64.StdEncoding.EncodeToString([]byte("news"))}
	return reply(r.as(owner).CreateFile(owner, r.name, rand.Text(), file)).Commit.SHA
}

func (r *repository) Address() (address, token string) {
	return "http://" + r.address + "/dev/" + r.name, r.token
}

// Open opens a pull request. The first one with Fork comes from a real fork, and later ones from an AGit push.
func (r *repository) Open(request change.Change) change.Change {
	owner, options := "dev", sdk.CreatePullRequestOption{Title: request.Title, Head: request.Branch, Base: "main"}
	if request.Fork {
		if r.forks++; r.forks > 1 {
			return r.openByPush(request)
		}
		owner, options.Head = "stranger", "stranger:"+request.Branch
		reply(r.as(owner).CreateFork("dev", r.name, sdk.CreateForkOption{}))
	}
	if request.Draft {
		options.Title = "WIP: " + options.Title
	}
	for _, label := range request.Labels {
		options.Labels = append(options.Labels, reply(r.as("dev").CreateLabel("dev", r.name, sdk.CreateLabelOption{Name: label, Color: "#ffffff"})).ID)
	}
	request.Commit = r.commit(owner, sdk.FileOptions{BranchName: "main", NewBranchName: request.Branch})
	request.Number = reply(r.as(owner).CreatePullRequest("dev", r.name, options)).Index
	return request
}

func (r *repository) openByPush(request change.Change) change.Change {
	clone := GinkgoT().TempDir()
	git(clone, "clone", "http://stranger:"+password+"@"+r.address+"/dev/"+r.name, ".")
	git(clone, "commit", "--allow-empty", "--message", request.Title)
	git(clone, "push", "origin", "HEAD:refs/for/main/"+request.Branch)
	request.Number = reply(r.as("dev").ListRepoPullRequests("dev", r.name, sdk.ListPullRequestsOptions{}))[0].Index
	Expect(reply(r.as("dev").GetPullRequest("dev", r.name, request.Number)).Head.Sha).To(Equal(git(clone, "rev-parse", "HEAD")))
	return request
}

func (r *repository) Push(number int64) string {
	return r.commit("dev", sdk.FileOptions{BranchName: reply(r.as("dev").GetPullRequest("dev", r.name, number)).Head.Ref})
}

func (r *repository) Commit(number int64, files fstest.MapFS) string {
	return r.commitTo(reply(r.as("dev").GetPullRequest("dev", r.name, number)).Head.Ref, files)
}

// commitTo uses Git, since Gitea's API can write neither a link nor an executable file.
func (r *repository) commitTo(branch string, files fstest.MapFS) string {
	clone := GinkgoT().TempDir()
	git(clone, "clone", "--branch", branch, "http://dev:"+password+"@"+r.address+"/dev/"+r.name, ".")
	for name, file := range files {
		target := filepath.Join(clone, name)
		Expect(os.MkdirAll(filepath.Dir(target), 0o755)).To(Succeed())
		Expect(os.RemoveAll(target)).To(Succeed())
		if file.Mode.Type() == os.ModeSymlink {
			Expect(os.Symlink(string(file.Data), target)).To(Succeed())
		} else {
			Expect(os.WriteFile(target, file.Data, file.Mode|0o644)).To(Succeed())
		}
	}
	git(clone, "add", "--all", "--force")
	git(clone, "commit", "--message", "Change files")
	git(clone, "push", "origin", "HEAD")
	return git(clone, "rev-parse", "HEAD")
}

func (r *repository) Shut(number int64) {
	reply(r.as("dev").EditPullRequest("dev", r.name, number, sdk.EditPullRequestOption{State: new(sdk.StateClosed)}))
}

func (r *repository) Interject(number int64, body string) {
	reply(r.as("stranger").CreateIssueComment("dev", r.name, number, sdk.CreateIssueCommentOption{Body: body}))
}

func (r *repository) Status(commit string) change.Status {
	for _, s := range reply(r.as("dev").GetCombinedStatus("dev", r.name, commit)).Statuses {
		return change.Status{Commit: commit, Name: s.Context, State: change.State(s.State), Description: s.Description, URL: s.TargetURL}
	}
	return change.Status{}
}

func (r *repository) comments() (bodies []string) {
	for _, comment := range reply(r.as("dev").ListRepoIssueComments("dev", r.name, sdk.ListIssueCommentOptions{})) {
		bodies = append(bodies, comment.Body)
	}
	return bodies
}

var _ = Describe("The contract on Gitea", func() {
	forgetest.Contract(forgetest.Provider{API: gitea.API, New: gitea.New}, func() forgetest.Stage { return sharedGitea.newRepository() })
})
