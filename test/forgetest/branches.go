package forgetest

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing/fstest"
)

// PushBranch implements Stage.
func (s *Server) PushBranch(name string) string { return s.CommitToBranch(name, nil) }

// CommitToBranch is PushBranch with files.
func (s *Server) CommitToBranch(name string, files fstest.MapFS) string {
	commit := NewCommit()
	s.Do(func(state *State) {
		parent, exists := state.Branches[name]
		if !exists {
			parent = state.Branches[defaultBranch]
		}
		tree := fstest.MapFS{}
		maps.Copy(tree, state.Trees[parent])
		maps.Copy(tree, files)
		state.Trees[commit], state.Parents[commit], state.Branches[name] = tree, parent, commit
	})
	return commit
}

// DeleteBranch implements Stage.
func (s *Server) DeleteBranch(name string) {
	s.Do(func(state *State) { delete(state.Branches, name) })
}

const defaultBranch = "main"

// history lists a commit and its ancestors, or nothing for a commit that the repository lacks.
func (s *State) history(commit string) (commits []string) {
	for parent, known := s.Parents[commit]; known; parent, known = s.Parents[commit] {
		commits, commit = append(commits, commit), parent
	}
	return commits
}

// beyond lists the commits in one history that are not in another, and reports whether the repository has both.
func (s *State) beyond(commit, head string) (commits []string, known bool) {
	all, others := s.history(commit), s.history(head)
	known = len(all) > 0 && len(others) > 0
	return slices.DeleteFunc(all, func(one string) bool { return slices.Contains(others, one) }), known
}

func (s *State) branchesFrom(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Branches)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

type commitID struct {
	ID  string `json:"id,omitempty"`
	SHA string `json:"sha,omitempty"`
}

type branchReply struct {
	Name   string   `json:"name"`
	Commit commitID `json:"commit"`
}

type refReply struct {
	Ref    string   `json:"ref"`
	Object commitID `json:"object"`
}

func (s *State) branch(name string) branchReply {
	return branchReply{name, commitID{ID: s.Branches[name]}}
}

func (s *State) ref(name string) refReply {
	return refReply{"refs/heads/" + name, commitID{SHA: s.Branches[name]}}
}

func (s *State) refsFrom(prefix string) []refReply {
	refs := []refReply{}
	for _, name := range s.branchesFrom(prefix) {
		refs = append(refs, s.ref(name))
	}
	return refs
}

// routeBranch adds the routes for the repository itself and for one branch, whose pattern has {name}.
func routeBranch[Reply any](s *Server, handle router, repository, pattern string, view func(name string) Reply) {
	handle("GET "+repository, func(w http.ResponseWriter, request *http.Request, _ written) {
		answer(&s.state, w, request, http.StatusOK, struct {
			ID            int64  `json:"id"`
			DefaultBranch string `json:"default_branch"`
			HTMLURL       string `json:"html_url"`
			WebURL        string `json:"web_url"`
		}{s.state.RepositoryID, defaultBranch, s.Repository, s.Repository})
	})
	handle("GET "+repository+pattern, func(w http.ResponseWriter, request *http.Request, _ written) {
		if name := request.PathValue("name"); s.state.Branches[name] == "" {
			refuse(w, http.StatusNotFound)
		} else {
			answer(&s.state, w, request, http.StatusOK, view(name))
		}
	})
}

func githubBranches(s *Server, handle router, repository string) {
	state := &s.state
	routeBranch(s, handle, repository, "/git/ref/heads/{name...}", state.ref)
	handle("GET "+repository+"/git/matching-refs/heads/{prefix...}", func(w http.ResponseWriter, request *http.Request, _ written) {
		answer(state, w, request, http.StatusOK, state.refsFrom(request.PathValue("prefix")))
	})
	handle("GET "+repository+"/compare/{pair}", func(w http.ResponseWriter, request *http.Request, _ written) {
		base, head, _ := strings.Cut(request.PathValue("pair"), "...")
		if ahead, known := state.beyond(head, base); known {
			answer(state, w, request, http.StatusOK, map[string]int{"ahead_by": len(ahead)})
		} else {
			refuse(w, http.StatusNotFound)
		}
	})
}

func gitlabBranches(s *Server, handle router, project string) {
	state := &s.state
	routeBranch(s, handle, project, "/repository/branches/{name}", state.branch)
	handle("GET "+project+"/repository/branches", func(w http.ResponseWriter, request *http.Request, _ written) {
		names := state.branchesFrom(strings.TrimPrefix(request.URL.Query().Get("search"), "^"))
		answerPage(state, w, request, names, func(name string) (branchReply, bool) { return state.branch(name), true })
	})
	handle("GET "+project+"/repository/merge_base", func(w http.ResponseWriter, request *http.Request, _ written) {
		refs := append(request.URL.Query()["refs[]"], "", "")
		if ahead, known := state.beyond(refs[0], refs[1]); known {
			answer(state, w, request, http.StatusOK, commitID{ID: state.history(refs[0])[len(ahead)]})
		} else {
			refuse(w, http.StatusBadRequest)
		}
	})
}

func giteaBranches(s *Server, handle router, repository string) {
	state := &s.state
	routeBranch(s, handle, repository, "/branches/{name...}", state.branch)
	handle("GET "+repository+"/git/refs/{ref...}", func(w http.ResponseWriter, request *http.Request, _ written) {
		if refs := state.refsFrom(strings.TrimPrefix(strings.TrimPrefix(request.PathValue("ref"), "heads"), "/")); len(refs) > 0 {
			answer(state, w, request, http.StatusOK, refs)
		} else {
			refuse(w, http.StatusNotFound)
		}
	})
	handle("GET "+repository+"/commits", func(w http.ResponseWriter, request *http.Request, _ written) {
		if ahead, known := state.beyond(request.URL.Query().Get("sha"), request.URL.Query().Get("not")); known {
			answerPage(state, w, request, ahead, func(commit string) (commitID, bool) { return commitID{SHA: commit}, true })
		} else {
			refuse(w, http.StatusNotFound)
		}
	})
}
