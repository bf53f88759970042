package proxy

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"sync/atomic"
	"time"
)

// disconnectDelay is how long after the end of an HTTP/1.1 body the server may take to notice that the client has disconnected.
const disconnectDelay = 100 * time.Millisecond

// upload is the body of an Exchange's request.
type upload struct {
	exchange *Exchange
	began    time.Time
	// trailer is the copy that a backend gets. The server fills in the original on whichever
	// goroutine reads the end of the body, which may be while the request's header is being sent.
	trailer http.Header
	// started is true from the first read from the client, and reading is true during each.
	started, reading atomic.Bool
	// endedAt is when the end was read from the client, in Unix nanoseconds, or zero.
	endedAt atomic.Int64
	// buffer is nil unless the request has been held.
	buffer *heldBuffer
	// clientMayHaveLeft is true for a request that waited before it was forwarded.
	clientMayHaveLeft bool
}

// Close does nothing, so that the body can be offered to another backend after a failed dial.
func (u *upload) Close() error { return nil }

// Read returns what was buffered, and then reads from the client. If the client may have left, Read withholds
// the end of the body until that is known, so that no backend acts on a request that was abandoned.
func (u *upload) Read(p []byte) (n int, err error) {
	if u.buffer != nil {
		n, err = u.buffer.read(p)
	}
	if n == 0 && err == nil {
		n, err = u.readFromClient(p)
	}
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	if u.clientMayHaveLeft && !u.clientIsStillThere() {
		return 0, ErrClientLeft
	}
	if u.trailer != nil {
		maps.Copy(u.trailer, u.exchange.received.Trailer)
	}
	return n, err
}

func (u *upload) readFromClient(p []byte) (int, error) {
	u.started.Store(true)
	u.reading.Store(true)
	defer u.reading.Store(false)
	n, err := u.exchange.received.Body.Read(p)
	if errors.Is(err, io.EOF) {
		u.endedAt.CompareAndSwap(0, time.Now().UnixNano())
	}
	return n, err
}

func (u *upload) hasEnded() bool { return u.endedAt.Load() != 0 }

func (u *upload) clientIsStillThere() bool {
	ctx := u.exchange.received.Context()
	select {
	case <-ctx.Done():
	case <-time.After(disconnectDelay - time.Since(time.Unix(0, u.endedAt.Load()))):
	}
	return ctx.Err() == nil
}

// startBuffering begins to read the body in the background. Go notices that an HTTP/1.1 client has disconnected
// only once the body has been read, so a held request would otherwise keep its place after its client had left.
func (u *upload) startBuffering() {
	if u.buffer != nil {
		return
	}
	x, delay := u.exchange, time.Duration(0)
	if x.received.Header["Expect"] != nil {
		// The first read tells the client to send. A backend that comes soon may still refuse the body before that.
		delay = x.proxy.config.Limits.Continue
	}
	u.buffer = newHeldBuffer()
	go u.buffer.fill(delay, u.readFromClient, func(size int64) bool {
		// Half of each limit is left for the headers of other requests.
		return x.proxy.bytes.isBelowHalf(&x.account.bytes) && x.charge(size)
	})
}

// stopBuffering returns once the background reader has ended, since a body must not be read after its handler returns.
func (u *upload) stopBuffering() {
	if u.buffer == nil {
		return
	}
	u.buffer.stopFilling()
	if !u.hasEnded() {
		// Only a deadline interrupts a read, and that spoils the connection. It is closing anyway: see Exchange.WriteHeader.
		control := http.NewResponseController(u.exchange.ResponseWriter)
		_ = control.SetReadDeadline(longAgo)
		// The server then discards the rest of the body, so that closing does not reset the connection before the answer is read.
		defer control.SetReadDeadline(time.Now().Add(shortAnswerTimeout)) //nolint:errcheck // The connection may be closed already.
	}
	u.buffer.awaitFilled()
}
