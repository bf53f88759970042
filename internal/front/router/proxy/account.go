package proxy

import (
	"container/list"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// displaceTimeout is how long a new request waits for the one that it has displaced to end.
	displaceTimeout = time.Second
	// maxRefusals bounds the refusals that are waiting for their clients to read them.
	maxRefusals = 256
)

// Account is one tenant's use of the limits. The zero value is ready to use.
type Account struct {
	requests, held, bytes atomic.Int64

	mutex sync.Mutex
	// exchanges holds the requests in progress, the oldest first.
	exchanges list.List
}

// Handle charges a request to an account, and passes it to serve. At a limit it first tries to make
// room by ending another request of that account. If it cannot, it refuses the new one.
func (p *Proxy) Handle(w http.ResponseWriter, request *http.Request, account *Account, serve func(*Exchange)) {
	size, c := requestBytes(request), connectionOf(request)
	for limit := p.reserve(account, size, c); limit != ""; limit = p.reserve(account, size, c) {
		if !account.makeRoom(p.config.Limits.WriteStall) {
			p.refuse(w, request, limit)
			return
		}
	}
	x := p.newExchange(w, request, account)
	account.add(x)
	defer func() {
		x.finish()
		p.release(account, size, c)
		if displaced := account.remove(x); displaced {
			x.interrupt() // finish may have given the client time to send the rest of a held body, which the server would wait for.
			p.abort()
		}
	}()
	serve(x)
}

// reserve takes everything that a request needs, or takes nothing and names the limit that is in the way.
func (p *Proxy) reserve(account *Account, size int64, c *connection) (limit string) {
	if !p.requests.take(&account.requests, 1) {
		return limitOfRequests
	}
	if !p.bytes.take(&account.bytes, size) {
		p.requests.release(&account.requests, 1)
		return LimitOfMemory
	}
	if c != nil && !c.beginRequest(&p.bytes, account) {
		p.release(account, size, nil)
		return limitOfHTTP2Memory
	}
	return ""
}

func (p *Proxy) release(account *Account, size int64, c *connection) {
	if c != nil {
		c.endRequest()
	}
	p.bytes.release(&account.bytes, size)
	p.requests.release(&account.requests, 1)
}

func (p *Proxy) refuse(w http.ResponseWriter, request *http.Request, limit string) {
	defer p.refusals.Add(-1)
	if p.refusals.Add(1) > maxRefusals {
		p.abort()
	}
	p.config.Refuse(w, request, limit)
	_ = http.NewResponseController(w).Flush()
}

// abort makes the server close the connection, or reset the stream, with no answer.
func (p *Proxy) abort() {
	p.config.Metrics.AbortedRequests.Inc()
	panic(http.ErrAbortHandler)
}

func (a *Account) add(x *Exchange) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	x.entry = a.exchanges.PushBack(x)
}

func (a *Account) remove(x *Exchange) (displaced bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.exchanges.Remove(x.entry); x.displacementDone != nil {
		close(x.displacementDone)
	}
	return x.displacementDone != nil
}

// makeRoom ends the oldest untrusted request whose client has stalled, or else the oldest
// expendable request. It reports whether that request has released what it held.
func (a *Account) makeRoom(writeStall time.Duration) bool {
	done := a.displace(func(x *Exchange) bool { return x.Trust() != Trusted && x.clientHasStalled(writeStall) })
	if done == nil {
		done = a.displace(func(x *Exchange) bool { return x.Trust() == Expendable })
	}
	if done == nil {
		return false
	}
	select {
	case <-done:
		return true
	case <-time.After(displaceTimeout):
		return false
	}
}

// displace ends the oldest request that matches, and returns nil if none does. It holds the mutex
// throughout, which keeps that request's handler from returning while its ResponseWriter is in use here.
func (a *Account) displace(matches func(*Exchange) bool) (done <-chan struct{}) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for entry := a.exchanges.Front(); entry != nil; entry = entry.Next() {
		if x, _ := entry.Value.(*Exchange); x.displacementDone == nil && matches(x) {
			x.displacementDone = make(chan struct{})
			x.interrupt()
			return x.displacementDone
		}
	}
	return nil
}

// CancelAnonymous cancels each Anonymous or Expendable request whose host and URL match, streams included.
func (a *Account) CancelAnonymous(cause error, matches func(host string, address *url.URL) bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for entry := a.exchanges.Front(); entry != nil; entry = entry.Next() {
		x, _ := entry.Value.(*Exchange)
		if trust := x.Trust(); (trust == Anonymous || trust == Expendable) && matches(x.received.Host, x.received.URL) {
			x.Cancel(cause)
		}
	}
}
