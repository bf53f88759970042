package harness

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Call is one request to the API server.
type Call struct {
	// Verb is an HTTP method, or WATCH.
	Verb string
	// Resource is such as deployments or previewapps/status, and empty outside a namespace.
	// For the sealing key's two objects, which a manager looks at once when it starts, it is their name.
	Resource string
	Code     int
}

// Write reports whether the call asks for a change.
func (c Call) Write() bool { return c.Verb != http.MethodGet && c.Verb != "WATCH" }

// Routine reports whether the call is a watch, discovery, an event, or about the Lease or the sealing key.
func (c Call) Routine() bool {
	return c.Verb == "WATCH" || c.Resource == "" || c.Resource == v1alpha1.SealingKeyName || c.Resource == "leases" || c.Resource == "events" && c.Write()
}

// Fault stands between a client and the API server. It calls send to let the request through.
type Fault func(call Call, send func() (*http.Response, error)) (*http.Response, error)

// Tap records a client's requests, and can interfere with them.
type Tap struct {
	mutex sync.Mutex
	calls []Call
	fault Fault
	// accepts holds, for each resource, the Accept header of each list or watch.
	accepts map[string][]string
}

// Inject replaces the fault. Nil removes it.
func (t *Tap) Inject(fault Fault) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.fault = fault
}

// Mark is a point in the record, for Since.
func (t *Tap) Mark() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.calls)
}

// Since lists the calls after a mark that keep selects.
func (t *Tap) Since(mark int, keep func(Call) bool) []Call {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(t.calls[mark:]), func(call Call) bool { return !keep(call) })
}

// Work lists the calls after a mark that are not routine.
func (t *Tap) Work(mark int) []Call { return t.Since(mark, func(c Call) bool { return !c.Routine() }) }

// Writes lists the writes among those.
func (t *Tap) Writes(mark int) []Call {
	return t.Since(mark, func(c Call) bool { return !c.Routine() && c.Write() })
}

// Streams lists the forms in which a resource has been listed or watched.
func (t *Tap) Streams(resource string) []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.accepts[resource])
}

// Wrap is for rest.Config.Wrap.
func (t *Tap) Wrap(next http.RoundTripper) http.RoundTripper { return tapped{t, next} }

type untappedKey struct{}

// untapped marks a request that the test makes through a tapped client, so that it is neither recorded nor given a fault.
func untapped(ctx context.Context) context.Context {
	return context.WithValue(ctx, untappedKey{}, true)
}

type tapped struct {
	*Tap
	next http.RoundTripper
}

func (t tapped) RoundTrip(request *http.Request) (response *http.Response, err error) {
	if request.Context().Value(untappedKey{}) != nil {
		return t.next.RoundTrip(request)
	}
	call := Call{Verb: request.Method}
	if request.URL.Query().Get("watch") == "true" {
		call.Verb = "WATCH"
	}
	if _, below, ok := strings.Cut(request.URL.Path, "/namespaces/"); ok {
		if parts := strings.Split(below, "/"); len(parts) > 3 {
			call.Resource = parts[1] + "/" + parts[3]
		} else if len(parts) > 1 {
			call.Resource = parts[1]
		}
	}
	if (call.Resource == "secrets" || call.Resource == "configmaps") && isAboutSealingKey(request) {
		call.Resource = v1alpha1.SealingKeyName
	}
	t.mutex.Lock()
	fault, index := t.fault, len(t.calls)
	t.calls = append(t.calls, call)
	if !call.Write() && strings.HasSuffix(request.URL.Path, "/"+call.Resource) {
		if t.accepts == nil {
			t.accepts = map[string][]string{}
		}
		t.accepts[call.Resource] = append(t.accepts[call.Resource], request.Header.Get("Accept"))
	}
	t.mutex.Unlock()
	if fault == nil {
		response, err = t.next.RoundTrip(request)
	} else {
		response, err = fault(call, func() (*http.Response, error) { return t.next.RoundTrip(request) })
	}
	if err == nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.calls[index].Code = response.StatusCode
	}
	return response, err
}

func isAboutSealingKey(request *http.Request) bool {
	if request.Method == http.MethodPost && request.GetBody != nil {
		return bytes.Contains(Must(io.ReadAll(Must(request.GetBody()))), []byte(v1alpha1.SealingKeyName))
	}
	return strings.HasSuffix(request.URL.Path, "/"+v1alpha1.SealingKeyName)
}
