package router_test

import (
	"os"
	"regexp"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A shipped route waits for longer than the router does, and idles for less long", func(file, before string) {
	seconds := regexp.MustCompile(`(?m)^[^#\n]*` + regexp.QuoteMeta(before) + `"?(\d+)`).FindSubmatch(Must(os.ReadFile(Path("config/routes/" + file))))
	Expect(seconds).NotTo(BeNil())
	Expect(time.ParseDuration(string(seconds[1]) + "s")).To(And(
		BeNumerically(">", router.DefaultLimits.Wait+router.DefaultLimits.Proxy.FirstByte), BeNumerically("<", proxy.IdleTimeout)))
},
	Entry(nil, "alb.yaml", "idle_timeout.timeout_seconds="),
	Entry(nil, "auto-mode.yaml", "idle_timeout.timeout_seconds="),
	Entry(nil, "ingress.yaml", "nginx.ingress.kubernetes.io/proxy-read-timeout: "),
	Entry(nil, "ingress.yaml", "nginx.ingress.kubernetes.io/proxy-send-timeout: "),
	Entry(nil, "ingress.yaml", "nginx.org/proxy-read-timeout: "),
	Entry(nil, "ingress.yaml", "haproxy.org/timeout-server: "),
	Entry(nil, "ingress.yaml", "haproxy.router.openshift.io/timeout: "),
)
