package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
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
	largestListing = 4 << 20
	// largestWholeTree has room for some 80,000 entries.
	largestWholeTree = 24 << 20
	// replyMemory is how long an unused reply is kept for conditional requests.
	replyMemory = 2 * time.Hour
)

// Transport lies beneath every client library, so that all forges get the same care: one origin,
// a time-out, a cap on size, conditional requests, and failures as *Error.
type Transport struct {
	// Timeout bounds one request with its reply.
	Timeout time.Duration
	// OnRemaining, if set, is told how much of the rate limit is left.
	OnRemaining func(int64)

	api     *url.URL
	clock   clock.PassiveClock
	replies *utilcache.Expiring
}

type reply struct {
	header http.Header
	body   []byte
}

// replyOptions says how to treat one reply. It travels in the context, because a client library lies between the caller and the Transport.
type replyOptions struct {
	largest int
	// uncached is for a reply that will not be asked for again, and so is not worth keeping.
	uncached bool
	// raw is for a file's bytes, which need not be JSON, and are cut off one byte past largest.
	raw bool
}

type replyOptionsKey struct{}

func replyOptionsOf(ctx context.Context) replyOptions {
	if given, ok := ctx.Value(replyOptionsKey{}).(replyOptions); ok {
		return given
	}
	return replyOptions{largest: largestReply}
}

// ForListing marks requests for what a branch holds or changes. Its author decides how large the replies are, so they have a lower limit and are not cached.
func ForListing(ctx context.Context) context.Context {
	return context.WithValue(ctx, replyOptionsKey{}, replyOptions{largest: largestListing, uncached: true})
}

// ForWholeTree is ForListing for a tree that comes in one reply, however many entries it has.
func ForWholeTree(ctx context.Context) context.Context {
	return context.WithValue(ctx, replyOptionsKey{}, replyOptions{largest: largestWholeTree, uncached: true})
}

// ForBytes marks requests for a file's bytes.
func ForBytes(ctx context.Context) context.Context {
	return context.WithValue(ctx, replyOptionsKey{}, replyOptions{largest: LargestFile, uncached: true, raw: true})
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
			return ErrMoved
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
	options := replyOptionsOf(ctx)
	response, body, err := exchange(request, options)
	if err != nil {
		return nil, err
	}
	if remaining, told := headerNumber(response.Header, "X-RateLimit-Remaining", "RateLimit-Remaining"); told && t.OnRemaining != nil {
		t.OnRemaining(remaining)
	}
	switch code := response.StatusCode; {
	case code == http.StatusNotModified && conditional:
		// The page is unchanged, but the new headers may say that another page now follows it.
		header := kept.header.Clone()
		maps.Copy(header, response.Header)
		response.StatusCode, response.Header, body = http.StatusOK, header, kept.body
	case code >= http.StatusBadRequest:
		return nil, errorOfReply(response, body, t.clock.Now())
	case code == http.StatusNoContent && request.Method == http.MethodDelete:
	case code < http.StatusMultipleChoices && !options.raw && !isObjectOrList(body):
		return nil, ErrMalformed
	}
	if !options.uncached && request.Method == http.MethodGet && response.StatusCode == http.StatusOK && response.Header.Get("ETag") != "" {
		t.replies.Set(key, reply{response.Header.Clone(), body}, replyMemory)
	}
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return response, nil
}

func exchange(request *http.Request, options replyOptions) (*http.Response, []byte, error) {
	response, err := sharedTransport().RoundTrip(request)
	if err != nil {
		return nil, nil, errorOfConnection(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(options.largest)+1))
	switch {
	case err != nil:
		return nil, nil, errorOfConnection(cmp.Or(request.Context().Err(), err))
	case len(body) > options.largest && !options.raw:
		return nil, nil, tooLarge(fmt.Sprintf("the reply is larger than %d MiB", options.largest>>20))
	}
	return response, body, nil
}

// isObjectOrList reports whether a body is a JSON object, or a list of objects. Null would decode as an empty list, and as an item it crashes a client library.
func isObjectOrList(body []byte) bool {
	var items []*struct{}
	if json.Unmarshal(body, &items) == nil {
		return items != nil && !slices.Contains(items, nil)
	}
	return json.Unmarshal(body, &struct{}{}) == nil
}
