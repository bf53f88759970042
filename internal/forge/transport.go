package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
)

const (
	defaultTimeout = 20 * time.Second
	largestReply   = 16 << 20
	// replyMemory is how long an unused reply is kept for conditional requests.
	replyMemory = 2 * time.Hour
)

// Transport lies beneath every client library, so that all forges get the same care: one origin,
// a time-out, a cap on size, conditional requests, and failures as *Error.
type Transport struct {
	// Timeout bounds one request with its reply.
	Timeout time.Duration
	// OnRemaining, if set, hears how much of the rate limit is left.
	OnRemaining func(int64)

	api     *url.URL
	clock   clock.PassiveClock
	replies *utilcache.Expiring
}

type reply struct {
	header http.Header
	body   []byte
}

// NewTransport makes a Transport that talks to the scheme and host of api, and to nothing else.
func NewTransport(api *url.URL, now clock.PassiveClock) *Transport {
	return &Transport{Timeout: defaultTimeout, api: api, clock: now, replies: utilcache.NewExpiring()}
}

// Client sends through the given RoundTripper, which is a Transport or wraps one.
func Client(through http.RoundTripper) *http.Client {
	return &http.Client{Transport: through, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		// Go follows a moved POST with a GET, which would succeed and write nothing.
		if next.Method != via[0].Method || len(via) > 3 {
			return &Error{Kind: NotFound, Detail: "it says that the repository has moved"}
		}
		return nil
	}}
}

// RoundTrip implements http.RoundTripper.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if origin(request.URL) != origin(t.api) {
		return nil, &Error{Kind: NotFound, Detail: "it redirects to another host or scheme, where the token may not go"}
	}
	ctx, cancel := context.WithTimeout(request.Context(), t.Timeout)
	defer cancel()
	request = request.Clone(ctx)
	request.Header.Set("User-Agent", "preview-operator")
	key := request.Method + " " + request.URL.String()
	entry, _ := t.replies.Get(key)
	kept, conditional := entry.(reply)
	if conditional {
		request.Header.Set("If-None-Match", kept.header.Get("ETag"))
	}
	response, body, err := exchange(request)
	if err != nil {
		return nil, err
	}
	if remaining, told := number(response.Header, "X-RateLimit-Remaining", "RateLimit-Remaining"); told && t.OnRemaining != nil {
		t.OnRemaining(remaining)
	}
	switch code := response.StatusCode; {
	case code == http.StatusNotModified && conditional:
		// The page is the same, but there may now be one after it.
		header := kept.header.Clone()
		maps.Copy(header, response.Header)
		response.StatusCode, response.Header, body = http.StatusOK, header, kept.body
	case code >= http.StatusBadRequest:
		return nil, refusal(response, body, t.clock.Now())
	case code < http.StatusMultipleChoices && !structured(body):
		return nil, ErrMalformed
	}
	if request.Method == http.MethodGet && response.StatusCode == http.StatusOK && response.Header.Get("ETag") != "" {
		t.replies.Set(key, reply{response.Header.Clone(), body}, replyMemory)
	}
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return response, nil
}

func exchange(request *http.Request) (*http.Response, []byte, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, nil, unreachable(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, largestReply+1))
	switch {
	case err != nil:
		return nil, nil, unreachable(cmp.Or(request.Context().Err(), err))
	case len(body) > largestReply:
		return nil, nil, &Error{Kind: Unavailable, Detail: "the reply is larger than 16 MiB"}
	}
	return response, body, nil
}

// structured admits an object, or a list of them. Null would decode as an empty list, and as an item it crashes a client library.
func structured(body []byte) bool {
	var items []*struct{}
	if json.Unmarshal(body, &items) == nil {
		return items != nil && !slices.Contains(items, nil)
	}
	return json.Unmarshal(body, &struct{}{}) == nil
}
