package forgetest

import (
	"encoding/base64"
	"net/http"

	"code.gitea.io/sdk/gitea"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Gitea starts one with the repository acme/shop, for the specs that have no cluster. The e2e suite holds the real one to the same Contract.
func Gitea() *Server {
	return newServer("acme/shop", func(s *Server, mux *http.ServeMux) {
		const repository = "/api/v1/repos/acme/shop"
		state := &s.state
		handle := dialect[*gitea.PullRequest, *gitea.Comment]{
			requests: repository + "/pulls", comments: repository + "/issues/{number}/comments", comment: "PATCH " + repository + "/issues/comments/{id}",
			status: repository + "/statuses/{commit}", open: "open", request: giteaRequest, setStatus: appendStatus,
			note: func(c Comment) *gitea.Comment {
				return &gitea.Comment{ID: c.ID, Body: c.Body, Poster: &gitea.User{ID: c.User}}
			},
			authorised: func(request *http.Request) bool { return request.Header.Get("Authorization") == "token "+Token },
		}.route(state, mux)
		handle("GET /api/v1/user", func(w http.ResponseWriter, request *http.Request, _ written) {
			answer(state, w, request, http.StatusOK, gitea.User{ID: ourUser})
		})
		handle("GET "+repository+"/commits/{commit}/statuses", func(w http.ResponseWriter, request *http.Request, _ written) {
			var id int64
			answerPage(state, w, request, state.Statuses, func(past change.Status) (gitea.Status, bool) {
				id++
				return gitea.Status{ID: id, Context: past.Name, State: gitea.StatusState(past.State), Description: past.Description, TargetURL: past.URL},
					past.Commit == request.PathValue("commit")
			})
		})
		giteaBranches(s, handle, repository)
		giteaFiles(state, handle, repository)
	})
}

func giteaRequest(state *State, r change.Change) *gitea.PullRequest {
	pull := &gitea.PullRequest{
		Index: r.Number, State: gitea.StateClosed, Title: r.Title, HTMLURL: r.URL, Draft: r.Draft, Poster: &gitea.User{UserName: r.Author}, Updated: &r.Updated,
		Head: &gitea.PRBranchInfo{Name: r.Branch, Ref: r.Branch, Sha: r.Commit, RepoID: state.RepositoryID, Repository: &gitea.Repository{}},
		Base: &gitea.PRBranchInfo{Ref: r.BaseBranch, RepoID: state.RepositoryID},
	}
	if r.Open {
		pull.State = gitea.StateOpen
	}
	if r.Fork {
		pull.Head.RepoID++
	}
	for _, label := range r.Labels {
		pull.Labels = append(pull.Labels, &gitea.Label{Name: label})
	}
	return pull
}

func giteaFiles(state *State, handle router, repository string) {
	handle("GET "+repository+"/pulls/{number}/files", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.Changed[number(request.PathValue("number"))], func(name string) (gitea.ChangedFile, bool) {
			return gitea.ChangedFile{Filename: name}, true
		})
	})
	handle("GET "+repository+"/git/trees/{id}", func(w http.ResponseWriter, request *http.Request, _ written) {
		entries, found := state.tree(request.PathValue("id"), ".", request.URL.Query().Has("recursive"))
		if !found {
			refuse(w, http.StatusBadRequest)
			return
		}
		size, page := 10*state.PageCap, max(int(number(request.URL.Query().Get("page"))), 1)
		tree := gitea.GitTreeResponse{SHA: request.PathValue("id"), Page: page, TotalCount: len(entries), Truncated: page*size < len(entries)}
		for _, e := range entries[min((page-1)*size, len(entries)):min(page*size, len(entries))] {
			tree.Entries = append(tree.Entries, gitea.GitEntry{Path: e.Name, SHA: e.ID, Mode: e.Mode, Size: e.Size})
		}
		answer(state, w, request, http.StatusOK, tree)
	})
	handle("GET "+repository+"/git/blobs/{id}", func(w http.ResponseWriter, request *http.Request, _ written) {
		id := request.PathValue("id")
		if content, found := state.objects.blobs[id]; found {
			answer(state, w, request, http.StatusOK, gitea.GitBlobResponse{SHA: id, Size: int64(len(content)), Content: base64.StdEncoding.EncodeToString(content)})
		} else {
			refuse(w, http.StatusBadRequest)
		}
	})
}
