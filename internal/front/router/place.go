package router

import (
	"container/list"
	"context"
	"io"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// writePatience passes before a write counts as stalled. Any write takes a moment, even to a client that reads at once.
	writePatience = time.Second
	// displacePatience is how long a new request waits for the one that it has displaced to end.
	displacePatience = time.Second
)

// What has let a request in.
const (
	// byNothingYet is also the admission of a share's guest, whom whileShared watches.
	byNothingYet int32 = iota
	byPublicAccess
	byPublicPath
	bySignIn
)

// place is one request's part of its app's limits. It stands in for the request's ResponseWriter, and wraps its body,
// to know when the request is waiting for its client. At a limit, a new request takes the place of a stranger's that is.
type place struct {
	http.ResponseWriter
	host    string
	address *url.URL
	cancel  context.CancelCauseFunc

	admission atomic.Int32
	reading   atomic.Bool
	// writingSince is when the write in progress began, in Unix nanoseconds, or zero.
	writingSince atomic.Int64

	// The mutex of its places guards the rest. freed is nil unless the request has been displaced, and closes when it has ended.
	entry *list.Element
	freed chan struct{}
}

// newPlace also returns the request to serve, which the place can cancel.
func newPlace(w http.ResponseWriter, request *http.Request, host string) (*place, *http.Request) {
	ctx, cancel := context.WithCancelCause(request.Context())
	p, request := &place{ResponseWriter: w, host: host, address: request.URL, cancel: cancel}, request.WithContext(ctx)
	if request.Body != http.NoBody {
		request.Body = watchedBody{request.Body, p}
	}
	return p, request
}

func (p *place) Unwrap() http.ResponseWriter { return p.ResponseWriter }

func (p *place) Write(buffer []byte) (int, error) {
	p.writingSince.Store(time.Now().UnixNano())
	defer p.writingSince.Store(0)
	return p.ResponseWriter.Write(buffer)
}

func (p *place) FlushError() error {
	p.writingSince.Store(time.Now().UnixNano())
	defer p.writingSince.Store(0)
	return http.NewResponseController(p.ResponseWriter).Flush()
}

type watchedBody struct {
	io.ReadCloser
	place *place
}

func (b watchedBody) Read(buffer []byte) (int, error) {
	b.place.reading.Store(true)
	defer b.place.reading.Store(false)
	return b.ReadCloser.Read(buffer)
}

func (p *place) isStalledStranger() bool {
	since := p.writingSince.Load()
	return p.admission.Load() != bySignIn && (p.reading.Load() || since != 0 && time.Since(time.Unix(0, since)) > writePatience)
}

func (p *place) isAtPublicPath() bool { return p.admission.Load() == byPublicPath }

// places holds an app's requests in progress, the oldest first.
type places struct {
	mutex sync.Mutex
	list  list.List
}

func (all *places) add(p *place) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	p.entry = all.list.PushBack(p)
}

// remove reports whether the request was displaced.
func (all *places) remove(p *place) (displaced bool) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.list.Remove(p.entry); p.freed != nil {
		close(p.freed)
	}
	return p.freed != nil
}

// makeRoom ends the oldest request of a stranger who has stalled. Failing that, it ends the oldest at a public path,
// since strangers must not fill a Private app. It reports whether a place has come free.
func (all *places) makeRoom() bool {
	freed := all.displace((*place).isStalledStranger)
	if freed == nil {
		freed = all.displace((*place).isAtPublicPath)
	}
	if freed == nil {
		return false
	}
	select {
	case <-freed:
		return true
	case <-time.After(displacePatience):
		return false
	}
}

// displace holds the mutex throughout, which keeps the request's handler from returning while its ResponseWriter is used.
func (all *places) displace(mayEnd func(*place) bool) (freed <-chan struct{}) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for entry := all.list.Front(); entry != nil; entry = entry.Next() {
		if p, _ := entry.Value.(*place); p.freed == nil && mayEnd(p) {
			p.freed = make(chan struct{})
			p.cancel(nil)
			control, past := http.NewResponseController(p.ResponseWriter), time.Unix(1, 0)
			_, _ = control.SetWriteDeadline(past), control.SetReadDeadline(past)
			return p.freed
		}
	}
	return nil
}

// endNoLongerOpen cuts off the requests, streams included, that were let in without sign-in at an address that needs it now.
func (all *places) endNoLongerOpen(byHost map[string]*site) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for entry := all.list.Front(); entry != nil; entry = entry.Next() {
		p, _ := entry.Value.(*place)
		if by, latest := p.admission.Load(), byHost[p.host]; (by == byPublicAccess || by == byPublicPath) && (latest == nil || !latest.isOpen(p.address)) {
			p.cancel(errGone)
		}
	}
}
