package router

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/http1"
)

// frameBytes is the smallest limit that HTTP/2 allows on a frame.
const frameBytes = 16 << 10

func h2cTransport(limits Limits) *http.Transport {
	transport := &http.Transport{
		DialContext: dialHTTP2, DisableCompression: true, IdleConnTimeout: 1500 * time.Millisecond, Protocols: &http.Protocols{},
		ResponseHeaderTimeout: limits.FirstByte, ExpectContinueTimeout: time.Second, MaxResponseHeaderBytes: headerBytes,
		HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: windowBytes, MaxReadFrameSize: frameBytes},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}

func (r *Router) sendHTTP2(request *http.Request) (*http.Response, error) {
	request = request.WithContext(request.Context()) // After a failed dial, the transport may still be reading the last one.
	request.URL = new(*request.URL)
	if path, _, _ := strings.Cut(http1.Target(request), "?"); !strings.HasPrefix(path, "//") {
		request.URL.Opaque = path
	}
	response, err := r.h2cPods.RoundTrip(request)
	// Each part of an answer of unknown length is passed on at once. One that has none must stay a single frame, or gRPC misses its status.
	if err == nil && response.ContentLength > 0 {
		response.ContentLength = -1
	}
	return response, err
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
