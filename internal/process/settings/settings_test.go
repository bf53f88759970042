package settings_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/process/settings"
)

func parse(name, value string) (settings.Settings, error) {
	return settings.Parse(func(asked string) string { return map[string]string{name: value}[asked] }, "own")
}

var _ = DescribeTable("A setting", func(name, value string, want OmegaMatcher) { Expect(parse(name, value)).To(want) },
	Entry("defaults", "", "", And(HaveField("Namespace", "own"), HaveField("MaxLifetime", 720*time.Hour), HaveField("BaseURL.Host", "localhost:8080"),
		HaveField("Isolation", true), HaveField("WebAppIsolation", false), HaveField("Auth", BeZero()), HaveField("AllowedImages", BeEmpty()))),
	Entry("an empty namespace", "WATCH_NAMESPACE", " ", HaveField("Namespace", "own")),
	Entry("days and hours", "PREVIEW_MAX_LIFETIME", "1d12h\n", HaveField("MaxLifetime", 36*time.Hour)),
	Entry("image prefixes", "PREVIEW_ALLOWED_IMAGES", "postgres, acme/,ghcr.io,localhost:5000/a/,", HaveField("AllowedImages",
		[]string{"docker.io/library/postgres", "docker.io/acme", "ghcr.io", "localhost:5000/a"})),
	Entry("a pool", "PREVIEW_NODE_SELECTOR", "karpenter.sh/capacity-type=spot", HaveField("NodeSelector", HaveKeyWithValue("karpenter.sh/capacity-type", "spot"))),
	Entry("a priority", "PREVIEW_PRIORITY_CLASS", " previews", HaveField("PriorityClass", "previews")),
	Entry("taints", "PREVIEW_TOLERATIONS", "a=b:NoSchedule,spot", HaveField("Tolerations", []corev1.Toleration{
		{Key: "a", Operator: "Equal", Value: "b", Effect: "NoSchedule"}, {Key: "spot", Operator: "Exists"},
	})),
	Entry("pod labels", "PREVIEW_POD_LABELS", " team=web, example.com/empty=,", HaveField("PodLabels", map[string]string{"team": "web", "example.com/empty": ""})),
	Entry("pod annotations", "PREVIEW_POD_ANNOTATIONS", `a=b=c d, "ports=80,443","json={""a"": 1}"`,
		HaveField("PodAnnotations", map[string]string{"a": "b=c d", "ports": "80,443", "json": `{"a": 1}`})),
	Entry("copied labels", "PREVIEW_COPIED_LABELS", "team, example.com/owner", HaveField("CopiedLabels", []string{"team", "example.com/owner"})),
	Entry("isolation of previews", "PREVIEW_ISOLATION", "Previews", And(HaveField("Isolation", true), HaveField("WebAppIsolation", false))),
	Entry("isolation of every app", "PREVIEW_ISOLATION", "true", And(HaveField("Isolation", true), HaveField("WebAppIsolation", true))),
	Entry("no isolation", "PREVIEW_ISOLATION", "false", And(HaveField("Isolation", false), HaveField("WebAppIsolation", false))),
	Entry("a cluster's domain", "PREVIEW_CLUSTER_DOMAIN", "K8s.Example.", HaveField("ClusterDomain", "k8s.example")),
	Entry("a base URL", "PREVIEW_BASE_URL", "https://Preview.Example.com/", HaveField("BaseURL.Host", "preview.example.com")),
	Entry("sharing, which is on by default", "", "", And(HaveField("Sharing", true), HaveField("Prices", BeNil()), HaveField("RecordRetention", BeZero()))),
	Entry("retention", "PREVIEW_RECORD_RETENTION", "7d", HaveField("RecordRetention", 168*time.Hour)),
	Entry("a certificate", "PREVIEW_TLS_SECRET", "wildcard.tls", HaveField("TLSSecret", "wildcard.tls")),
	Entry("a class of snapshots", "PREVIEW_SNAPSHOT_CLASS", "ebs", HaveField("SnapshotClass", "ebs")),
	Entry("no sign-in", "PREVIEW_AUTH", "none", HaveField("Auth.Open", true)),
	Entry("oauth2-proxy", "PREVIEW_AUTH", "http://oauth2-proxy:4180", HaveField("Auth.Proxy.Host", "oauth2-proxy:4180")),
)

