package actions

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/test/harness"
)

// checked gives the preview a check for each entry of the status.
func checked(entries string) edit {
	return func(preview *v1alpha1.PreviewApp) {
		Expect(yaml.UnmarshalStrict([]byte("["+entries+"]"), &preview.Status.Checks)).To(Succeed())
		for _, entry := range preview.Status.Checks {
			preview.Spec.Checks = append(preview.Spec.Checks, v1alpha1.Check{Name: v1alpha1.ShortName(entry.Name)})
		}
	}
}

var _ = DescribeTable("A wait for checks", func(want, entries string, edits ...edit) {
	latest := shop(append([]edit{checked(entries), because(v1alpha1.ReasonAvailable)}, edits...)...)
	Expect(checksVerdict(shop(checked(entries)), latest, status.Checks(latest)).String()).To(HavePrefix(want))
},
	Entry("ends once all have a verdict", "done", "{name: a, phase: Passed}, {name: b, phase: Failed}"),
	Entry("goes on after the first failure", "waiting", "{name: a, phase: Failed}, {name: b, phase: Running}"),
	Entry("takes no verdict from an older spec", "waiting", "{name: a, phase: Passed}", func(preview *v1alpha1.PreviewApp) { preview.Generation++ }),
	Entry("nor from before a rerun", "waiting", "{name: a, phase: Passed}", annotated(v1alpha1.AnnotationRerunPrefix+"a", "1")),
	Entry("nor from a newer spec", "fatal: shop was overtaken", "{name: a, phase: Passed}", newImage),
	Entry("nor from a newer commit", "fatal: shop was overtaken", "{name: a, phase: Passed}", annotated(v1alpha1.AnnotationCommit, "aaaaaaa1")),
	Entry("goes on while an image is missing", "waiting", "{name: a, phase: Pending, reason: WaitingForImage}"),
	Entry("goes on while a quota is full", "waiting", "{name: a, phase: Pending, reason: QuotaExceeded}"),
	Entry("fails if one cannot start", "failing: check a cannot start. RunsAsRoot", "{name: a, phase: Pending, reason: RunsAsRoot}"),
	Entry("fails if the preview fails before one has started", "failing: shop has failed", "{name: a, phase: Pending}", because(v1alpha1.ReasonCrashLooping)),
	Entry("lets one that runs come to its end all the same", "waiting", "{name: a, phase: Running}", because(v1alpha1.ReasonCrashLooping)),
	Entry("fails at expiry", "fatal: shop expired before its checks", "{name: a, phase: Running}", expired),
)

var _ = It("A check's log comes whole and once, although its connection ends in the middle of a line", func(ctx SpecContext) {
	const (
		begun = "2027-01-01T00:00:00.1Z \x1b[32mone\x1b[0m\n2027-01-01T00:00:00.2Z tw"
		more  = "o\r\n"
		last  = "2027-01-01T00:00:00.3Z no line feed"
	)
	var reads atomic.Int32
	routes := http.NewServeMux()
	routes.HandleFunc("/api/v1/namespaces/ns/pods", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(corev1.PodList{Items: []corev1.Pod{{ObjectMeta: harness.Meta("ns", "pod")}}})
	})
	routes.HandleFunc("/api/v1/namespaces/ns/pods/pod/log", func(w http.ResponseWriter, request *http.Request) {
		switch {
		case reads.Add(1) == 1:
			fmt.Fprint(w, begun)
		case request.URL.Query().Has("follow"):
			fmt.Fprint(w, begun+more)
			_ = http.NewResponseController(w).Flush()
			<-request.Context().Done()
		default:
			fmt.Fprint(w, begun+more+last)
		}
	})
	server := httptest.NewServer(routes)
	DeferCleanup(server.Close)

	lines := make(chan string, 10)
	cluster := &Cluster{Core: harness.Must(corev1client.NewForConfig(&rest.Config{Host: server.URL}))}
	log := cluster.followCheckLog(ctx, "ns", v1alpha1.CheckStatus{Name: "e2e", Job: "job", Phase: v1alpha1.CheckRunning}, func(_, line string) { lines <- line })
	Expect([]string{<-lines, <-lines}).To(HaveExactElements("one", "two"))
	log.finish(ctx)
	Expect(lines).To(Receive(Equal("no line feed")))
	Expect(lines).To(BeEmpty())
})
