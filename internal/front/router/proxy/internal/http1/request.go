package http1

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
)

// chunkBytes is small since an upload keeps its buffer for as long as it is open.
const chunkBytes = 8 << 10

var (
	errMethod  = errors.New("the method is not one that HTTP/1.1 can carry")
	errRefused = errors.New("the server has answered without asking for the body")

	writers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}
	chunks  = sync.Pool{New: func() any { return new([chunkBytes]byte) }}
	// framingHeaders holds the headers that writeHead writes itself.
	framingHeaders = map[string]bool{"Host": true, "Content-Length": true, "Transfer-Encoding": true, "Trailer": true}
)

// Target returns a request's path and query as the client sent them, if that is known.
// The parsed URL would encode some characters anew, and decode others.
func Target(request *http.Request) string {
	target := request.RequestURI
	if !strings.HasPrefix(target, "/") {
		target = request.URL.RequestURI()
	}
	return strings.ReplaceAll(target, " ", "%20") // HTTP/2 allows a space, which would end the target in HTTP/1.1.
}

// writeBuffered passes a pooled buffer to write, and then flushes it to the connection.
func (c *connection) writeBuffered(write func(*bufio.Writer) error) error {
	w, _ := writers.Get().(*bufio.Writer)
	defer writers.Put(w)
	w.Reset(c.TCPConn)
	defer w.Reset(nil)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// writeHead writes the request line and the header. A bufio.Writer keeps its first error, so the flush reports it.
// The values need no check, because net/http's server refuses any header that could break a line.
func writeHead(w *bufio.Writer, request *http.Request) error {
	if !httpguts.ValidHeaderFieldName(request.Method) {
		return errMethod
	}
	put := func(parts ...string) {
		for _, part := range parts {
			_, _ = w.WriteString(part)
		}
	}
	put(request.Method, " ", Target(request), " HTTP/1.1\r\nHost: ", request.Host, "\r\n")
	if request.Close && request.Header["Upgrade"] == nil {
		put("Connection: close\r\n")
	}
	if request.ContentLength < 0 {
		put("Transfer-Encoding: chunked\r\n")
		if len(request.Trailer) > 0 {
			put("Trailer: ", strings.Join(slices.Sorted(maps.Keys(request.Trailer)), ", "), "\r\n")
		}
	} else if request.ContentLength > 0 || request.Header["Content-Length"] != nil {
		put("Content-Length: ", strconv.FormatInt(request.ContentLength, 10), "\r\n")
	}
	for name, values := range request.Header {
		for _, value := range values {
			// An empty User-Agent is how ReverseProxy says that there is none.
			if !framingHeaders[name] && (value != "" || name != "User-Agent") {
				put(name, ": ", value, "\r\n")
			}
		}
	}
	put("\r\n")
	return nil
}

// upload sends each part of the body as soon as it arrives. It runs on its own goroutine, while the answer is awaited or read.
func (x *exchange) upload(request *http.Request) error {
	if x.bodyWanted != nil {
		select {
		case wanted := <-x.bodyWanted:
			if !wanted {
				return errRefused
			}
		case <-time.After(x.transport.ContinueTimeout):
		}
	}
	buffer, _ := chunks.Get().(*[chunkBytes]byte)
	defer chunks.Put(buffer)
	for ended := false; !ended; {
		n, err := request.Body.Read(buffer[:])
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			_ = x.Close() // The server must not take half a body for the whole.
			return err
		}
		err = x.writeBuffered(func(w *bufio.Writer) error {
			if request.ContentLength > 0 {
				_, err := w.Write(buffer[:n])
				return err
			}
			chunked := httputil.NewChunkedWriter(w)
			_, err := chunked.Write(buffer[:n])
			if ended {
				err = errors.Join(err, chunked.Close(), request.Trailer.Write(w))
				_, _ = w.WriteString("\r\n")
			}
			return err
		})
		if err != nil {
			return err // The server may have answered before it closed, so the connection stays open to read that answer.
		}
		x.restartTimeout()
	}
	return nil
}
