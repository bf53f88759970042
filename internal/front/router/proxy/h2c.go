package proxy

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

	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/http1"
	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/silence"
)

// frameBytes is the smallest maximum frame size that HTTP/2 allows.
const frameBytes = 16 << 10

var errReset = errors.New("the backend has reset the stream")

func newH2CTransport(limits Limits) *http.Transport {
	transport := &http.Transport{
		DialContext: dialH2C, DisableCompression: true, IdleConnTimeout: backendIdleTimeout, Protocols: &http.Protocols{},
		ExpectContinueTimeout: limits.Continue, MaxResponseHeaderBytes: MaxHeaderBytes,
		HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: windowBytes, MaxReadFrameSize: frameBytes},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}

func (p *Proxy) sendH2C(request *http.Request) (*http.Response, error) {
	ctx, abandon := context.WithCancelCause(request.Context())
	// The transport would send a request again after the backend has reset its stream.
	// It shows that by taking a connection after the header has been written.
	var written atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { written.Store(true) }, GotConn: func(httptrace.GotConnInfo) {
		if written.Load() {
			abandon(errReset)
		}
	}})
	request = request.WithContext(ctx)
	timeout := p.config.Limits.FirstByte
	body := &timedBody{ReadCloser: request.Body, timeout: timeout, timer: time.AfterFunc(timeout, func() { abandon(os.ErrDeadlineExceeded) })}
	defer body.end()
	if request.Body != nil {
		request.Body = body
	}
	// An opaque path is sent as it is, unless it starts with two slashes.
	if path, _, _ := strings.Cut(http1.Target(request), "?"); !strings.HasPrefix(path, "//") {
		request.URL.Opaque = path
	}
	response, err := p.h2c.RoundTrip(request)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	// ReverseProxy flushes each part of an answer only if its length is unknown. An empty
	// answer keeps its length: it must stay a single frame, or gRPC misses its status.
	if response.ContentLength > 0 {
		response.ContentLength = -1
	}
	return response, nil
}

// timedBody restarts the backend's time to answer whenever the backend takes more of the body. The transport's
// own timeout starts only at the end of the body, which a backend that has stopped reading never reaches.
type timedBody struct {
	io.ReadCloser
	timeout time.Duration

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
		b.timer.Reset(b.timeout)
	}
	return n, err
}

func (b *timedBody) end() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.ended = true
	b.timer.Stop()
}

func dialH2C(ctx context.Context, network, address string) (net.Conn, error) {
	c, err := Dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &smallFrames{Conn: silence.WhileSendingLittle(c)}, nil
}

// smallFrames lowers the maximum frame size that a backend announces in its first frame. net/http gives each upload a
// buffer of that size, up to 512 KiB, and has no option to limit it. A sender is always free to use smaller frames.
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