var _ = DescribeTable("A bad setting is named", func(name string, values ...string) {
	for _, value := range values {
		_, err := parse(name, value)
		Expect(err).To(MatchError(HavePrefix(name+"=")), value)
	}
},
	Entry(nil, "WATCH_NAMESPACE", "a,b", "*", "Upper"),
	Entry(nil, "PREVIEW_MAX_LIFETIME", "30", "0", "-1h", "10s", "1w", "99999d", "d"),
	Entry(nil, "PREVIEW_ALLOWED_IMAGES", ",", "https://ghcr.io", "ghcr.io/*", "ghcr.io/a:tag"),
	Entry(nil, "PREVIEW_NODE_SELECTOR", "spot", "a=b c"),
	Entry(nil, "PREVIEW_PRIORITY_CLASS", "Low", "a,b"),
	Entry(nil, "PREVIEW_TOLERATIONS", "a=b:Never", "=b"),
	Entry(nil, "PREVIEW_POD_LABELS", "team", "a=b c", "app.kubernetes.io/name=preview-router", "platform.neuralops.ca/workload=db"),
	Entry(nil, "PREVIEW_POD_ANNOTATIONS", "ports=80,443", `a="b"`, "a b=c", "platform.neuralops.ca/revision=1"),
	Entry(nil, "PREVIEW_COPIED_LABELS", "team=web", "app.kubernetes.io/name", "pod-template-hash", "platform.neuralops.ca/preview-uid"),
	Entry(nil, "PREVIEW_CLUSTER_DOMAIN", ".cluster.local", "a b"),
	Entry(nil, "PREVIEW_ISOLATION", "maybe", "preview", "webapps"),
	Entry(nil, "PREVIEW_BASE_URL", "example.com", "https://*.example.com", "https://example.com/path", "http://192.0.2.1", "http://example.com:0", "http://example.com:65536"),
	Entry(nil, "PREVIEW_TLS_SECRET", "other/wildcard", "Wildcard"),
	Entry(nil, "PREVIEW_SNAPSHOT_CLASS", "EBS snapshots"),
	Entry(nil, "PREVIEW_AUTH", "false", "oauth2-proxy:4180"),
	Entry(nil, "PREVIEW_OPERATORS", "example.com", "dev", "@", "group:", "*@example.com", "a@example.com b@example.com", "a@example.com;b@example.com", ","),
	Entry(nil, "PREVIEW_SHARING", "off"),
	Entry(nil, "PREVIEW_RECORD_RETENTION", "0", "7", "never"),
	Entry(nil, "PREVIEW_PRICE_CPU_HOUR", "$0.04", "0,04", "-1", "NaN", "Inf"),
)

var _ = It("asks for the other price when only one is set", func() {
	_, err := parse("PREVIEW_PRICE_CPU_HOUR", "0.04")
	Expect(err).To(MatchError(And(HavePrefix("PREVIEW_PRICE_GIB_HOUR="), ContainSubstring("both"))))
})

var _ = DescribeTable("PREVIEW_OPERATORS", func(value, address string, included bool, groups ...string) {
	s, err := parse("PREVIEW_OPERATORS", value)
	Expect(err).NotTo(HaveOccurred())
	Expect(s.Operators.Include(address, groups)).To(Equal(included))
},
	Entry("is nobody by default", "", "", false), Entry(nil, "*", "", true),
	Entry(nil, "Dev@example.com, qa@example.com", "dev@Example.com", true), Entry(nil, "dev@example.com", "other-dev@example.com", false),
	Entry(nil, "@example.com", "dev@example.com", true), Entry(nil, "@example.com", "dev@not-example.com", false),
	Entry(nil, "@example.com", "dev@sub.example.com", false), Entry(nil, "@example.com", "dev@example.com@other.test", false),
	Entry("a letter that only folds to another", "desk@example.com", "des\u212a@example.com", false),
	Entry(nil, "group:acme:Web team", "dev@example.com", true, "acme", "acme:Web team"), Entry(nil, "group:acme", "acme", false, "acme:web"),
)

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"90m", "36h", "7d", "1d12h", "1.5h", "99999d2562047h", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, err := settings.ParseDuration(text); err == nil {
			g := NewWithT(t)
			g.Expect(parsed).To(BeNumerically(">", 0))
			if plain, err := time.ParseDuration(text); err == nil {
				g.Expect(parsed).To(Equal(plain))
			}
		}
	})
}
