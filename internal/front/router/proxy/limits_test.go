package proxy_test

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("Limits", func() {
	var f *fixture
	get := func(host string) string { return "GET / HTTP/1.1\r\nHost: " + host + "\r\n" }
	// hang sets a backend that answers only at /quick, and counts the requests that wait there.
	hang := func() *atomic.Int64 {
		waiting := &atomic.Int64{}
		f.run(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/quick" {
				waiting.Add(1)
				defer waiting.Add(-1)
				<-r.Context().Done()
			}
		})
		return waiting
	}
	isClosed := func(c wire.Client) bool {
		_ = c.SetReadDeadline(time.Now().Add(20 * time.Millisecond))
		_, err := c.Reader.Peek(1)
		return !errors.Is(err, os.ErrDeadlineExceeded)
	}

	It("pass large cookies, and refuse a header past 64 KiB in either direction", func() {
		f = start(proxy.Limits{})
		f.run(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", r.Header.Get("Cookie")+strings.Repeat("x", 10000*len(r.URL.RawQuery)))
		})
		cookie := "a=" + strings.Repeat("x", 60000)
		Expect(f.get(host, "/", "Cookie", cookie).Header.Get("Set-Cookie")).To(Equal(cookie))
		Expect(f.get(host, "/?x", "Cookie", cookie)).To(fail(proxy.ErrHeaderTooLarge))
		Expect(wire.Dial(f.address, get(host)+"Cookie: "+cookie+cookie).Answer().Line).To(ContainSubstring("431"))
	})

	DescribeTable("close the connections that have stalled for longest, and none that is served", func(limits proxy.Limits, stall string) {
		f = start(limits)
		waiting := hang()
		served := wire.Dial(f.address, get(host)+"\r\n")
		Eventually(waiting.Load).Should(BeEquivalentTo(1))
		var stalled []wire.Client
		for range 40 {
			stalled = append(stalled, wire.Dial(f.address, stall))
		}
		Eventually(func() int { return len(slices.DeleteFunc(slices.Clone(stalled), isClosed)) }).Should(BeNumerically("<", 12))
		Expect(f.get(host, "/quick", "Cookie", strings.Repeat("x", 30000)).Code).To(Equal(200))
		Expect(isClosed(served)).To(BeFalse())
	},
		Entry("silent ones", proxy.Limits{Connections: 10}, ""),
		Entry("a long header", proxy.Limits{IdleBytes: 500_000}, get(host)+"Cookie: "+strings.Repeat("x", 50000)),
		Entry("many short lines", proxy.Limits{IdleBytes: 500_000}, get(host)+strings.Repeat("a:\r\n", 500)),
	)

	It("refuse an account's flood, and leave the others served although several flood at once", func() {
		f = start(proxy.Limits{Requests: 20, RequestsEach: 8})
		waiting := hang()
		var flood []wire.Client
		for i, reaches := range []int{8, 15, 16} {
			name := string(rune('a' + i))
			for int(waiting.Load()) < reaches {
				before := waiting.Load()
				flood = append(flood, wire.Dial(f.address, get(name)+"\r\n"))
				Eventually(waiting.Load).Should(Equal(before + 1))
			}
			Expect(f.get(name, "/quick")).To(be(503, "requests in progress"))
			Expect(f.get(host, "/quick").Code).To(Equal(200))
		}
		for _, c := range flood {
			c.Close()
		}
		Eventually(waiting.Load).Should(BeZero())
		Eventually(f.get).WithArguments("a", "/quick").Should(HaveField("Code", 200))
	})

	It("count the headers of requests in progress", func() {
		f = start(proxy.Limits{BytesEach: 100_000})
		waiting, cookie := hang(), strings.Repeat("x", 60000)
		wire.Dial(f.address, get(host)+"Cookie: "+cookie+"\r\n\r\n")
		Eventually(waiting.Load).Should(BeEquivalentTo(1))
		Expect(f.get(host, "/quick", "Cookie", cookie)).To(be(503, "memory"))
		Expect(f.get(host, "/quick").Code).To(Equal(200))
	})

	It("count the header of an answer for as long as its stream is open", func() {
		f = start(proxy.Limits{BytesEach: 1_000_000})
		f.run(func(w http.ResponseWriter, r *http.Request) {
			for i := range 3000 {
				w.Header().Set(fmt.Sprint("X", i), "1")
			}
			if _ = http.NewResponseController(w).Flush(); r.URL.Path == "/" {
				<-r.Context().Done()
			}
		})
		stream := wire.Dial(f.address, get(host)+"\r\n")
		Expect(stream.Reader.ReadString('\n')).To(ContainSubstring("200"))
		Expect(f.get(host, "/quick")).To(fail(proxy.ErrNoMemoryForAnswer))
		stream.Close()
		Eventually(f.get).WithArguments(host, "/quick").Should(HaveField("Code", 200))
	})

	It("give up on a backend that neither answers nor reads", func() {
		f = start(proxy.Limits{FirstByte: 100 * time.Millisecond})
		ended := make(chan struct{})
		defer close(ended)
		f.setBackend(proxy.Backend{Address: wire.ServeRaw(func(net.Conn, *bufio.Reader) { <-ended })})
		Expect(f.get(host, "/")).To(be(502, "timeout"))
		large := wire.Dial(f.address, post("Content-Length: 50000000"))
		large.SendZeros(50e6)
		Expect(large.Answer().Body).To(ContainSubstring("timeout"))
	})

	It("wait for an upload that keeps moving, and for any time once the answer has begun", func() {
		f = start(proxy.Limits{FirstByte: time.Second})
		uploaded := make(chan struct{})
		f.run(func(w http.ResponseWriter, r *http.Request) {
			body := readAll(r.Body)
			if r.Method == http.MethodGet {
				_ = http.NewResponseController(w).Flush()
				<-uploaded
			}
			fmt.Fprint(w, "got ", len(body))
		})
		slowAnswer, slowUpload := wire.Dial(f.address, get(host)+"\r\n"), wire.Dial(f.address, post("Content-Length: 25"))
		for range 25 {
			time.Sleep(50 * time.Millisecond)
			slowUpload.Send("x")
		}
		close(uploaded)
		Expect(slowUpload.Answer().Body).To(Equal("got 25"))
		Expect(slowAnswer.Answer().Body).To(Equal("got 0"))
	})
})

var _ = DescribeTable("A limit of 1,000 in all and 640 for each account", func(used, usedByAccount int, allowed bool) {
	Expect(proxy.QuotaAllows(int64(used), int64(usedByAccount))).To(Equal(allowed))
},
	Entry("allows an account its own limit", 640, 640, true),
	Entry("allows it no more", 641, 641, false),
	Entry("gives three quarters to anyone", 750, 600, true),
	Entry("keeps the last quarter from an account that uses more than a 32nd of its own", 751, 21, false),
	Entry("gives the last quarter to one that uses no more than that", 1000, 20, true),
	Entry("gives nobody more than the total", 1001, 1, false),
)
