package call_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/call"
)

func TestCall(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "call")
}

var _ = DescribeTable("a target", func(target, wantName, wantURI string) {
	name, path := call.SplitTarget(target)
	request, err := call.Flags{}.Request(path, nil)
	Expect(err).NotTo(HaveOccurred())
	Expect([]string{name, request.URL.RequestURI()}).To(Equal([]string{wantName, wantURI}))
},
	Entry(nil, "shop", "shop", "/"),
	Entry(nil, "shop?a=b/c", "shop", "/?a=b/c"),
	Entry(nil, "shop/a%2Fb/../c?q=%20#top", "shop", "/a%2Fb/../c?q=%20"),
	Entry(nil, "shop//other/x", "shop", "//other/x"),
	Entry(nil, "shop/a b", "shop", "/a%20b"),
)

var _ = DescribeTable("one of curl's other flags", func(flags call.Flags, want ...string) {
	request, err := flags.Request("/", nil)
	Expect(err).NotTo(HaveOccurred())
	body, err := io.ReadAll(request.Body)
	Expect([]string{request.Method, request.Header.Get("Content-Type"), string(body)}, err).To(Equal(want))
},
	Entry("--json", call.Flags{IsJSON: true, Data: []call.Data{{Text: "{"}, {Text: "}"}}}, "POST", "application/json", "{}"),
	Entry("--data-raw", call.Flags{Data: []call.Data{{Text: "@a", IsRaw: true}}}, "POST", "application/x-www-form-urlencoded", "@a"),
	Entry("-I", call.Flags{IsHead: true}, "HEAD", "", ""),
)

var _ = DescribeTable("a bad request", func(flags call.Flags, path, words string) {
	Expect(flags.Request(path, nil)).Error().To(MatchError(ContainSubstring(words)))
},
	Entry(nil, call.Flags{}, "/100%", "%25"),
	Entry(nil, call.Flags{}, "/?a b", "%20"),
	Entry(nil, call.Flags{IsHead: true, Data: []call.Data{{}}}, "/", "-I sends no body"),
	Entry(nil, call.Flags{Method: "GET /"}, "/", "is no method"),
	Entry(nil, call.Flags{Headers: []string{"Accept"}}, "/", "is no header"),
	Entry(nil, call.Flags{Headers: []string{"A: b\r\nC: d"}}, "/", "is no header"),
	Entry(nil, call.Flags{Headers: []string{"host: other"}}, "/", "--host"),
	Entry(nil, call.Flags{Data: []call.Data{{Text: "@gone.json"}}}, "/", "-d @gone.json: "),
)

var _ = Describe("a call", func() {
	var reached chan *http.Request
	var shares, ended int
	BeforeEach(func() { reached, shares, ended = make(chan *http.Request, 9), 0, 0 })

	// through calls an app that answers 401 itself, behind a router that lets in whom admits says.
	through := func(flags call.Flags, patience time.Duration, admits func(token string) bool) (body string, err error) {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case !admits(r.Header.Get(auth.TokenHeader)):
				http.Error(w, "Sign-in needed", http.StatusUnauthorized)
			case r.Header.Get("X-Preview-Wait") != "":
				w.WriteHeader(http.StatusNoContent)
			default:
				sent, _ := io.ReadAll(r.Body)
				reached <- r
				http.Error(w, string(sent), http.StatusUnauthorized)
			}
		}))
		defer server.Close()
		request, err := flags.Request("/orders", strings.NewReader("b=2\n"))
		Expect(err).NotTo(HaveOccurred())
		request.Host = "shop.example.com"
		share := func() (string, func(), error) { shares++; return "pvs_1", func() { ended++ }, nil }
		err = call.Router{Address: server.Listener.Addr().String(), Patience: patience}.Call(context.Background(), request, share, func(answer *http.Response) error {
			read, err := io.ReadAll(answer.Body)
			body = string(read)
			return err
		})
		return body, err
	}

	It("sends what the flags say, with no share where none is needed", func() {
		flags := call.Flags{Data: []call.Data{{Text: "a=1"}, {Text: "@-"}}, Headers: []string{"accept: a/b", "Accept: c/d", "Content-Type:"}}
		Expect(through(flags, time.Hour, func(string) bool { return true })).To(Equal("a=1&b=2\n\n"))
		Expect(reached).To(Receive(And(HaveField("Method", "POST"), HaveField("Host", "shop.example.com"),
			HaveField("Header", And(HaveKeyWithValue("Accept", []string{"a/b", "c/d"}), Not(HaveKey("Content-Type")))))))
		Expect(shares).To(BeZero())
	})

	It("waits until the router knows its share, reaches the app once, and ends the share", func() {
		var tries atomic.Int32
		Expect(through(call.Flags{Data: []call.Data{{Text: "a"}}}, time.Hour, func(token string) bool { return token == "pvs_1" && tries.Add(1) > 2 })).To(Equal("a\n"))
		Expect([]int{len(reached), shares, ended}).To(HaveEach(1))
	})

	It("quotes a router that keeps refusing", func() {
		Expect(through(call.Flags{}, 0, func(string) bool { return false })).Error().To(MatchError(ContainSubstring("401: Sign-in needed")))
		Expect(ended).To(Equal(1))
	})
})
