package proxy_test

import (
	"bufio"
	"io"
	"net"
	"os"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/net/http2"

	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("A backend that speaks HTTP/2", func() {
	// run sets a backend that announces these settings, and passes each frame that it gets to react.
	run := func(limits proxy.Limits, react func(*http2.Framer, http2.Frame), settings ...http2.Setting) *fixture {
		f := start(limits)
		f.setBackend(proxy.Backend{H2C: true, Address: wire.ServeRaw(func(c net.Conn, reader *bufio.Reader) {
			_, _ = io.CopyN(io.Discard, reader, int64(len(http2.ClientPreface)))
			framer := http2.NewFramer(c, reader)
			_ = framer.WriteSettings(settings...)
			for frame, err := framer.ReadFrame(); err == nil; frame, err = framer.ReadFrame() {
				react(framer, frame)
			}
		})})
		return f
	}
	onRequest := func(react func(*http2.Framer, uint32)) func(*http2.Framer, http2.Frame) {
		return func(framer *http2.Framer, frame http2.Frame) {
			if frame.Header().Type == http2.FrameHeaders {
				react(framer, frame.Header().StreamID)
			}
		}
	}

	It("gets an upload in frames of 16 KiB, however large a frame it would take", func() {
		const size, large = 500_000, 1 << 20
		var largest, total atomic.Int64
		f := run(proxy.Limits{}, func(framer *http2.Framer, frame http2.Frame) {
			header := frame.Header()
			if header.Type == http2.FrameData {
				largest.Store(max(largest.Load(), int64(header.Length)))
				total.Add(int64(header.Length))
			}
			if header.StreamID != 0 && header.Flags.Has(http2.FlagDataEndStream) {
				const status200 = 0x88 // This is its index in HPACK's static table.
				_ = framer.WriteWindowUpdate(0, large)
				_ = framer.WriteHeaders(http2.HeadersFrameParam{StreamID: header.StreamID, BlockFragment: []byte{status200}, EndHeaders: true, EndStream: true})
			}
		}, http2.Setting{ID: http2.SettingMaxFrameSize, Val: large}, http2.Setting{ID: http2.SettingInitialWindowSize, Val: large})
		// The first request on a connection is sent before the backend's settings have arrived.
		Expect(f.get(host, "/").Code).To(Equal(200))
		Expect(wire.Dial(f.address, sizedPost(size)).Answer().Line).To(ContainSubstring("200"))
		Expect(total.Load()).To(BeEquivalentTo(size))
		Expect(largest.Load()).To(BeEquivalentTo(16 << 10))
	})

	It("is given up on if it neither answers nor reads", func() {
		f := run(proxy.Limits{FirstByte: 100 * time.Millisecond}, func(*http2.Framer, http2.Frame) {})
		Expect(f.get(host, "/")).To(fail(os.ErrDeadlineExceeded))
		large := wire.Dial(f.address, "PUT / HTTP/1.1\r\nHost: "+host+"\r\nContent-Length: 500000\r\n\r\n")
		large.SendZeros(500_000)
		Expect(large.Answer().Body).To(ContainSubstring("timeout"))
	})

	It("does not get a request again after it has reset the stream", func() {
		var got atomic.Int64
		f := run(proxy.Limits{}, onRequest(func(framer *http2.Framer, stream uint32) {
			got.Add(1)
			_ = framer.WriteRSTStream(stream, http2.ErrCodeProtocol)
		}))
		Expect(wire.Dial(f.address, wire.Head("DELETE", host, "/")+"\r\n").Answer().Line).To(ContainSubstring("502"))
		Consistently(got.Load).Should(BeEquivalentTo(1))
	})

	It("has a window counted for each answer", func() {
		var got atomic.Int64
		f := run(proxy.Limits{BytesEach: 100_000}, onRequest(func(*http2.Framer, uint32) { got.Add(1) }))
		waiting := wire.Dial(f.address, "GET / HTTP/1.1\r\nHost: "+host+"\r\n\r\n")
		defer waiting.Close()
		Eventually(got.Load).Should(BeEquivalentTo(1))
		Expect(f.get(host, "/")).To(fail(proxy.ErrNoMemory))
	})
})
