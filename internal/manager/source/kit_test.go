package source

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

// bench is a pass that is connected to a local GitHub, and has no cluster.
type bench struct {
	*pass
	server *forgetest.Server
	clock  *clocktesting.FakePassiveClock
}

func newBench() bench {
	b := bench{server: forgetest.GitHub(), clock: clocktesting.NewFakePassiveClock(time.Now())}
	DeferCleanup(b.server.Close)
	source := &v1alpha1.PreviewSource{ObjectMeta: Meta("ns", "shop"), Spec: v1alpha1.PreviewSourceSpec{Repository: b.server.Repository}}
	b.pass = &pass{Reconciler: &Reconciler{Clock: b.clock}, now: b.clock.Now(), session: &session{source: previews.Source{PreviewSource: source}, entries: previews.Entries{}}}
	remote, err := b.newForge(v1alpha1.ProviderGitHub, map[string][]byte{"url": []byte(b.server.URL), "token": []byte(forgetest.Token)})
	Expect(err).NotTo(HaveOccurred())
	b.connection = newConnection(context.Background(), source, remote, b.clock, func() {})
	DeferCleanup(b.connection.close)
	return b
}

func (b bench) intercept(handler func(http.ResponseWriter, *http.Request) bool) {
	b.server.Do(func(state *forgetest.State) { state.Intercept = handler })
}

// answer answers every call whose method and address contain a text.
func (b bench) answer(text string, code int, body string) {
	b.intercept(func(w http.ResponseWriter, request *http.Request) bool {
		if !strings.Contains(request.Method+" "+request.RequestURI, text) {
			return false
		}
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
		return true
	})
}

func (b bench) wait(span time.Duration) { b.clock.SetTime(b.clock.Now().Add(span)) }

func haveProblem(reason, words string) OmegaMatcher {
	return HaveField("Problem", HaveValue(And(HaveField("Reason", reason), HaveField("Message", ContainSubstring(words)))))
}
