package forgetest

import (
	"net/http"
	"slices"
	"time"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Deployment has its latest state, in the forge's own word. Only GitHub's has a URL.
type Deployment struct {
	ID                              int64
	Environment, Commit, State, URL string
}

// Environment is one of GitLab's.
type Environment struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	State string `json:"state"`
	URL   string `json:"external_url"`
}

// Deployed lists what the forge shows as running.
func (s *Server) Deployed() (active []change.Deployment) {
	state := s.Snapshot()
	for _, environment := range state.Environments {
		for _, d := range state.newestDeployments(environment.Name) {
			if d.State == "success" && environment.State == "available" {
				active = append(active, change.Deployment{Environment: d.Environment, Commit: d.Commit, URL: environment.URL})
				break
			}
		}
	}
	for _, d := range state.Deployments {
		if d.State != "inactive" && len(state.Environments) == 0 {
			active = append(active, change.Deployment{Environment: d.Environment, Commit: d.Commit, URL: d.URL})
		}
	}
	return active
}

func (s *State) newestDeployments(environment string) []Deployment {
	found := slices.DeleteFunc(slices.Clone(s.Deployments), func(d Deployment) bool { return d.Environment != environment })
	slices.Reverse(found)
	return found
}

func (s *State) deploy(environment, commit, state string) Deployment {
	s.Deployments = append(s.Deployments, Deployment{ID: int64(len(s.Deployments) + 1), Environment: environment, Commit: commit, State: state})
	return s.Deployments[len(s.Deployments)-1]
}

func githubDeployments(state *State, handle router, repository string) {
	view := func(d Deployment) (github.Deployment, bool) {
		return github.Deployment{ID: &d.ID, SHA: &d.Commit}, true
	}
	handle("GET "+repository+"/deployments", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.newestDeployments(request.URL.Query().Get("environment")), view)
	})
	handle("POST "+repository+"/deployments", func(w http.ResponseWriter, request *http.Request, body written) {
		switch {
		case body.AutoMerge == nil || *body.AutoMerge:
			answer(state, w, request, http.StatusAccepted, map[string]string{"message": "Auto-merged main into the branch."})
		case body.RequiredContexts == nil:
			refuse(w, http.StatusConflict)
		case !body.Transient:
			refuse(w, http.StatusUnprocessableEntity) // GitHub would take it, and keep the environment for good.
		default:
			created, _ := view(state.deploy(body.Environment, body.Ref, ""))
			answer(state, w, request, http.StatusCreated, created)
		}
	})
	handle("GET "+repository+"/deployments/{id}/statuses", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.Deployments, func(d Deployment) (github.DeploymentStatus, bool) {
			return github.DeploymentStatus{State: &d.State, EnvironmentURL: &d.URL}, d.ID == number(request.PathValue("id")) && d.State != ""
		})
	})
	handle("POST "+repository+"/deployments/{id}/statuses", func(w http.ResponseWriter, request *http.Request, body written) {
		d := &state.Deployments[number(request.PathValue("id"))-1]
		d.State, d.URL = body.State, body.EnvironmentURL
		answer(state, w, request, http.StatusCreated, github.DeploymentStatus{State: &d.State})
	})
}

func gitlabDeployments(state *State, handle router, project string) {
	type deployment struct {
		ID     int64  `json:"id"`
		SHA    string `json:"sha"`
		Status string `json:"status"`
	}
	environmentOf := func(request *http.Request) *Environment {
		return &state.Environments[slices.IndexFunc(state.Environments, func(e Environment) bool { return e.ID == number(request.PathValue("id")) })]
	}
	handle("GET "+project+"/environments", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.Environments, func(e Environment) (Environment, bool) { return e, e.Name == request.URL.Query().Get("name") })
	})
	handle("POST "+project+"/environments", func(w http.ResponseWriter, request *http.Request, body written) {
		created := Environment{ID: time.Now().UnixMicro(), Name: body.Name, State: "available", URL: body.ExternalURL}
		state.Environments = append(state.Environments, created)
		answer(state, w, request, http.StatusCreated, created)
	})
	handle("PUT "+project+"/environments/{id}", func(w http.ResponseWriter, request *http.Request, body written) {
		environment := environmentOf(request)
		environment.URL = body.ExternalURL
		answer(state, w, request, http.StatusOK, environment)
	})
	handle("POST "+project+"/environments/{id}/stop", func(w http.ResponseWriter, request *http.Request, _ written) {
		environment := environmentOf(request)
		environment.State = "stopped"
		answer(state, w, request, http.StatusOK, environment)
	})
	handle("DELETE "+project+"/environments/{id}", func(w http.ResponseWriter, request *http.Request, _ written) {
		deleted := *environmentOf(request)
		if deleted.State != "stopped" {
			refuse(w, http.StatusForbidden)
			return
		}
		state.Environments = slices.DeleteFunc(state.Environments, func(e Environment) bool { return e == deleted })
		for i, d := range state.Deployments {
			if d.Environment == deleted.Name {
				state.Deployments[i] = Deployment{ID: d.ID, State: "inactive"}
			}
		}
		w.WriteHeader(http.StatusNoContent)
	})
	handle("GET "+project+"/deployments", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.newestDeployments(request.URL.Query().Get("environment")), func(d Deployment) (deployment, bool) {
			return deployment{d.ID, d.Commit, d.State}, true
		})
	})
	handle("POST "+project+"/deployments", func(w http.ResponseWriter, request *http.Request, body written) {
		if body.Ref == "" {
			refuse(w, http.StatusBadRequest)
			return
		}
		d := state.deploy(body.Environment, body.SHA, body.Status)
		answer(state, w, request, http.StatusCreated, deployment{d.ID, d.Commit, d.State})
	})
	handle("PUT "+project+"/deployments/{id}", func(w http.ResponseWriter, request *http.Request, body written) {
		d := &state.Deployments[number(request.PathValue("id"))-1]
		d.State = body.Status
		state.Environments[slices.IndexFunc(state.Environments, func(e Environment) bool { return e.Name == d.Environment })].State = "available"
		answer(state, w, request, http.StatusOK, deployment{d.ID, d.Commit, d.State})
	})
}
