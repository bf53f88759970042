package router_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Limits", func() {
	var f *fixture
	get := func(host string) string { return "GET / HTTP/1.1\r\nHost: " + host + "\r\n" }
	// hang makes apps whose pods never answer but at /quick, and counts what waits there.
	hang := func(names ...string) *atomic.Int64 {
		waiting := &atomic.Int64{}
		address := pod(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/quick" {
				waiting.Add(1)
				defer waiting.Add(-1)
				<-r.Context().Done()
			}
		})
		for _, name := range names {
			f.setPods(name, address)
			f.table.SetApp(preview(name, v1alpha1.PhaseReady))
		}
		return waiting
	}
	isClosed := func(c rawClient) bool {
		_ = c.SetReadDeadline(time.Now().Add(20 * time.Millisecond))
		_, err := c.reader.Peek(1)
		return !errors.Is(err, os.ErrDeadlineExceeded)
	}

	It("pass large cookies, and refuse a header past 64 KiB in either direction", func() {
		f = start("none", router.DefaultLimits)
		f.run(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", r.Header.Get("Cookie")+strings.Repeat("x", 10000*len(r.URL.RawQuery)))
		})
		cookie := "a=" + strings.Repeat("x", 60000)
		Expect(f.get(host, "/", "Cookie", cookie).Header.Get("Set-Cookie")).To(Equal(cookie))
		Expect(f.get(host, "/?x", "Cookie", cookie)).To(be(502, "64 KiB"))
		Expect(dial(f.address, get(host)+"Cookie: "+cookie+cookie).answer().Line).To(ContainSubstring("431"))
	})

	DescribeTable("close the connections that have stalled for longest, and none that is served", func(limits router.Limits, stall string) {
		f = start("none", limits)
		waiting := hang("shop")
		served := dial(f.address, get(host)+"\r\n")
		Eventually(waiting.Load).Should(BeEquivalentTo(1))
		var stalled []rawClient
		for range 40 {
			stalled = append(stalled, dial(f.address, stall))
		}
		Eventually(func() int { return len(slices.DeleteFunc(slices.Clone(stalled), isClosed)) }).Should(BeNumerically("<", 12))
		Expect(f.get(host, "/quick", "Cookie", strings.Repeat("x", 30000)).Code).To(Equal(200))
		Expect(isClosed(served)).To(BeFalse())
	},
		Entry("silent ones", router.Limits{Connections: 10}, ""),
		Entry("a long header", router.Limits{SpareBytes: 500_000}, get(host)+"Cookie: "+strings.Repeat("x", 50000)),
		Entry("many short lines", router.Limits{SpareBytes: 500_000}, get(host)+strings.Repeat("a:\r\n", 500)),
	)

	It("refuse an app's flood, and leave the others served although several flood at once", func() {
		f = start("none", router.Limits{Requests: 20, RequestsEach: 8})
		waiting := hang("a", "b", "c", "shop")
		var flood []rawClient
		for i, reaches := range []int{8, 15, 16} {
			name := string(rune('a'+i)) + ".preview.example.com"
			for int(waiting.Load()) < reaches {
				before := waiting.Load()
				flood = append(flood, dial(f.address, get(name)+"\r\n"))
				Eventually(waiting.Load).Should(Equal(before + 1))
			}
			Expect(f.get(name, "/quick")).To(And(be(503, "limit of requests"), HaveField("Header", HaveKey("Retry-After"))))
			Expect(f.get(host, "/quick").Code).To(Equal(200))
		}
		for _, c := range flood {
			c.Close()
		}
		Eventually(waiting.Load).Should(BeZero())
		Eventually(f.get).WithArguments("a.preview.example.com", "/quick").Should(HaveField("Code", 200))
	})

	It("count the headers of requests in progress", func() {
		f = start("none", router.Limits{BytesEach: 100_000})
		waiting, cookie := hang("shop"), strings.Repeat("x", 60000)
		dial(f.address, get(host)+"Cookie: "+cookie+"\r\n\r\n")
		Eventually(waiting.Load).Should(BeEquivalentTo(1))
		Expect(f.get(host, "/quick", "Cookie", cookie)).To(be(503, "memory"))
		Expect(f.get(host, "/quick").Code).To(Equal(200))
	})

	It("count the header of an answer for as long as its stream is open", func() {
		f = start("none", router.Limits{BytesEach: 1_000_000})
		f.run(func(w http.ResponseWriter, r *http.Request) {
			for i := range 3000 {
				w.Header().Set(fmt.Sprint("X", i), "1")
			}
			if _ = http.NewResponseController(w).Flush(); r.URL.Path == "/" {
				<-r.Context().Done()
			}
		})
		stream := dial(f.address, get(host)+"\r\n")
		Expect(stream.reader.ReadString('\n')).To(ContainSubstring("200"))
		Expect(f.get(host, "/quick")).To(be(503, "took the request"))
		stream.Close()
		Eventually(f.get).WithArguments(host, "/quick").Should(HaveField("Code", 200))
	})

	It("give up on an app that neither answers nor reads, but not on a slow upload or a slow body", func() {
		f = start("none", router.Limits{FirstByte: time.Second})
		f.run(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			_ = http.NewResponseController(w).Flush()
			time.Sleep(1500 * time.Millisecond)
			_, _ = w.Write(body)
		})
		slow := dial(f.address, "PUT / HTTP/1.1\r\nHost: "+host+"\r\nContent-Length: 8\r\n\r\n")
		for range 8 {
			time.Sleep(200 * time.Millisecond)
			Must(io.WriteString(slow, "x"))
		}
		Expect(slow.answer().Body).To(Equal("xxxxxxxx"))

		ended := make(chan struct{})
		defer close(ended)
		f.setPods("shop", rawPod(func(net.Conn, *bufio.Reader) { <-ended }))
		Expect(f.get(host, "/")).To(be(504, "within 1s"))
		large := dial(f.address, "PUT / HTTP/1.1\r\nHost: "+host+"\r\nContent-Length: 50000000\r\n\r\n")
		go func() { _, _ = large.Write(make([]byte, 50e6)) }()
		Expect(large.answer().Line).To(ContainSubstring("504"))
	})
})

