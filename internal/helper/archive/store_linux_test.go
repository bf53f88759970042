package archive

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/sys/unix"

	. "neuralops.ca/preview-operator/test/harness"
)

// inTurn gives each request to the next handler, and all later ones to the last.
func inTurn(handlers ...http.HandlerFunc) http.HandlerFunc {
	var requests atomic.Int64
	return func(w http.ResponseWriter, request *http.Request) {
		handlers[min(int(requests.Add(1)), len(handlers))-1](w, request)
	}
}

func hangUp(w http.ResponseWriter, _ *http.Request) {
	if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = connection.Close()
	}
}

func upload(store http.Handler, moment string, body io.Reader) int {
	request, answer := httptest.NewRequestWithContext(context.Background(), http.MethodPut, "/archives/"+key+"?moment="+moment, body), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+token)
	store.ServeHTTP(answer, request)
	return answer.Code
}

var _ = Describe("A store", func() {
	var s site
	BeforeEach(func() {
		s = newSite()
		put(s.from+"/data/a", "first")
		put(s.from+"/data/large", strings.Repeat("x", 3<<20))
	})
	restored := func() string {
		GinkgoHelper()
		Expect(s.fetch()).To(beCopied())
		return string(Must(os.ReadFile(s.to + "/data/a")))
	}

	It("refuses a wrong token, and does not log it", func() {
		log := gbytes.NewBuffer()
		client := clientOf(Must(Store{Folder: s.claim, Token: token, TakesUploads: true, Stall: time.Minute, Log: log}.Handler()), s.from)
		client.Token, client.Log = token+"x", log
		Expect(client.Send(1, []string{key})).To(fail(Refused, "token"))
		Expect(os.ReadDir(s.claim)).To(BeEmpty())
		Expect(string(log.Contents())).NotTo(ContainSubstring(token))

		Expect(s.send(1)).To(beCopied())
		client = clientOf(s.store(false), s.to)
		client.Token = ""
		Expect(client.Fetch([]string{key})).To(fail(Refused, "token"))
	})

	It("does not start without a token", func() {
		Expect(Store{Folder: s.claim}.Handler()).Error().To(MatchError(ContainSubstring(TokenVariable)))
	})

	It("serves no name but an archive's", func() {
		put(s.claim+"/beside.archive", "secret")
		Expect(s.send(1)).To(beCopied())
		Expect(clientOf(s.store(false), s.to).ask(http.MethodGet, "..%2Fbeside", nil)).Error().To(HaveField("Kind", Refused))
	})

	It("takes nothing once the snapshot is done", func() {
		Expect(clientOf(s.store(false), s.from).Send(1, []string{key})).To(fail(Refused, "complete"))
	})

	It("keeps the first archive of a moment", func() {
		first := s.send(1)
		put(s.from+"/data/a", "written later")
		Expect(s.send(1)).To(And(beCopied(), Equal(first)))
		Expect(restored()).To(Equal("first"))
	})

	It("drops all of an earlier moment, and refuses its stragglers", func() {
		put(filepath.Dir(s.from)+"/volume.other/a", "")
		store := s.store(true)
		Expect(clientOf(store, s.from).Send(1, []string{"volume.other"}).Bytes).To(HaveLen(1))
		stale, status := packed(s.from), make(chan int, 1)
		body, pipe := io.Pipe()
		go func() { status <- upload(store, "1", body) }()
		Must(pipe.Write(stale[:100]))

		put(s.from+"/data/a", "second")
		Expect(clientOf(store, s.from).Send(2, []string{key})).To(beCopied())
		Must(pipe.Write(stale[100:]))
		Expect(pipe.Close()).To(Succeed())
		Expect(<-status).NotTo(Equal(http.StatusOK))
		Expect(s.send(1)).To(fail(Refused, "a later try"))
		Expect(filepath.Glob(s.claim + "/*/*")).To(HaveLen(1))
		Expect(restored()).To(Equal("second"))
	})

	It("keeps nothing of an upload that is cut or damaged, or of a store that was killed", func() {
		put(s.claim+"/1/123"+partSuffix, "left")
		store, whole := s.store(true), packed(s.from)
		for _, body := range [][]byte{nil, whole[:len(whole)-1], whole[:len(whole)-trailerSize], bytes.Replace(whole, []byte("first"), []byte("fir5t"), 1)} {
			Expect(upload(store, "1", bytes.NewReader(body))).To(Equal(http.StatusServiceUnavailable))
			Expect(os.ReadDir(s.claim + "/1")).To(BeEmpty())
		}
		Expect(upload(store, "1", bytes.NewReader(whole))).To(Equal(http.StatusOK))
	})

	It("says that it has no room, and has no archive that its disk lacks", func() {
		DeferCleanup(func() { syncFile = (*os.File).Sync })
		syncFile = func(*os.File) error { return unix.ENOSPC }
		Expect(s.send(1)).To(fail(NoRoom, "no room"))
		Expect(os.ReadDir(s.claim + "/1")).To(BeEmpty())
	})

	It("drops an uploader that stalls, so that the next can begin", func() {
		client := clientOf(Must(Store{Folder: s.claim, Token: token, TakesUploads: true, Stall: time.Second, Log: GinkgoWriter}.Handler()), s.from)
		body, pipe := io.Pipe()
		defer pipe.Close()
		go func() { _, _ = client.ask(http.MethodPut, key+"?moment=1", body) }()
		Eventually(filepath.Glob).WithArguments(s.claim + "/1/*").WithPolling(10 * time.Millisecond).ShouldNot(BeEmpty())
		Expect(client.Send(1, []string{key})).To(beCopied())
	})

	It("has lost an archive that is missing or cut", func() {
		Expect(s.fetch()).To(fail(Damaged, "no archive"))
		Expect(s.send(1)).To(beCopied())
		Expect(os.Truncate(s.stored(), 1<<20)).To(Succeed())
		Expect(s.fetch()).To(fail(Damaged, "cut short"))
	})

	It("is waited for while it restarts during an upload", func() {
		dies := func(w http.ResponseWriter, request *http.Request) {
			_, _ = io.CopyN(io.Discard, request.Body, 1<<20)
			hangUp(w, request)
		}
		Expect(clientOf(inTurn(hangUp, http.NotFound, dies, s.store(true).ServeHTTP), s.from).Send(1, []string{key})).To(beCopied())
		Expect(restored()).To(Equal("first"))
	})

	// half begins to send the archive.
	half := func(then http.HandlerFunc) http.HandlerFunc {
		whole := Must(os.ReadFile(s.stored()))
		return func(w http.ResponseWriter, request *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(len(whole)))
			_, _ = w.Write(whole[:len(whole)/2])
			then(w, request)
		}
	}

	It("is waited for while it still takes uploads, or restarts during a fetch", func() {
		Expect(s.send(1)).To(beCopied())
		Expect(clientOf(inTurn(s.store(true).ServeHTTP, half(hangUp), s.store(false).ServeHTTP), s.to).Fetch([]string{key})).To(beCopied())
		Expect(describe(s.to)).To(Equal(describe(s.from)))
	})

	It("is given up if it stalls", func() {
		Expect(s.send(1)).To(beCopied())
		ended := make(chan struct{})
		defer close(ended)
		stall := func(http.ResponseWriter, *http.Request) { <-ended }
		sender, fetcher := clientOf(http.HandlerFunc(stall), s.from), clientOf(half(stall), s.to)
		sender.Stall, sender.Patience, fetcher.Stall, fetcher.Patience = 100*time.Millisecond, 0, 100*time.Millisecond, 0
		Expect(sender.Send(1, []string{key})).To(fail(Unreachable, "has not answered"))
		Expect(fetcher.Fetch([]string{key})).To(fail(Unreachable, "has not answered"))
	})
})

var _ = It("Progress is a line for people", func() {
	var p progress
	log := gbytes.NewBuffer()
	defer p.report(log, "Restoring volume rows", time.Millisecond)()
	p.obstacle.Store(new("no route"))
	Eventually(log).Should(gbytes.Say("Restoring volume rows: waiting for the snapshot's store: no route\n"))
	p.files.Store(12)
	p.bytes.Store(512 << 20)
	Eventually(log).Should(gbytes.Say("Restoring volume rows: 512.0 MiB, 12 files\n"))
	p.total.Store(2 << 30)
	Eventually(log).Should(gbytes.Say("Restoring volume rows: 25% of 2.0 GiB, 12 files\n"))
})
