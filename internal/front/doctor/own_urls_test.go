package doctor

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("Calls of a preview's own URL are judged", func(base, name, host string, later time.Duration, level Level, words string) {
	var secret *corev1.Secret
	if host != "" {
		secret = TLSSecret("ns", name, host)
	}
	s := Must(variables{"PREVIEW_BASE_URL": base, "PREVIEW_TLS_SECRET": name}.parse("ns"))
	Expect(judgeOwnURLs(s, secret, time.Now().Add(later))).To(ConsistOf(And(HaveField("Level", level), HaveField("Text", ContainSubstring(words)))))
},
	Entry("below localhost", "", "", "", time.Hour, OK, "curl"),
	Entry("under http", "http://p.test", "", "", time.Hour, OK, "can call"),
	Entry("under https", "https://p.test", "tls", "*.p.test", time.Hour, OK, "can call"),
	Entry("without the setting", "https://p.test", "", "", time.Hour, Warning, "no certificate"),
	Entry("without the Secret", "https://p.test", "tls", "", time.Hour, Failed, "does not exist"),
	Entry("without a wildcard", "https://p.test", "tls", "p.test", time.Hour, Failed, "does not cover *.p.test"),
	Entry("after the certificate's end", "https://p.test", "tls", "*.p.test", 48*time.Hour, Failed, "expired"),
)
