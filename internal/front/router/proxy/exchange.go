package proxy

import (
	"container/list"
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"
)

// Trust is how far the handler vouches for a request's sender.
type Trust int32

const (
	// Untrusted is where every request starts. At a limit it is ended if its client has stalled,
	// and it shares a connection to a backend only if it is a plain GET.
	Untrusted Trust = iota
	// Anonymous is Untrusted, for a request that was let in with no credentials. See Account.CancelAnonymous.
	Anonymous
	// Expendable is Anonymous, and at a limit it is ended even if its client has not stalled.
	Expendable
	// Trusted is never ended to make room, and always shares connections.
	Trusted
)

// ErrClientLeft means that the client has disconnected, or that its request was ended to make room.
var ErrClientLeft = errors.New("the client has left")

// longAgo is a deadline that interrupts a blocked read or write.
var longAgo = time.Unix(1, 0)

// Exchange is one request and its answer. It wraps the ResponseWriter and the request's body,
// so that it knows when the request is waiting for its client.
type Exchange struct {
	http.ResponseWriter
	// Request is what Forward sends. A handler may replace it with a copy that has the same context and body.
	Request *http.Request

	proxy   *Proxy
	account *Account
	// received is the request as the server passed it in.
	received *http.Request
	cancel   context.CancelCauseFunc
	trust    atomic.Int32
	// writingSince is when the write in progress began, in Unix nanoseconds, or zero.
	writingSince atomic.Int64
	// extraBytes is the memory that was charged after the request began.
	extraBytes atomic.Int64
	// upload is nil for a request with no body.
	upload *upload
	held   bool
	// windowCharged is true once the account has paid for buffering an answer that comes over HTTP/2.
	windowCharged bool
	attempt       attempt

	// The account's mutex guards these. displacementDone is nil unless the request is being ended to make room.
	entry            *list.Element
	displacementDone chan struct{}
}

type exchangeKey struct{}

func exchangeOf(request *http.Request) *Exchange {
	x, _ := request.Context().Value(exchangeKey{}).(*Exchange)
	return x
}

func (p *Proxy) newExchange(w http.ResponseWriter, request *http.Request, account *Account) *Exchange {
	ctx, cancel := context.WithCancelCause(request.Context())
	x := &Exchange{ResponseWriter: w, proxy: p, account: account, received: request, cancel: cancel, windowCharged: hasHTTP2Body(request)}
	x.Request = request.WithContext(context.WithValue(ctx, exchangeKey{}, x))
	if request.Body != http.NoBody {
		x.upload = &upload{exchange: x, began: time.Now(), trailer: request.Trailer.Clone()}
		x.Request.Body, x.Request.Trailer = x.upload, x.upload.trailer
	}
	return x
}

// finish releases what the exchange has taken since it began.
func (x *Exchange) finish() {
	x.Cancel(nil)
	x.endHold()
	if x.upload != nil {
		x.upload.stopBuffering()
	}
	if extra := x.extraBytes.Load(); extra != 0 {
		x.proxy.bytes.release(&x.account.bytes, extra)
	}
}

// interrupt cancels the request, and makes every read from its client and every write to it fail.
func (x *Exchange) interrupt() {
	x.Cancel(nil)
	control := http.NewResponseController(x.ResponseWriter)
	_, _ = control.SetWriteDeadline(longAgo), control.SetReadDeadline(longAgo)
}

// Trust returns what SetTrust has set.
func (x *Exchange) Trust() Trust { return Trust(x.trust.Load()) }

// SetTrust records how far the handler vouches for the sender.
func (x *Exchange) SetTrust(trust Trust) { x.trust.Store(int32(trust)) }

// Cancel ends the request's context, which cuts off a stream too. Any goroutine may call it.
func (x *Exchange) Cancel(cause error) { x.cancel(cause) }

// Err is nil while the request's context is live. Afterwards it is the cause that was given to Cancel, or else ErrClientLeft.
func (x *Exchange) Err() error {
	cause := context.Cause(x.Request.Context())
	if errors.Is(cause, context.Canceled) {
		return ErrClientLeft
	}
	return cause
}

// Hold counts the request as held until it is forwarded or ends, and reports false if the limits have no room for that.
// The handler does the waiting itself. If the client leaves meanwhile, the request's context ends.
func (x *Exchange) Hold() bool {
	if x.held {
		return true
	}
	if x.held = x.proxy.held.take(&x.account.held, 1); !x.held {
		return false
	}
	x.proxy.config.Metrics.HeldRequests.Inc()
	if x.hasHTTP1Body() {
		x.upload.startBuffering()
	}
	return true
}

func (x *Exchange) endHold() {
	if x.held {
		x.held = false
		x.proxy.held.release(&x.account.held, 1)
		x.proxy.config.Metrics.HeldRequests.Dec()
	}
}

func (x *Exchange) hasHTTP1Body() bool { return x.upload != nil && x.received.ProtoMajor == 1 }

// charge takes more memory from the account until the exchange ends, if the limits allow that.
func (x *Exchange) charge(size int64) bool {
	taken := x.proxy.bytes.take(&x.account.bytes, size)
	if taken {
		x.extraBytes.Add(size)
	}
	return taken
}

// clientHasStalled reports whether the request is waiting for its client to send or to read.
// Every write takes a moment, even to a client that reads at once, so a write counts only after writeStall.
func (x *Exchange) clientHasStalled(writeStall time.Duration) bool {
	since := x.writingSince.Load()
	return x.upload != nil && x.upload.reading.Load() || since != 0 && time.Since(time.Unix(0, since)) > writeStall
}

// WriteHeader implements http.ResponseWriter.
func (x *Exchange) WriteHeader(status int) {
	if x.hasHTTP1Body() {
		if status == http.StatusContinue && x.upload.started.Load() {
			return // The server sent its own 100 Continue at the first read.
		}
		if status >= http.StatusOK && !x.upload.hasEnded() {
			x.Header().Set("Connection", "close") // The rest of the body must not be read as the next request.
		}
	}
	x.ResponseWriter.WriteHeader(status)
}

func (x *Exchange) Write(buffer []byte) (int, error) {
	x.writingSince.Store(time.Now().UnixNano())
	defer x.writingSince.Store(0)
	return x.ResponseWriter.Write(buffer)
}

// FlushError is for http.ResponseController.
func (x *Exchange) FlushError() error {
	x.writingSince.Store(time.Now().UnixNano())
	defer x.writingSince.Store(0)
	return http.NewResponseController(x.ResponseWriter).Flush()
}

// Unwrap is for http.ResponseController.
func (x *Exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

// shortAnswerTimeout is how long a client has to read an answer that the handler wrote itself, and to send the rest of its body.
const shortAnswerTimeout = 10 * time.Second

// PrepareShortAnswer comes before an answer that the handler writes itself. It keeps
// a client, even a trusted one, from holding on to the request by sending or reading slowly.
func PrepareShortAnswer(w http.ResponseWriter, request *http.Request) {
	control, deadline := http.NewResponseController(w), time.Now().Add(shortAnswerTimeout)
	_ = control.SetWriteDeadline(deadline)
	if request.ContentLength != 0 && request.ProtoMajor == 1 {
		_ = control.SetReadDeadline(deadline)
		w.Header().Set("Connection", "close")
	}
}
