package forgetest

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"neuralops.ca/preview-operator/internal/model/change"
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

// mergeRequest replaces the client's type, since the client's types write labels and nulls as no server does.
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
	ChangesCount string     `json:"changes_count"`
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
		handle("GET "+project+"/repository/commits/{commit}/statuses", func(w http.ResponseWriter, request *http.Request, _ written) {
			var all []gitlabCommitStatus
			for _, p := range s.state.Pipelines {
				for _, name := range slices.Sorted(maps.Keys(p.newest)) {
					status := s.state.Statuses[p.newest[name]]
					all = append(all, gitlabCommitStatus{p.newest[name] + 1, p.ID, p.Commit, p.Ref, name, gitlabStates[status.State], status.Description, status.URL})
				}
			}
			answerPage(&s.state, w, request, all, func(status gitlabCommitStatus) (gitlabCommitStatus, bool) {
				return status, status.SHA == request.PathValue("commit")
			})
		})
		gitlabBranches(s, handle, project)
		gitlabFiles(&s.state, handle, project)
		gitlabDeployments(&s.state, handle, project)
		handle("GET /api/v4/user", func(w http.ResponseWriter, request *http.Request, _ written) {
			answer(&s.state, w, request, http.StatusOK, gitlabUser{ID: ourUser})
		})
	})
}

// Pipeline is one of GitLab's, with the last status that it got from outside.
type Pipeline struct {
	ID          int64
	Commit, Ref string
	Status      change.Status

	// newest holds the index in State.Statuses of its newest status of each name.
	newest map[string]int
}

// StartPipeline adds a pipeline, as a push or a click would.
func (s *State) StartPipeline(commit, ref string) *Pipeline {
	s.Pipelines = append(s.Pipelines, Pipeline{ID: int64(len(s.Pipelines) + 1), Commit: commit, Ref: ref, newest: map[string]int{}})
	return &s.Pipelines[len(s.Pipelines)-1]
}

type gitlabCommitStatus struct {
	ID          int    `json:"id"`
	PipelineID  int64  `json:"pipeline_id"`
	SHA         string `json:"sha"`
	Ref         string `json:"ref"`
	Name        string `json:"name"`
	Status      string `json:"status"`
	Description string `json:"description"`
	TargetURL   string `json:"target_url"`
}

var gitlabStates = map[change.State]string{change.Pending: "pending", change.Success: "success", change.Failure: "failed", change.Canceled: "canceled"}

// gitlabStatus accepts only GitLab's names for the states, joins the newest pipeline that fits or makes one, and refuses to go from pending to pending.
func gitlabStatus(state *State, status change.Status, pipelineID int64) bool {
	word, ref := string(status.State), status.Branch
	status.State, status.Branch = "", ""
	for ours, theirs := range gitlabStates {
		if theirs == word {
			status.State = ours
		}
	}
	var joined *Pipeline
	for i, p := range state.Pipelines {
		if p.Commit == status.Commit && (ref == "" || ref == p.Ref) && (pipelineID == 0 || pipelineID == p.ID) {
			joined = &state.Pipelines[i]
		}
	}
	if joined == nil {
		joined = state.StartPipeline(status.Commit, ref)
	}
	if i, has := joined.newest[status.Name]; status.State == "" || has && status.State == change.Pending && state.Statuses[i].State == change.Pending {
		return false
	}
	state.Statuses = append(state.Statuses, status)
	joined.Status, joined.newest[status.Name] = status, len(state.Statuses)-1
	return true
}

func gitlabRequest(state *State, r change.Change) mergeRequest {
	merge := mergeRequest{
		ID: r.Number + 9000, IID: r.Number, State: "merged", Title: r.Title, WebURL: r.URL, SHA: r.Commit, SourceBranch: r.Branch, TargetBranch: r.BaseBranch,
		Source: new(state.RepositoryID), Target: state.RepositoryID, ChangesCount: state.Counted,
		Draft: r.Draft, Labels: r.Labels, Author: gitlabUser{Username: r.Author}, UpdatedAt: r.Updated,
	}
	if r.Open {
		merge.State = "opened"
	}
	if r.Fork { // Every other fork has been deleted.
		merge.Source = []*int64{nil, new(state.RepositoryID + 1)}[r.Number%2]
	}
	return merge
}
