package registry_test

import (
	"context"
	"fmt"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clock "k8s.io/utils/clock/testing"

	"neuralops.ca/preview-operator/internal/remote/registry"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A Watcher", func() {
	var fake *Registry
	var now *clock.FakeClock
	var watcher *registry.Watcher
	BeforeEach(func() {
		fake, now = StartRegistry(), clock.NewFakeClock(time.Now())
		watcher = registry.NewWatcher(now, patient)
	})
	ask := func(image string) registry.Answer {
		return watcher.Ask(context.Background(), "named", registry.Access{MayBePrivate: func(host string) bool { return host == fake.Host }}, fake.Host+"/"+image)
	}

	It("sends one request in each interval, however many pods wait, and sees the image arrive", func() {
		first := ask("shop:1")
		Expect(first).To(Equal(registry.Answer{Next: now.Now().Add(2 * time.Second)}))
		fake.Push("shop:1", "{}")
		fake.Requests()
		Expect(ask("shop:1")).To(Equal(first))
		now.SetTime(first.Next)
		Expect(ask("shop:1").Digest).To(HavePrefix("sha256:"))
		Expect(fake.Requests()).To(HaveExactElements("HEAD /v2/shop/manifests/1"))
	})

	It("sends ten requests a second to a registry, however many images are awaited", func() {
		round := func() []string {
			for i := range 200 {
				Expect(ask(fmt.Sprint("shop:", i)).Next).To(BeTemporally("~", now.Now(), 2*time.Second))
			}
			return fake.Requests()
		}
		round()
		now.Step(time.Second)
		Expect(round()).To(HaveLen(10))
	})

	DescribeTable("pauses after a refusal", func(status int, otherImage OmegaMatcher) {
		fake.Intercept("HEAD", func(w http.ResponseWriter, _ *http.Request) bool { w.WriteHeader(status); return true })
		Expect(ask("shop:1")).To(And(HaveField("Err", HaveOccurred()), HaveField("Next", now.Now().Add(30*time.Second))))
		fake.Requests()
		now.Step(29 * time.Second)
		ask("shop:1")
		Expect(fake.Requests()).To(BeEmpty())
		ask("other:1")
		Expect(fake.Requests()).To(otherImage)
	},
		Entry("for that image", http.StatusForbidden, Not(BeEmpty())),
		Entry("for the whole registry, if that is limiting", http.StatusTooManyRequests, BeEmpty()),
	)

	It("shares neither an answer nor a connection with a caller that may not reach the registry", func() {
		image := fake.Push("shop:1", "{}")
		Expect(ask("shop:1").Digest).NotTo(BeEmpty())
		fake.Requests()
		Expect(watcher.Ask(context.Background(), "other", registry.Access{}, image)).To(And(HaveField("Digest", ""), HaveField("Err", MatchError(ContainSubstring("private address")))))
		Expect(fake.Requests()).To(BeEmpty())
	})
})
