package forgetest

import (
	"net/http"
	"strings"
	"time"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/model/change"
)

// GitHub starts a GitHub Enterprise Server with the repository acme/shop, and installation 2 of an App.
func GitHub() *Server {
	return newServer("acme/shop", func(s *Server, mux *http.ServeMux) {
		const repository = "/api/v3/repos/acme/shop"
		logins := map[int64]string{ourUser: "previews[bot]", stranger: "stranger"}
		handle := dialect[*github.PullRequest, *github.IssueComment]{
			requests: repository + "/pulls", comments: repository + "/issues/{number}/comments", comment: "PATCH " + repository + "/issues/comments/{id}",
			status: repository + "/statuses/{commit}", open: "open", request: githubRequest,
			note: func(c Comment) *github.IssueComment {
				return &github.IssueComment{ID: &c.ID, Body: &c.Body, User: &github.User{Login: new(logins[c.User])}}
			},
			setStatus: appendStatus,
			authorised: func(request *http.Request) bool {
				_, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
				return token == Token && request.UserAgent() != ""
			},
		}.route(&s.state, mux)
		handle("GET /api/v3/user", func(w http.ResponseWriter, request *http.Request, _ written) {
			answer(&s.state, w, request, http.StatusOK, github.User{Login: new(logins[ourUser])})
		})
		handle("GET "+repository+"/commits/{commit}/status", func(w http.ResponseWriter, request *http.Request, _ written) {
			var combined github.CombinedStatus
			for _, last := range cutPage(&s.state, w, request, s.state.NewestStatuses(request.PathValue("commit"))) {
				combined.Statuses = append(combined.Statuses, &github.RepoStatus{Context: &last.Name, State: new(string(last.State)), Description: &last.Description, TargetURL: &last.URL})
			}
			answer(&s.state, w, request, http.StatusOK, combined)
		})
		githubBranches(s, handle, repository)
		githubFiles(&s.state, handle, repository)
		githubDeployments(&s.state, handle, repository)
		asApp := func(pattern string, handler http.HandlerFunc) {
			mux.HandleFunc(pattern, func(w http.ResponseWriter, request *http.Request) {
				if signed, bearer := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer "); bearer && strings.Count(signed, ".") == 2 {
					handler(w, request)
				} else {
					refuse(w, http.StatusUnauthorized)
				}
			})
		}
		asApp("GET /api/v3/app", func(w http.ResponseWriter, request *http.Request) {
			answer(&s.state, w, request, http.StatusOK, github.App{Slug: new("previews")})
		})
		asApp("POST /api/v3/app/installations/2/access_tokens", func(w http.ResponseWriter, request *http.Request) {
			answer(&s.state, w, request, http.StatusCreated, github.InstallationToken{Token: new(Token), ExpiresAt: &github.Timestamp{Time: time.Now().Add(time.Hour)}})
		})
	})
}

func githubRequest(state *State, r change.Change) *github.PullRequest {
	pull := &github.PullRequest{
		Number: new(int(r.Number)), State: new("closed"), Title: &r.Title, HTMLURL: &r.URL, Draft: &r.Draft, User: &github.User{Login: &r.Author},
		UpdatedAt: &github.Timestamp{Time: r.Updated}, ChangedFiles: new(int(number(state.Counted))), MergeCommitSHA: new(strings.Repeat("f", 40)),
		Head: &github.PullRequestBranch{Ref: &r.Branch, SHA: &r.Commit, Repo: &github.Repository{ID: new(state.RepositoryID)}},
		Base: &github.PullRequestBranch{Ref: &r.BaseBranch, Repo: &github.Repository{ID: new(state.RepositoryID)}},
	}
	if r.Open {
		pull.State = new("open")
	}
	if r.Fork { // Every other fork has been deleted.
		pull.Head.Repo = []*github.Repository{nil, {ID: new(state.RepositoryID + 1)}}[r.Number%2]
	}
	for _, label := range r.Labels {
		pull.Labels = append(pull.Labels, &github.Label{Name: &label})
	}
	return pull
}
