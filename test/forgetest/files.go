package forgetest

import (
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// These servers make a Git object's ID from its commit and its path. A commit's ID stands for its root folder.
func objectID(commit, name string) string { return commit + hex.EncodeToString([]byte(name)) }

func splitID(id string) (commit, name string) {
	const digits = 40
	decoded, _ := hex.DecodeString(id[min(len(id), digits):])
	return id[:min(len(id), digits)], path.Clean(string(decoded))
}

func (s *State) tree(commit, folder string) (entries []forge.Entry, found bool) {
	files, known := s.Trees[commit]
	known = known || slices.ContainsFunc(s.Requests, func(r change.Change) bool { return r.Commit == commit })
	listed, err := files.ReadDir(folder)
	for _, one := range listed {
		name := path.Join(folder, one.Name())
		entry := forge.Entry{Name: one.Name(), ID: objectID(commit, name), Mode: "040000"}
		if file := files[name]; !one.IsDir() {
			entry.Mode, entry.Size = "100644", int64(len(file.Data))
			if file.Mode.Type() == fs.ModeSymlink {
				entry.Mode = "120000"
			} else if file.Mode&0o100 != 0 {
				entry.Mode = "100755"
			}
		}
		entries = append(entries, entry)
	}
	return entries, known && err == nil
}

func (s *State) answerBlob(w http.ResponseWriter, request *http.Request, _ written) {
	commit, name := splitID(request.PathValue("id"))
	if file := s.Trees[commit][name]; file != nil {
		s.Charged++
		_, _ = w.Write(file.Data)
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
		entries, found := state.tree(splitID(request.PathValue("id")))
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
		}
		tree := struct {
			SHA     string  `json:"sha"`
			Entries []entry `json:"tree"`
		}{SHA: request.PathValue("id")}
		for _, e := range entries {
			tree.Entries = append(tree.Entries, entry{e.Name, e.ID, e.Mode, e.Size})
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
		entries, found := state.tree(request.URL.Query().Get("ref"), path.Clean(request.URL.Query().Get("path")))
		if !found {
			refuse(w, http.StatusNotFound)
			return
		}
		answerPage(state, w, request, entries, func(e forge.Entry) (map[string]string, bool) {
			return map[string]string{"id": e.ID, "name": e.Name, "mode": e.Mode}, true
		})
	})
	handle("GET "+project+"/repository/blobs/{id}/raw", state.answerBlob)
}
