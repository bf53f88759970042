package router

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

const (
	// aheadBytes is the most of a held request's body that is read before there is a pod for it.
	aheadBytes      = 1 << 20
	firstAheadBytes = 4 << 10
	// leavePatience is for the news that a client has left, which comes right behind the end of its body.
	leavePatience = 100 * time.Millisecond
)

var errLeft = errors.New("the client has left")

// upload is a request's body. A transport cannot close it, so it can be offered to a second pod after a failed dial.
type upload struct {
	body    io.Reader
	ctx     context.Context
	ended   atomic.Bool
	doubted bool
	// ahead is the size of the buffer that it was read ahead into.
	ahead int
}

func (u *upload) Close() error { return nil }

// Read keeps the end of a doubted body back until it is known that the client is still there, so no app can act on one that has left.
func (u *upload) Read(buffer []byte) (int, error) {
	n, err := u.body.Read(buffer)
	if errors.Is(err, io.EOF) && !u.ended.Swap(true) && u.doubted {
		select {
		case <-u.ctx.Done():
			return 0, errLeft
		case <-time.After(leavePatience):
		}
	}
	return n, err
}

// readAhead watches for the client of a held upload to leave. Over HTTP/1.1 that shows only behind the body,
// which the server does not read by itself. It reads below HTTP, so it asks no client with Expect to send.
type readAhead struct {
	c *connection
	// left closes if the client has, and done when the reading has stopped.
	left, done chan struct{}
	// full is true if it stopped for want of room.
	full bool
}

func (r *Router) readAhead(v *visit) *readAhead {
	c := connectionOf(v.request)
	if c == nil || v.upload == nil || v.request.ProtoMajor != 1 {
		return nil
	}
	a, own := &readAhead{c: c, left: make(chan struct{}), done: make(chan struct{})}, v.site.load
	go func() {
		defer close(a.done)
		for {
			if len(c.ahead) == cap(c.ahead) {
				// Half of each limit stays for the headers of other requests.
				more := max(len(c.ahead), firstAheadBytes)
				roomy := own.bytes.Load() < r.limits.BytesEach/2 && r.bytes.used.Load() < r.limits.Bytes/2
				if a.full = len(c.ahead) >= aheadBytes || !roomy || !r.bytes.take(&own.bytes, int64(more)); a.full {
					return
				}
				c.ahead = append(make([]byte, 0, len(c.ahead)+more), c.ahead...)
				v.charged, v.upload.ahead = v.charged+int64(more), cap(c.ahead)
			}
			n, err := c.Conn.Read(c.ahead[len(c.ahead):cap(c.ahead)])
			if c.ahead = c.ahead[:len(c.ahead)+n]; err != nil {
				if !errors.Is(err, os.ErrDeadlineExceeded) {
					close(a.left)
				}
				return
			}
		}
	}()
	return a
}

// gone closes when the client has left. For nil it never does.
func (a *readAhead) gone() <-chan struct{} {
	if a == nil {
		return nil
	}
	return a.left
}

// stop hands the connection back to the server, and fails if the client has left.
func (a *readAhead) stop(v *visit) error {
	if a == nil {
		return nil
	}
	_ = a.c.SetReadDeadline(time.Unix(1, 0))
	<-a.done
	_ = a.c.SetReadDeadline(time.Time{})
	v.upload.doubted = v.upload.doubted || a.full
	select {
	case <-a.left:
		return errLeft
	default:
		return nil
	}
}

// closeIfUnread ends the connection with an answer that has come before the end of the upload, whose rest must not be read as the next request.
// It does so too after much was read ahead, since a request behind this one would keep that buffer, uncharged.
func (v *visit) closeIfUnread(answer http.Header) {
	if v.upload != nil && (!v.upload.ended.Load() || v.upload.ahead > firstAheadBytes) && v.request.ProtoMajor == 1 {
		answer.Set("Connection", "close")
	}
}
