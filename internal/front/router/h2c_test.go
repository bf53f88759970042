package router_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/net/http2"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
)

var _ = Describe("A pod that speaks HTTP/2", func() {
	// run gives shop a pod that opens no window, and does only this with each request.
	run := func(limits router.Limits, react func(*http2.Framer, uint32)) *fixture {
		f := start("none", limits)
		slice := endpoints("shop", "shop", rawPod(func(c net.Conn, reader *bufio.Reader) {
			_, _ = io.CopyN(io.Discard, reader, int64(len(http2.ClientPreface)))
			framer := http2.NewFramer(c, reader)
			_ = framer.WriteSettings()
			for frame, err := framer.ReadFrame(); err == nil; frame, err = framer.ReadFrame() {
				if _, opens := frame.(*http2.HeadersFrame); opens {
					react(framer, frame.Header().StreamID)
				}
			}
		}))
		slice.Ports[0].AppProtocol = new(v1alpha1.AppProtocolH2CName)
		f.table.SetSlice(slice)
		f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
		return f
	}

	It("is given up on if it neither answers nor reads", func() {
		f := run(router.Limits{FirstByte: time.Second}, func(*http2.Framer, uint32) {})
		Expect(f.get(host, "/")).To(be(504, "within 1s"))
		large := dial(f.address, "PUT / HTTP/1.1\r\nHost: "+host+"\r\nContent-Length: 500000\r\n\r\n")
		go func() { _, _ = large.Write(make([]byte, 500_000)) }()
		Expect(large.answer().Line).To(ContainSubstring("504"))
	})

	It("does not get a request again after it has reset the stream", func() {
		var got atomic.Int64
		f := run(router.DefaultLimits, func(framer *http2.Framer, stream uint32) {
			got.Add(1)
			_ = framer.WriteRSTStream(stream, http2.ErrCodeProtocol)
		})
		Expect(f.send(f.request(http.MethodDelete, host, "/", nil))).To(be(502, "not sent again"))
		Consistently(got.Load).Should(BeEquivalentTo(1))
	})

	It("has a window counted for each answer", func() {
		var got atomic.Int64
		f := run(router.Limits{BytesEach: 100_000}, func(*http2.Framer, uint32) { got.Add(1) })
		waiting := dial(f.address, "GET / HTTP/1.1\r\nHost: "+host+"\r\n\r\n")
		defer waiting.Close()
		Eventually(got.Load).Should(BeEquivalentTo(1))
		Expect(f.get(host, "/")).To(be(503, "memory"))
	})
})
