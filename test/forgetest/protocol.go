package forgetest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"neuralops.ca/preview-operator/internal/model/change"
)

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// answer sends JSON with an ETag. As on GitHub, a 304 is free.
func answer[T any](state *State, w http.ResponseWriter, request *http.Request, code int, value T) {
	body, _ := json.Marshal(value)
	tag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(body))
	if w.Header().Set("ETag", tag); request.Header.Get("If-None-Match") == tag {
		code, body = http.StatusNotModified, nil
	} else {
		state.Charged++
	}
	w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(hourlyLimit-state.Charged))
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_, _ = w.Write(body)
}

func refuse(w http.ResponseWriter, code int) {
	w.WriteHeader(code)
	_, _ = io.WriteString(w, `{"message": "`+http.StatusText(code)+`"}`)
}

// answerPage sends the page that was asked for, of the items that view keeps.
func answerPage[Item, View any](state *State, w http.ResponseWriter, request *http.Request, items []Item, view func(Item) (View, bool)) {
	all := []View{}
	for _, item := range items {
		if shown, keep := view(item); keep {
			all = append(all, shown)
		}
	}
	answer(state, w, request, http.StatusOK, cutPage(state, w, request, all))
}

// cutPage returns the page that was asked for, and sets the headers that lead to the next.
func cutPage[Item any](state *State, w http.ResponseWriter, request *http.Request, all []Item) []Item {
	query := request.URL.Query()
	size, page := min(int(number(query.Get("per_page")+query.Get("limit"))), state.PageCap), max(int(number(query.Get("page"))), 1)
	if size == 0 {
		size = 20
	}
	if page*size < len(all) {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("X-Next-Page", query.Get("page"))
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, request.Host, request.URL.EscapedPath(), query.Encode()))
	}
	return all[min((page-1)*size, len(all)):min(page*size, len(all))]
}

// dialect holds one forge's paths and JSON for the routes that GitHub and GitLab have in common.
type dialect[Request, Note any] struct {
	// The patterns, with {number}, {id} and {commit}.
	requests, comments, comment, status string
	open                                string
	request                             func(*State, change.Change) Request
	note                                func(Comment) Note
	setStatus                           func(state *State, status change.Status, pipeline int64) bool
	authorised                          func(*http.Request) bool
}

type written struct {
	Body, State, Context, Name, Description string
	TargetURL                               string `json:"target_url"`

	Ref, SHA, Environment, Status string
	PipelineID                    int64     `json:"pipeline_id"`
	EnvironmentURL                string    `json:"environment_url"`
	ExternalURL                   string    `json:"external_url"`
	AutoMerge                     *bool     `json:"auto_merge"`
	RequiredContexts              *[]string `json:"required_contexts"`
	Transient                     bool      `json:"transient_environment"`
}

func appendStatus(state *State, status change.Status, _ int64) bool {
	state.Statuses = append(state.Statuses, status)
	return true
}

// router adds a route that needs the token.
type router func(pattern string, handler func(http.ResponseWriter, *http.Request, written))

func (d dialect[Request, Note]) route(state *State, mux *http.ServeMux) (handle router) {
	handle = func(pattern string, handler func(http.ResponseWriter, *http.Request, written)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, request *http.Request) {
			var body written
			switch n := number(request.PathValue("number")); {
			case !d.authorised(request):
				refuse(w, http.StatusUnauthorized)
			case n > int64(len(state.Requests)):
				refuse(w, http.StatusNotFound)
			case request.Method == http.MethodGet:
				handler(w, request, body)
			case state.ReadOnly:
				w.Header().Set("X-Accepted-GitHub-Permissions", "statuses=write")
				refuse(w, http.StatusForbidden)
			case request.ContentLength != 0 && json.NewDecoder(request.Body).Decode(&body) != nil || len(body.Description) > 140:
				refuse(w, http.StatusUnprocessableEntity)
			default:
				state.Writes++
				handler(w, request, body)
			}
		})
	}
	handle("GET "+d.requests, func(w http.ResponseWriter, request *http.Request, _ written) {
		newestFirst := slices.Clone(state.Requests)
		slices.Reverse(newestFirst)
		answerPage(state, w, request, newestFirst, func(r change.Change) (Request, bool) {
			return d.request(state, r), r.Open || request.URL.Query().Get("state") != d.open
		})
	})
	handle("GET "+d.requests+"/{number}", func(w http.ResponseWriter, request *http.Request, _ written) {
		answer(state, w, request, http.StatusOK, d.request(state, state.Requests[number(request.PathValue("number"))-1]))
	})
	handle("GET "+d.comments, func(w http.ResponseWriter, request *http.Request, _ written) {
		answerPage(state, w, request, state.Comments, func(c Comment) (Note, bool) { return d.note(c), c.Number == number(request.PathValue("number")) })
	})
	handle("POST "+d.comments, func(w http.ResponseWriter, request *http.Request, body written) {
		answer(state, w, request, http.StatusCreated, d.note(state.comment(number(request.PathValue("number")), ourUser, body.Body)))
	})
	handle(d.comment, func(w http.ResponseWriter, request *http.Request, body written) {
		i := slices.IndexFunc(state.Comments, func(c Comment) bool { return c.ID == number(request.PathValue("id")) })
		if i < 0 {
			refuse(w, http.StatusNotFound)
			return
		}
		state.Comments[i].Body = body.Body
		answer(state, w, request, http.StatusOK, d.note(state.Comments[i]))
	})
	handle("POST "+d.status, func(w http.ResponseWriter, request *http.Request, body written) {
		if !d.setStatus(state, change.Status{
			Commit: request.PathValue("commit"), Name: body.Context + body.Name, State: change.State(body.State), Description: body.Description, URL: body.TargetURL,
			Branch: body.Ref,
		}, body.PipelineID) {
			refuse(w, http.StatusBadRequest)
			return
		}
		answer(state, w, request, http.StatusCreated, map[string]int{"id": len(state.Statuses)})
	})
	return handle
}
