package forgetest

import (
	"net/http"
	"path"
	"strings"

	"github.com/google/go-github/v88/github"
)

func (s *State) answerBlob(w http.ResponseWriter, request *http.Request, _ written) {
	if content, found := s.objects.blobs[request.PathValue("id")]; found {
		s.Charged++
		_, _ = w.Write(content)
	} else {
		refuse(w, http.StatusNotFound)
	}
}

func githubFiles(state *State, handle router, repository string) {
	handle("GET "+repository+"/pulls/{number}/files", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.Changed[number(request.PathValue("number"))], func(name string) (github.CommitFile, bool) {
			return github.CommitFile{Filename: &name}, true
		})
	})
	handle("GET "+repository+"/git/trees/{id}", func(w http.ResponseWriter, request *http.Request, _ written) {
		deep := request.URL.Query().Has("recursive")
		entries, found := state.tree(request.PathValue("id"), ".", deep)
		if !found {
			refuse(w, http.StatusNotFound)
			return
		}
		// The client's own type leaves the size out when it is written.
		type entry struct {
			Path string `json:"path"`
			SHA  string `json:"sha"`
			Mode string `json:"mode"`
			Size int64  `json:"size"`
			URL  string `json:"url"`
		}
		tree := struct {
			SHA       string  `json:"sha"`
			Entries   []entry `json:"tree"`
			Truncated bool    `json:"truncated"`
		}{SHA: request.PathValue("id"), Truncated: deep && len(entries) > 1000*state.PageCap}
		if tree.Truncated {
			entries = entries[:1000*state.PageCap]
		}
		for _, e := range entries {
			tree.Entries = append(tree.Entries, entry{e.Name, e.ID, e.Mode, e.Size, "https://" + request.Host + repository + "/git/blobs/" + e.ID})
		}
		answer(state, w, request, http.StatusOK, tree)
	})
	handle("GET "+repository+"/git/blobs/{id}", func(w http.ResponseWriter, request *http.Request, body written) {
		if strings.Contains(request.Header.Get("Accept"), "raw") {
			state.answerBlob(w, request, body)
		} else {
			refuse(w, http.StatusNotAcceptable)
		}
	})
}

func gitlabFiles(state *State, handle router, project string) {
	handle("GET "+project+"/merge_requests/{number}/diffs", func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.Changed[number(request.PathValue("number"))], func(name string) (map[string]string, bool) {
			return map[string]string{"old_path": name, "new_path": name}, true
		})
	})
	handle("GET "+project+"/repository/tree", func(w http.ResponseWriter, request *http.Request, _ written) {
		query := request.URL.Query()
		entries, found := state.tree(query.Get("ref"), path.Clean(query.Get("path")), query.Get("recursive") == "true")
		if !found {
			refuse(w, http.StatusNotFound)
			return
		}
		nodes := []map[string]string{}
		for _, e := range cutPage(state, w, request, entries) {
			nodes = append(nodes, map[string]string{"id": e.ID, "name": path.Base(e.Name), "path": path.Join(query.Get("path"), e.Name), "mode": e.Mode})
		}
		answer(state, w, request, http.StatusOK, nodes)
	})
	handle("GET "+project+"/repository/blobs/{id}/raw", state.answerBlob)
}
