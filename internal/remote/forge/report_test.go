package forge_test

import (
	"crypto/x509"
	"net/http"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/crypto/x509roots/fallback/bundle"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	. "neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

func refuseCalls(server *Server, code int, matches func(*http.Request) bool) {
	server.Do(func(state *State) {
		state.Intercept = func(w http.ResponseWriter, request *http.Request) bool {
			if matches(request) {
				w.WriteHeader(code)
			}
			return matches(request)
		}
	})
}

var _ = DescribeTableSubtree("Reporting", func(provider Provider, start func() *Server) {
	It("keeps one deployment active, through new commits, a new URL, an end and a return", func() {
		server := started(start)
		client, _ := provider.Connect(server.Repository, token)
		deployer, ok := client.(forge.Deployer)
		Expect(ok).To(BeTrue())
		one, two := NewCommit(), NewCommit()
		for _, wanted := range []change.Deployment{
			{}, {Commit: one, URL: "https://a"}, {Commit: two, URL: "https://a"}, {Commit: two, URL: "https://b"}, {}, {Commit: two, URL: "https://b"}, {Commit: one}, {},
		} {
			wanted.Environment = "preview/shop-pr-1"
			sent := wanted
			sent.Branch = "b"
			Expect(deployer.SetDeployment(ctx, sent)).To(Succeed())
			if wanted.Commit == "" {
				Expect(server.Deployed()).To(BeEmpty())
				Expect(server.Snapshot().Environments).To(BeEmpty())
			} else {
				Expect(server.Deployed()).To(ConsistOf(wanted))
			}
			writes := server.Snapshot().Writes
			Expect(deployer.SetDeployment(ctx, sent)).To(Succeed())
			Expect(server.Snapshot().Writes).To(Equal(writes))
		}
	})
}, Entry("on GitHub", gitHub, GitHub), Entry("on GitLab", gitLab, GitLab))

var _ = It("says that a GitLab project has moved when a write gets 405", func() {
	server := started(GitLab)
	refuseCalls(server, http.StatusMethodNotAllowed, func(request *http.Request) bool { return request.Method != http.MethodGet })
	client, _ := gitLab.Connect(server.Repository, token)
	Expect(client.CreateComment(ctx, 1, "ours")).To(And(FailWith(forge.NotFound), MatchError(ContainSubstring("has moved"))))
})

var _ = It("asks for a GitHub App's keys in place of its installation's token", func() {
	server := started(GitHub)
	refuseCalls(server, http.StatusForbidden, func(request *http.Request) bool { return strings.HasSuffix(request.URL.Path, "/user") })
	client, _ := gitHub.Connect(server.Repository, token)
	_, err := client.OwnComments(ctx, 1)
	Expect(forge.Explain(err).Advice).To(ContainSubstring("privateKey"))
})

var _ = It("trusts the public authorities beside a private one", func() {
	private := httptest.NewTLSServer(http.NotFoundHandler())
	DeferCleanup(private.Close)
	own := x509.NewCertPool()
	own.AddCert(private.Certificate())
	roots := forge.WithPublicRoots(own)
	Expect(private.Certificate().Verify(x509.VerifyOptions{Roots: roots})).NotTo(BeEmpty())
	for root := range bundle.Roots() {
		if public := Must(x509.ParseCertificate(root.Certificate)); root.Constraint == nil {
			Expect(public.Verify(x509.VerifyOptions{Roots: roots, CurrentTime: public.NotBefore})).NotTo(BeEmpty())
		}
	}
})
