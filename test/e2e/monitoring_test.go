package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Monitoring", func() {
	read := func(name string) []byte { return Must(os.ReadFile(Path("config/monitoring/" + name))) }

	It("has alerts that fire when they should, and a dashboard whose queries parse", func() {
		folder := GinkgoT().TempDir()
		write := func(name string, content []byte) string {
			Expect(os.WriteFile(filepath.Join(folder, name), content, 0o600)).To(Succeed())
			return filepath.Join(folder, name)
		}
		var rule struct{ Spec json.RawMessage }
		Expect(yaml.Unmarshal(read("alerts.yaml"), &rule)).To(Succeed())
		write("alerts.yaml", rule.Spec)
		Expect(Run("promtool", "test", "rules", write("test.yaml", Must(os.ReadFile("testdata/alerts.yaml"))))).To(ContainSubstring("SUCCESS"))

		var dashboard struct {
			Panels []struct{ Targets []struct{ Expr string } }
		}
		Expect(json.Unmarshal(read("dashboard.json"), &dashboard)).To(Succeed())
		rules := []byte("groups:\n- name: dashboard\n  rules:\n")
		for i, panel := range dashboard.Panels {
			for j, target := range panel.Targets {
				rules = fmt.Appendf(rules, "  - {record: panel_%d_%d, expr: %q}\n", i, j, strings.ReplaceAll(target.Expr, "$__rate_interval", "5m"))
			}
		}
		Expect(Run("promtool", "check", "rules", write("dashboard.yaml", rules))).To(MatchRegexp(`SUCCESS: \d\d rules`))
	})

	It("lets a pod scrape every metric that they use, and none names a preview", func() {
		namespace := installed()
		Apply(namespace, "config/monitoring/services.yaml")
		preview := ready(start(Preview(namespace, "nameless")))
		cluster.Remove(&corev1.Service{ObjectMeta: Meta(namespace, preview.Status.ServiceName)})
		secret := &corev1.Secret{ObjectMeta: Meta(namespace, "limited"), StringData: map[string]string{"url": "http://limited:8080", "token": "t"}}
		secret.Labels = map[string]string{v1alpha1.LabelForge: "true"}
		source := &v1alpha1.PreviewSource{ObjectMeta: Meta(namespace, "limited"), Spec: v1alpha1.PreviewSourceSpec{
			Repository: "http://limited:8080/acme/shop", Provider: v1alpha1.ProviderGitHub, SecretRef: v1alpha1.Reference{Name: "limited"},
			IntervalSeconds: 5, Template: v1alpha1.PreviewTemplate{AppSpec: preview.Spec.AppSpec},
		}}
		// This forge's limit is spent. Its pod also does the scraping.
		ready(start(&v1alpha1.WebApp{ObjectMeta: Meta(namespace, "limited"), Spec: v1alpha1.WebAppSpec{AppSpec: v1alpha1.AppSpec{Image: Image, Container: v1alpha1.Container{
			Command: nginxWith(`server { listen 8080; add_header X-RateLimit-Remaining 0 always; return 429; }`),
		}}}}))
		cluster.Add(secret, source)
		DeferCleanup(func() { cluster.Remove(secret, source) })

		want := []OmegaMatcher{Not(ContainSubstring("nameless"))}
		for _, metric := range regexp.MustCompile(`\b(preview|leader)_[a-z_]+`).FindAll(append(read("alerts.yaml"), read("dashboard.json")...), -1) {
			want = append(want, MatchRegexp(`(?m)^%s[{ ]`, metric))
		}
		// Like Prometheus, ask each pod behind the Services: a name alone may always lead to the standby.
		scrape := []string{"exec", "deployment/limited", "--", "wget", "-qO-"}
		for address := range strings.FieldsSeq(Kubectl(namespace, "get", "endpointslices", "--selector", "app.kubernetes.io/component=preview-metrics",
			"--output", "jsonpath={.items[*].endpoints[*].addresses[0]}")) {
			scrape = append(scrape, "http://"+address+":9090/metrics")
		}
		Eventually(func() string { return Kubectl(namespace, scrape...) }, "1m", "2s").Should(And(want...))
	})
})
