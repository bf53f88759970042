package forgetest

import (
	"net/http"

	"code.gitea.io/sdk/gitea"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Gitea starts a Gitea with the repository acme/shop. It has requests, comments and commit statuses, and no files.
// It lets the manager's specs report to all three forges; the contract is checked against a real Gitea.
func Gitea() *Server {
	return newServer("acme/shop", func(s *Server, mux *http.ServeMux) {
		const repository = "/api/v1/repos/acme/shop"
		handle := dialect[*gitea.PullRequest, *gitea.Comment]{
			requests: repository + "/pulls", comments: repository + "/issues/{number}/comments", comment: "PATCH " + repository + "/issues/comments/{id}",
			status: repository + "/statuses/{commit}", open: "open", request: giteaRequest, setStatus: appendStatus,
			note: func(c Comment) *gitea.Comment {
				return &gitea.Comment{ID: c.ID, Body: c.Body, Poster: &gitea.User{ID: c.User}}
			},
			authorised: func(request *http.Request) bool { return request.Header.Get("Authorization") == "token "+Token },
		}.route(&s.state, mux)
		handle("GET /api/v1/user", func(w http.ResponseWriter, request *http.Request, _ written) {
			answer(&s.state, w, request, http.StatusOK, gitea.User{ID: ourUser})
		})
		handle("GET "+repository+"/commits/{commit}/statuses", func(w http.ResponseWriter, request *http.Request, _ written) {
			var id int64
			answerPage(&s.state, w, request, s.state.Statuses, func(status change.Status) (gitea.Status, bool) {
				id++
				return gitea.Status{ID: id, Context: status.Name, State: gitea.StatusState(status.State), Description: status.Description, TargetURL: status.URL},
					status.Commit == request.PathValue("commit")
			})
		})
	})
}

func giteaRequest(state *State, r change.Change) *gitea.PullRequest {
	repository := &gitea.Repository{ID: state.RepositoryID}
	pull := &gitea.PullRequest{
		Index: r.Number, State: gitea.StateClosed, Title: r.Title, HTMLURL: r.URL, Poster: &gitea.User{UserName: r.Author}, Updated: &r.Updated,
		Head: &gitea.PRBranchInfo{Name: r.Branch, Ref: r.Branch, Sha: r.Commit, RepoID: repository.ID, Repository: repository},
		Base: &gitea.PRBranchInfo{Name: r.BaseBranch, Ref: r.BaseBranch, RepoID: repository.ID, Repository: repository},
	}
	if r.Open {
		pull.State = gitea.StateOpen
	}
	return pull
}
