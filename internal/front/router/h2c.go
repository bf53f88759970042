package router

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"neuralops.ca/preview-operator/internal/front/router/internal/http1"
)

// frameBytes is the smallest limit that HTTP/2 allows on a frame.
const frameBytes = 16 << 10

var errReset = errors.New("the pod has reset the stream")

func h2cTransport() *http.Transport {
	transport := &http.Transport{
		DialContext: dialHTTP2, DisableCompression: true, IdleConnTimeout: 1500 * time.Millisecond, Protocols: &http.Protocols{},
		ExpectContinueTimeout: time.Second, MaxResponseHeaderBytes: headerBytes,
		HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: windowBytes, MaxReadFrameSize: frameBytes},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}

func (r *Router) sendHTTP2(request *http.Request) (*http.Response, error) {
	ctx, abandon := context.WithCancelCause(request.Context())
	// The transport would send a request again after the pod has reset its stream.
	var written atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { written.Store(true) }, GotConn: func(httptrace.GotConnInfo) {
		if written.Load() {
			abandon(errReset)
		}
	}})
	request = request.WithContext(ctx) // A copy: after a failed dial, the transport may still be reading the last one.
	patience := &timedBody{ReadCloser: request.Body, limit: r.limits.FirstByte, timer: time.AfterFunc(r.limits.FirstByte, func() { abandon(os.ErrDeadlineExceeded) })}
	defer patience.end()
	if request.Body != nil {
		request.Body = patience
	}
	request.URL = new(*request.URL)
	if path, _, _ := strings.Cut(http1.Target(request), "?"); !strings.HasPrefix(path, "//") {
		request.URL.Opaque = path
	}
	response, err := r.h2cPods.RoundTrip(request)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	// Each part of an answer of unknown length is passed on at once. One that has none must stay a single frame, or gRPC misses its status.
	if response.ContentLength > 0 {
		response.ContentLength = -1
	}
	return response, nil
}

// timedBody gives a pod its full time to answer from each part of the body that it takes. The transport's own
// limit starts only at the body's end, which a pod that has stopped reading never reaches.
type timedBody struct {
	io.ReadCloser
	limit time.Duration

	mutex sync.Mutex
	timer *time.Timer
	ended bool
}

func (b *timedBody) Read(buffer []byte) (int, error) {
	b.timer.Stop() // A stream may wait for its client for any time.
	n, err := b.ReadCloser.Read(buffer)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !b.ended {
		b.timer.Reset(b.limit)
	}
	return n, err
}

func (b *timedBody) end() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.ended = true
	b.timer.Stop()
}

func dialHTTP2(ctx context.Context, network, address string) (net.Conn, error) {
	c, err := dialer.DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &smallFrames{Conn: c}, nil
}

// smallFrames lowers the frame size in a pod's first frame, which holds its settings. net/http gives each upload
// a buffer of that size, up to 512 KiB, and has no option for it. A sender is always free to use smaller frames.
type smallFrames struct {
	net.Conn
	reader io.Reader
}

func (c *smallFrames) Read(buffer []byte) (int, error) {
	const (
		headerSize, settingSize    = 9, 6
		settingsFrame, sizeSetting = 4, 5
	)
	if c.reader == nil {
		frame := make([]byte, headerSize)
		if _, err := io.ReadFull(c.Conn, frame); err != nil {
			return 0, err
		}
		if frame[0] == 0 && frame[3] == settingsFrame {
			frame = append(frame, make([]byte, binary.BigEndian.Uint16(frame[1:]))...)
			if _, err := io.ReadFull(c.Conn, frame[headerSize:]); err != nil {
				return 0, err
			}
		}
		for setting := range slices.Chunk(frame[headerSize:], settingSize) {
			if len(setting) == settingSize && binary.BigEndian.Uint16(setting) == sizeSetting {
				binary.BigEndian.PutUint32(setting[2:], frameBytes)
			}
		}
		c.reader = io.MultiReader(bytes.NewReader(frame), c.Conn)
	}
	return c.reader.Read(buffer)
}
