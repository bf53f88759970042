package forgetest

import (
	"net/http"
	"time"

	"neuralops.ca/preview-operator/internal/forge"
)

type gitlabUser struct {
	ID       int64  `json:"id"`
	Username string `json:"username"`
}

type gitlabNote struct {
	ID     int64      `json:"id"`
	Body   string     `json:"body"`
	Author gitlabUser `json:"author"`
}

// mergeRequest is our own, since the client's types write labels and nulls as no server does.
type mergeRequest struct {
	ID           int64      `json:"id"`
	IID          int64      `json:"iid"`
	State        string     `json:"state"`
	Title        string     `json:"title"`
	WebURL       string     `json:"web_url"`
	SHA          string     `json:"sha"`
	SourceBranch string     `json:"source_branch"`
	TargetBranch string     `json:"target_branch"`
	Source       *int64     `json:"source_project_id"`
	Target       int64      `json:"target_project_id"`
	Draft        bool       `json:"draft"`
	Labels       []string   `json:"labels"`
	Author       gitlabUser `json:"author"`
	UpdatedAt    time.Time  `json:"updated_at"`
}

// GitLab starts a self-managed GitLab with the project acme/web/shop.
func GitLab() *Server {
	return newServer("acme/web/shop", func(s *Server, mux *http.ServeMux) {
		const project = "/api/v4/projects/acme%2Fweb%2Fshop"
		const notes = project + "/merge_requests/{number}/notes"
		handle := dialect[mergeRequest, gitlabNote]{
			requests: project + "/merge_requests", comments: notes, comment: "PUT " + notes + "/{id}", status: project + "/statuses/{commit}",
			open: "opened", request: gitlabRequest, setStatus: gitlabStatus,
			note:       func(c Comment) gitlabNote { return gitlabNote{c.ID, c.Body, gitlabUser{ID: c.User}} },
			authorised: func(request *http.Request) bool { return request.Header.Get("Private-Token") == Token },
		}.route(&s.state, mux)
		handle("GET /api/v4/user", func(w http.ResponseWriter, request *http.Request, _ written) {
			answer(&s.state, w, request, http.StatusOK, gitlabUser{ID: ourUser})
		})
	})
}

// gitlabStatus knows GitLab's words alone, and refuses to go from pending to pending.
func gitlabStatus(state *State, status forge.Status) bool {
	status.State = map[forge.State]forge.State{"pending": forge.Pending, "success": forge.Success, "failed": forge.Failure}[status.State]
	if status.State == "" || status.State == forge.Pending && state.status(status.Commit).State == forge.Pending {
		return false
	}
	state.Statuses = append(state.Statuses, status)
	return true
}

func gitlabRequest(r forge.PullRequest) mergeRequest {
	merge := mergeRequest{
		ID: r.Number + 9000, IID: r.Number, State: "merged", Title: r.Title, WebURL: r.URL, SHA: r.Commit, SourceBranch: r.Branch, TargetBranch: r.BaseBranch,
		Source: new(int64(1)), Target: 1, Draft: r.Draft, Labels: r.Labels, Author: gitlabUser{Username: r.Author}, UpdatedAt: r.Updated,
	}
	if r.Open {
		merge.State = "opened"
	}
	if r.Fork { // Every other fork has been deleted.
		merge.Source = []*int64{nil, new(int64(2))}[r.Number%2]
	}
	return merge
}