var _ = Describe("A held upload", func() {
	var (
		f     *fixture
		whole chan int
	)
	BeforeEach(func() {
		f, whole = start("none", router.DefaultLimits), make(chan int, 1)
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
	})
	wake := func() {
		f.run(func(_ http.ResponseWriter, r *http.Request) {
			if body, err := io.ReadAll(r.Body); err == nil {
				whole <- strings.Count(string(body), "x")
			}
		})
	}
	post := func(framing string) string { return "POST / HTTP/1.1\r\nHost: " + host + "\r\n" + framing }
	sized := func(size int) string {
		return post(fmt.Sprint("Content-Length: ", size, "\r\n\r\n")) + strings.Repeat("x", size)
	}

	DescribeTable("gives up its place when its client leaves, and is never delivered", func(request string) {
		c := dial(f.address, request)
		Eventually(held).Should(BeEquivalentTo(1))
		c.Close()
		Eventually(held).Should(BeZero())
		wake()
		Consistently(whole).ShouldNot(Receive())
	},
		Entry("small", sized(7)), Entry("larger than a socket's buffer", sized(900_000)), Entry("chunked", post("Transfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n")),
		Entry("with Expect", post("Expect: 100-continue\r\nContent-Length: 1\r\n\r\nx")), Entry("half sent", sized(100)[:100]),
	)

	It("is not delivered whole either when it is too large for the router to see that", func() {
		c := dial(f.address, sized(1<<20+20_000))
		Eventually(held).Should(BeEquivalentTo(1))
		Consistently(held).Should(BeEquivalentTo(1))
		c.Close()
		wake()
		Consistently(whole, time.Second).ShouldNot(Receive())
	})

	DescribeTable("arrives whole if its client waits, and leaves the connection usable unless it was large", func(size int) {
		c := dial(f.address, "")
		go func() { _, _ = io.WriteString(c, sized(size)) }()
		Eventually(held).Should(BeEquivalentTo(1))
		Consistently(whole).ShouldNot(Receive())
		wake()
		Expect(c.answer().Line).To(Equal("HTTP/1.1 200 OK"))
		Expect(whole).To(Receive(Equal(size)))
		if size > 8<<10 {
			Expect(io.ReadAll(c.reader)).To(BeEmpty())
			return
		}
		Must(io.WriteString(c, sized(3)))
		Expect(c.answer().Line).To(Equal("HTTP/1.1 200 OK"))
	}, Entry(nil, 7), Entry(nil, 300_000), Entry(nil, 20_000_000))
})

var _ = It("measures each wake once, however long it takes and whatever follows", func() {
	f := start("none", router.DefaultLimits)
	wakes := func() uint64 { return metric("preview_router_wake_seconds").GetHistogram().GetSampleCount() }
	before := wakes()
	for i := range uint64(2) {
		f.setPods("shop")
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		answers := f.later(f.request("GET", host, "/", nil))
		Consistently(answers, 2200*time.Millisecond).ShouldNot(Receive())
		f.run(says("the app"))
		Eventually(answers).Should(Receive())
		Expect(f.get(host, "/").Code).To(Equal(200))
		Expect(wakes()).To(Equal(before + i + 1))
	}
})
