package proxy

import (
	"cmp"
	"net/http"
	"sync/atomic"
	"time"
)

// Limits bound what one Proxy keeps, and how long it waits. A zero field stands for its default.
type Limits struct {
	// Requests bounds the requests in progress, Held those of them that are held, and Bytes their memory.
	// These are totals, and the fields that end in Each are the same limits for one Account.
	Requests, RequestsEach, Held, HeldEach, Bytes, BytesEach int64
	// Connections must be well above Requests, so that there is always an idle connection to close for a new one.
	Connections int
	// IdleBytes bounds the memory of connections that serve no request, such as their unfinished headers.
	IdleBytes int64
	// FirstByte is how long a backend may neither begin its answer nor read more of the request's body.
	FirstByte time.Duration
	// Continue is how long a request with "Expect: 100-continue" waits for a backend's verdict before its body is read anyway.
	Continue time.Duration
	// WriteStall is how long a write to a client must block before that client counts as stalled.
	WriteStall time.Duration
}

// WithDefaults fills in the zero fields. The defaults fit in 512 MiB of memory.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Requests: cmp.Or(l.Requests, 3072), RequestsEach: cmp.Or(l.RequestsEach, 1024),
		Held: cmp.Or(l.Held, 2048), HeldEach: cmp.Or(l.HeldEach, 512),
		Bytes: cmp.Or(l.Bytes, 96<<20), BytesEach: cmp.Or(l.BytesEach, 48<<20),
		Connections: cmp.Or(l.Connections, 5120), IdleBytes: cmp.Or(l.IdleBytes, 32<<20),
		FirstByte: cmp.Or(l.FirstByte, 5*time.Minute), Continue: cmp.Or(l.Continue, time.Second), WriteStall: cmp.Or(l.WriteStall, time.Second),
	}
}

// MaxHeaderBytes bounds the header of a request, and that of an answer.
const MaxHeaderBytes = 64 << 10

// These are estimates of memory, by which requests and connections are charged.
const (
	// headerLineBytes is what one line of a header takes in addition to its text.
	headerLineBytes = 200
	// windowBytes is the most of an HTTP/2 stream that is buffered, in each direction.
	windowBytes = 64 << 10
	// http2ConnectionBytes is what an HTTP/2 connection may take in addition to its streams, an unfinished header included.
	http2ConnectionBytes = 192 << 10
	// freeBytes is what an idle connection, or an answer's header, may take without being charged.
	freeBytes = 8 << 10
)

// The limits in words, for Config.Refuse.
const (
	limitOfRequests    = "requests in progress"
	LimitOfMemory      = "memory for headers and bodies"
	limitOfHTTP2Memory = "memory for HTTP/2 connections"
)

// quota is one resource, with a limit on its total use and a limit for each Account.
type quota struct {
	used              atomic.Int64
	total, perAccount int64
}

// allows reports whether these amounts may be in use. The last quarter of the total is kept for
// accounts that use little, so that they are still served while several others are flooded.
func (q *quota) allows(used, usedByAccount int64) bool {
	if used <= q.total-q.total/4 {
		return usedByAccount <= q.perAccount
	}
	return used <= q.total && usedByAccount <= max(q.perAccount/32, 1)
}

// take adds an amount to the total and to an account's counter, unless that would pass a limit.
func (q *quota) take(usedByAccount *atomic.Int64, amount int64) bool {
	if q.allows(q.used.Add(amount), usedByAccount.Add(amount)) {
		return true
	}
	q.release(usedByAccount, amount)
	return false
}

func (q *quota) release(usedByAccount *atomic.Int64, amount int64) {
	q.used.Add(-amount)
	usedByAccount.Add(-amount)
}

func (q *quota) isBelowHalf(usedByAccount *atomic.Int64) bool {
	return q.used.Load() < q.total/2 && usedByAccount.Load() < q.perAccount/2
}

// requestBytes estimates the memory that a request takes beyond what every request does.
func requestBytes(request *http.Request) int64 {
	size := int64(len(request.RequestURI)+headerLineBytes*len(request.Trailer)) + headerBytes(request.Header)
	if hasHTTP2Body(request) {
		size += 2 * windowBytes
	}
	return size
}

func hasHTTP2Body(request *http.Request) bool {
	return request.ProtoMajor == 2 && request.ContentLength != 0
}

func headerBytes(header http.Header) (size int64) {
	for name, values := range header {
		for _, value := range values {
			size += int64(len(name) + len(value) + headerLineBytes)
		}
	}
	return size
}
