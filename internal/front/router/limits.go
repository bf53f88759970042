package router

import (
	"cmp"
	"errors"
	"net/http"
	"sync/atomic"
	"time"
)

// Limits bound what one router holds. A zero field has its default. docs/urls.md gives the reasons.
type Limits struct {
	// Wait is the longest that a request is held for a pod, and FirstByte that a pod may take to begin its answer.
	Wait, FirstByte time.Duration
	// Held, Requests and Bytes are the most of each in all, and those that end in Each the most for one app.
	Held, HeldEach, Requests, RequestsEach, Bytes, BytesEach int64
	// Connections must be well above Requests, so that one which serves none can always make room.
	Connections int
	// SpareBytes is for the unfinished headers, and the like, of the connections that serve no request.
	SpareBytes int64
}

// DefaultLimits fit in a pod of 512 MiB. They keep the wait below the 60 s after which many clients and load balancers give up.
// The routes in config/routes allow for Wait and FirstByte together.
var DefaultLimits = Limits{
	Wait: 50 * time.Second, FirstByte: 5 * time.Minute, Held: 2048, HeldEach: 512, Requests: 3072, RequestsEach: 1024,
	Bytes: 96 << 20, BytesEach: 48 << 20, Connections: 5120, SpareBytes: 32 << 20,
}

func (l Limits) orDefault() Limits {
	d := DefaultLimits
	return Limits{
		Wait: cmp.Or(l.Wait, d.Wait), FirstByte: cmp.Or(l.FirstByte, d.FirstByte), Held: cmp.Or(l.Held, d.Held), HeldEach: cmp.Or(l.HeldEach, d.HeldEach),
		Requests: cmp.Or(l.Requests, d.Requests), RequestsEach: cmp.Or(l.RequestsEach, d.RequestsEach), Bytes: cmp.Or(l.Bytes, d.Bytes),
		BytesEach: cmp.Or(l.BytesEach, d.BytesEach), Connections: cmp.Or(l.Connections, d.Connections), SpareBytes: cmp.Or(l.SpareBytes, d.SpareBytes),
	}
}

const (
	// headerBytes bounds the header of a request, and of an answer.
	headerBytes = 64 << 10
	// lineBytes is what one line of a header takes in memory, beside its text.
	lineBytes = 200
	// windowBytes is the most of an HTTP/2 stream that waits in the router, in each direction.
	windowBytes = 64 << 10
	// http2Bytes is what an HTTP/2 connection may take beside its streams, with a header that is still coming.
	http2Bytes = 192 << 10
	// mostRefusing bounds the refusals that wait for a client to read them.
	mostRefusing = 256

	limitOfMemory = "memory for headers and bodies"
)

// quota is a limit in all, and one for each app.
type quota struct {
	used      atomic.Int64
	all, each int64
}

// take keeps the last quarter for apps that use little, so that even several floods at once leave them served.
func (q *quota) take(own *atomic.Int64, amount int64) bool {
	used, usedByApp := q.used.Add(amount), own.Add(amount)
	if usedByApp <= q.each && (used <= q.all-q.all/4 || used <= q.all && usedByApp <= max(q.each/32, 1)) {
		return true
	}
	q.give(own, amount)
	return false
}

func (q *quota) give(own *atomic.Int64, amount int64) {
	q.used.Add(-amount)
	own.Add(-amount)
}

// weigh is what a request keeps in memory beyond what every request does.
func weigh(request *http.Request) int64 {
	size := int64(len(request.RequestURI)+lineBytes*len(request.Trailer)) + weighHeader(request.Header)
	if request.ProtoMajor == 2 && request.ContentLength != 0 {
		size += 2 * windowBytes
	}
	return size
}

func weighHeader(header http.Header) (size int64) {
	for name, values := range header {
		for _, value := range values {
			size += int64(len(name) + len(value) + lineBytes)
		}
	}
	return size
}

var (
	errNoRoom          = errors.New("no memory is left for the request")
	errNoRoomForAnswer = errors.New("no memory is left for the answer's header")
)

// charge takes more bytes for a visit that is being forwarded, until its end.
func (r *Router) charge(v *visit, more int64) bool {
	taken := r.bytes.take(&v.site.bytes, more)
	if taken {
		v.charged += more
	}
	return taken
}

// withinLimits serves a request as part of an app's load, or refuses it.
func (r *Router) withinLimits(w http.ResponseWriter, request *http.Request, host string, own *load, serve func(*place, *http.Request)) {
	weight, c := weigh(request), connectionOf(request)
	for limit := r.reserve(own, weight, c); limit != ""; limit = r.reserve(own, weight, c) {
		if !own.places.makeRoom() {
			r.refuse(w, request, limit)
			return
		}
	}
	p, request := newPlace(w, request, host)
	own.places.add(p)
	defer func() {
		p.cancel(nil)
		r.release(own, weight, c)
		if own.places.remove(p) {
			requests.WithLabelValues(outcomeOverloaded).Inc()
			panic(http.ErrAbortHandler)
		}
	}()
	serve(p, request)
}

// reserve takes all that a request needs, or else nothing, and then names the limit that is in the way.
func (r *Router) reserve(own *load, weight int64, c *connection) (limit string) {
	if !r.requests.take(&own.requests, 1) {
		return "requests in progress"
	}
	if !r.bytes.take(&own.bytes, weight) {
		r.requests.give(&own.requests, 1)
		return limitOfMemory
	}
	if c != nil && !c.enter(r.bytes, own) {
		r.release(own, weight, nil)
		return "memory for HTTP/2 connections"
	}
	return ""
}

func (r *Router) release(own *load, weight int64, c *connection) {
	if c != nil {
		c.leave()
	}
	r.bytes.give(&own.bytes, weight)
	r.requests.give(&own.requests, 1)
}

func (r *Router) refuse(w http.ResponseWriter, request *http.Request, limit string) {
	defer r.refusing.Add(-1)
	if r.refusing.Add(1) > mostRefusing {
		requests.WithLabelValues(outcomeOverloaded).Inc()
		panic(http.ErrAbortHandler)
	}
	overloaded(limit).write(w, request)
	_ = http.NewResponseController(w).Flush()
}
