package forge_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/forge/gitea"
	"neuralops.ca/preview-operator/internal/remote/forge/github"
	"neuralops.ca/preview-operator/internal/remote/forge/gitlab"
	. "neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var (
	ctx    = context.Background()
	gitHub = Provider{API: github.API, New: github.New}
	gitLab = Provider{API: gitlab.API, New: gitlab.New}
	token  = map[string]string{"token": Token}
)

func started(start func() *Server) *Server {
	server := start()
	DeferCleanup(server.Close)
	return server
}

// Gitea also meets the contract in the end-to-end suite, as a real server.
var _ = DescribeTableSubtree("The contract", func(provider Provider, start func() *Server) {
	Contract(provider, func() Stage {
		server := started(start)
		server.Do(func(state *State) { state.PageCap = 3 })
		return server
	})
}, Entry("on GitHub", gitHub, GitHub), Entry("on GitLab", gitLab, GitLab), Entry("on Gitea", Provider{API: gitea.API, New: gitea.New}, Gitea))

var _ = DescribeTableSubtree("A failing forge", func(provider Provider) {
	var timeout time.Duration
	BeforeEach(func() { timeout = time.Minute })
	list := func(handler http.HandlerFunc) *forge.Error {
		server := started(GitHub)
		server.Do(func(state *State) {
			state.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
				handler(w, request)
				return true
			}
		})
		client, transport := provider.Connect(server.Repository, token)
		transport.Timeout = timeout
		_, err := client.OpenPullRequests(ctx)
		Expect(err).To(HaveOccurred())
		Expect(forge.Explain(err).Detail).NotTo(ContainSubstring(Token))
		return forge.Explain(err)
	}
	reply := func(code int, body string, headers ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			for i := 0; i < len(headers); i += 2 {
				w.Header().Set(headers[i], headers[i+1])
			}
			w.WriteHeader(code)
			_, _ = io.WriteString(w, body)
		}
	}

	DescribeTable("is never read as an empty list",
		func(code int, body string, kind forge.Kind) { Expect(list(reply(code, body)).Kind).To(Equal(kind)) },
		Entry("HTML", 200, "<html>", forge.Unavailable), Entry("null", 200, "null", forge.Unavailable), Entry("nothing", 200, "", forge.Unavailable),
		Entry("a cut-off body", 200, `[{"number": 1`, forge.Unavailable), Entry("an object", 200, "{}", forge.Unavailable),
		Entry("empty items", 200, "[{}, null]", forge.Unavailable),
		Entry("401 that echoes the token", 401, Token, forge.Unauthorized), Entry("403", 403, "", forge.Forbidden), Entry("404", 404, "", forge.NotFound),
		Entry("429", 429, "Retry later", forge.RateLimited), Entry("502", 502, "", forge.Unavailable),
	)

	It("has its hints obeyed, within reason", func() {
		in := func(d time.Duration) OmegaMatcher {
			return And(HaveField("Kind", forge.RateLimited), HaveField("RetryAt", BeTemporally("~", time.Now().Add(d), 30*time.Second)))
		}
		reset := strconv.FormatInt(time.Now().Add(20*time.Minute).Unix(), 10)
		Expect(list(reply(429, "", "Retry-After", "600"))).To(in(10 * time.Minute))
		Expect(list(reply(403, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset))).To(in(20 * time.Minute))
		Expect(list(reply(403, "You have exceeded a secondary rate limit"))).To(in(time.Minute))
		Expect(list(reply(429, "", "Retry-After", "99999999999"))).To(in(61 * time.Minute))
	})

	It("is given up on when it hangs", func() {
		timeout = 50 * time.Millisecond
		Expect(list(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }).Detail).To(ContainSubstring("in time"))
	})

	It("cannot fill the memory", func() {
		Expect(list(reply(200, "["+strings.Repeat(" ", 17<<20)+"]")).Detail).To(ContainSubstring("16 MiB"))
	})

	It("cannot send the token to another host", func() {
		other := started(GitHub)
		Expect(list(reply(302, "", "Location", other.URL)).Detail).To(ContainSubstring("another host"))
		Expect(other.Snapshot().Received).To(BeZero())
	})
}, Entry("GitHub", gitHub), Entry("GitLab", gitLab), Entry("Gitea", Provider{API: gitea.API, New: gitea.New}))

var _ = Describe("GitHub", func() {
	It("is used as an App's installation", func() {
		server := started(GitHub)
		server.Open(change.Change{Branch: "b"})
		key := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(Must(rsa.GenerateKey(rand.Reader, 2048)))})
		client, _ := gitHub.Connect(server.Repository, map[string]string{"appID": "1", "installationID": "2", "privateKey": string(key)})
		Expect(client.CreateComment(ctx, 1, "ours")).To(Succeed())
		Expect(client.OwnComments(ctx, 1)).To(HaveLen(1))

		uninstalled, _ := gitHub.Connect(server.Repository, map[string]string{"appID": "1", "installationID": "3", "privateKey": string(key)})
		_, err := uninstalled.OpenPullRequests(ctx)
		Expect(err).To(FailWith(forge.NotFound))
	})

	It("does not take a moved write for a success", func() {
		server := started(GitHub)
		server.Open(change.Change{Branch: "b"})
		server.Do(func(state *State) {
			state.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
				if request.Method == http.MethodPost {
					http.Redirect(w, request, request.URL.Path, http.StatusMovedPermanently)
				}
				return request.Method == http.MethodPost
			}
		})
		client, _ := gitHub.Connect(server.Repository, token)
		Expect(client.CreateComment(ctx, 1, "ours")).To(MatchError(ContainSubstring("has moved")))
	})
})

var _ = Describe("A source's Secret", func() {
	config := func(repository, address, token string) (forge.Config, error) {
		return forge.NewConfig(repository, map[string][]byte{"url": []byte(address), "token": []byte(token)})
	}

	DescribeTable("leads to the API", func(repository, address, api, path string) {
		c := Must(config(repository, address, "\ufefft\r\n"))
		Expect([]string{github.API(c).String(), c.Path, c.Token}).To(Equal([]string{api, path, "t"}))
	},
		Entry(nil, "https://github.com/acme/shop.git", "https://github.com/", "https://api.github.com/", "acme/shop"),
		Entry(nil, "https://GitHub.com/acme/shop/", "https://api.github.com\n", "https://api.github.com/", "acme/shop"),
		Entry(nil, "https://acme.ghe.com/acme/shop", "https://acme.ghe.com", "https://api.acme.ghe.com/", "acme/shop"),
		Entry(nil, "https://acme.ghe.com/acme/shop", "https://api.acme.ghe.com", "https://api.acme.ghe.com/", "acme/shop"),
		Entry(nil, "https://example.com/git/acme/shop", "https://example.com:443/git", "https://example.com/git/api/v3/", "acme/shop"),
	)

	DescribeTable("is refused without being quoted", func(address, token, cause string) {
		_, err := config("https://example.com/acme/shop", address, token)
		Expect(err).To(MatchError(And(ContainSubstring(cause), Not(ContainSubstring("hush")))))
	},
		Entry("for another host", "https://hush.example.com", "hush", "url must be https://example.com"),
		Entry("for an API host that only GitHub has", "https://api.example.com", "hush", "url must be"),
		Entry("for another scheme", "http://example.com", "hush", "url must be"),
		Entry("for another port", "https://example.com:8443", "hush", "url must be"),
		Entry("with no url", "", "hush", "url must be"),
		Entry("with no token", "https://example.com", "", "needs the key token"),
		Entry("with two lines for a token", "https://example.com", "hush\nhush", "white space"),
	)
})
