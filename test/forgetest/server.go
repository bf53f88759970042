// Package forgetest holds a local GitHub, GitLab and Gitea, and the contract that every forge must meet.
package forgetest

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// Token is the one that the servers accept.
const Token = "s3cret-t0ken"

const (
	ourUser, stranger = 7, 8
	hourlyLimit       = 5000
)

// Server is a forge with one repository.
type Server struct {
	*httptest.Server
	// Repository is that repository's web address.
	Repository string

	mutex sync.Mutex
	state State
}

// State is all that a Server holds. Change it with Server.Do.
type State struct {
	Requests []change.Change
	Comments []Comment
	Statuses []change.Status
	// Branches holds the head of each branch but the requests' own, and Parents the parent of each commit.
	Branches, Parents map[string]string
	// Trees holds the files of each commit, and Changed those that each request touches.
	Trees   map[string]fstest.MapFS
	Changed map[int64][]string
	// Counted, where it is set, is how many changed files each request claims, in GitLab's form: 7, or 7+ for a diff that was cut.
	Counted string
	// RepositoryID is the repository's number, and Name the last part of its path, which is shop at first.
	RepositoryID int64
	Name         string
	// Deployments are oldest first.
	Deployments []Deployment
	// Environments and Pipelines are GitLab's.
	Environments []Environment
	Pipelines    []Pipeline
	// PageCap is the largest page, whatever is asked for. A tree has ten times as many entries on a page at Gitea, and a thousand times as many in all at GitHub.
	PageCap  int
	ReadOnly bool
	// Intercept, if set, sees each request first, and reports whether it has answered.
	Intercept func(http.ResponseWriter, *http.Request) bool
	// Received counts all requests, Charged those that use up the hourly limit, and Writes those that changed something.
	Received, Charged, Writes int

	objects objects
}

// Comment is a comment by us or by a stranger.
type Comment struct {
	forge.Comment
	Number, User int64
}

func newServer(path string, routes func(*Server, *http.ServeMux)) *Server {
	s, mux := &Server{state: State{PageCap: 100, RepositoryID: 1, Name: "shop", Trees: map[string]fstest.MapFS{}, Changed: map[int64][]string{}}}, http.NewServeMux()
	root := NewCommit()
	s.state.Branches, s.state.Parents = map[string]string{defaultBranch: root}, map[string]string{root: ""}
	routes(s, mux)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		var intercept func(http.ResponseWriter, *http.Request) bool
		s.Do(func(state *State) { state.Received, intercept = state.Received+1, state.Intercept })
		if intercept == nil || !intercept(w, request) {
			s.Do(func(state *State) { state.serveByName(mux, w, request) })
		}
	}))
	s.Repository = s.URL + "/" + path
	return s
}

// serveByName has the routes, which know the repository as shop, answer under its present name. The old name only redirects.
func (s *State) serveByName(routes http.Handler, w http.ResponseWriter, request *http.Request) {
	if s.Name != "shop" && strings.Contains(request.URL.Path, "/shop/") {
		http.Redirect(w, request, strings.Replace(request.RequestURI, "shop/", s.Name+"/", 1), http.StatusMovedPermanently)
		return
	}
	request.URL.Path = strings.Replace(request.URL.Path, "/"+s.Name+"/", "/shop/", 1)
	request.URL.RawPath = strings.Replace(request.URL.RawPath, "%2F"+s.Name+"/", "%2Fshop/", 1)
	routes.ServeHTTP(w, request)
}

// Do runs a function while no request is being answered.
func (s *Server) Do(use func(*State)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	use(&s.state)
}

// Snapshot copies the state.
func (s *Server) Snapshot() (copied State) {
	s.Do(func(state *State) {
		copied = *state
		copied.Branches, copied.Parents = maps.Clone(state.Branches), maps.Clone(state.Parents)
		copied.Requests, copied.Comments, copied.Statuses = slices.Clone(state.Requests), slices.Clone(state.Comments), slices.Clone(state.Statuses)
		copied.Deployments, copied.Environments, copied.Pipelines = slices.Clone(state.Deployments), slices.Clone(state.Environments), slices.Clone(state.Pipelines)
	})
	return copied
}

// NewCommit makes up a commit.
func NewCommit() string {
	sum := sha256.Sum256([]byte(rand.Text()))
	return hex.EncodeToString(sum[:20])
}

// Open implements Stage.
func (s *Server) Open(request change.Change) change.Change {
	s.Do(func(state *State) {
		request.Number, request.Commit, request.Open = int64(len(state.Requests)+1), NewCommit(), true
		request.BaseBranch, request.Author, request.Updated = "main", "dev", time.Now()
		request.URL = fmt.Sprintf("%s/pull/%d", s.Repository, request.Number)
		state.Parents[request.Commit] = state.Branches[defaultBranch]
		state.Requests = append(state.Requests, request)
	})
	return request
}

// Change edits a request.
func (s *Server) Change(number int64, edit func(*change.Change)) {
	s.Do(func(state *State) {
		state.Requests[number-1].Updated = time.Now()
		edit(&state.Requests[number-1])
	})
}

// Push implements Stage.
func (s *Server) Push(number int64) string { return s.Commit(number, nil) }

// Commit implements Stage.
func (s *Server) Commit(number int64, files fstest.MapFS) string {
	commit := NewCommit()
	s.Do(func(state *State) {
		request, tree := &state.Requests[number-1], fstest.MapFS{}
		maps.Copy(tree, state.Trees[request.Commit])
		maps.Copy(tree, files)
		state.Parents[commit] = request.Commit
		state.Trees[commit], request.Commit, request.Updated = tree, commit, time.Now()
		state.Changed[number] = slices.Sorted(maps.Keys(tree))
	})
	return commit
}

// Shut implements Stage.
func (s *Server) Shut(number int64) {
	s.Change(number, func(request *change.Change) { request.Open = false })
}

// Interject implements Stage.
func (s *Server) Interject(number int64, body string) {
	s.Do(func(state *State) { state.comment(number, stranger, body) })
}

// Status implements Stage.
func (s *Server) Status(commit string) (latest change.Status) {
	for _, status := range s.Snapshot().NewestStatuses(commit) {
		latest = status
	}
	return latest
}

// Address implements Stage.
func (s *Server) Address() (repository, token string) { return s.Repository, Token }

// NewestStatuses lists a commit's newest status of each name, the most recent last.
func (s State) NewestStatuses(commit string) (newest []change.Status) {
	for _, status := range s.Statuses {
		if status.Commit == commit {
			newest = append(slices.DeleteFunc(newest, func(old change.Status) bool { return old.Name == status.Name }), status)
		}
	}
	return newest
}

func (s *State) comment(number, user int64, body string) Comment {
	s.Comments = append(s.Comments, Comment{forge.Comment{ID: time.Now().UnixMicro(), Body: body}, number, user})
	return s.Comments[len(s.Comments)-1]
}
