package cli_test

import (
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("up", func() {
	BeforeEach(startManager)

	It("changes only what its flags name, and counts --ttl from now", func() {
		first := up("shop")
		Expect(run("up shop --port 3000 --replicas 2 --env A- --env C=x=y")).To(succeedWith("^http"))
		Expect(read("shop")).To(And(HaveField("UID", first.UID), HaveField("Status.ExpiresAt", first.Status.ExpiresAt), HaveField("Spec", And(
			HaveField("Image", BeEquivalentTo("shop:1")), HaveField("Replicas", int32(2)), HaveField("Port.ContainerPort", int32(3000)),
			HaveField("Env", []v1alpha1.EnvVar{{Name: "B", Value: "2,3"}, {Name: "C", Value: "x=y"}})))))
		Expect(run("up shop --ttl 3d -o json")).To(succeedWith(`"phase": "Ready"`))
		Expect(read("shop").Status.ExpiresAt.Time).To(BeTemporally("~", time.Now().Add(72*time.Hour), time.Minute))
	})

	It("replaces an expired record, but not with a spec that would be refused", func() {
		old := up("shop")
		expire(old)
		Expect(run("up shop --replicas 9")).To(failWith("less than or equal to 3"))
		Expect(read("shop").UID).To(Equal(old.UID))
		Expect(up("shop").UID).NotTo(Equal(old.UID))
	})

	It("exits with the reason on a failure or a time-out", func() {
		Expect(run("up shop --image Upper/Case")).To(failWith("InvalidImage: app:"))
		slow := Preview(namespace, "slow")
		cluster.Add(slow)
		cluster.Await(slow, HaveReason(v1alpha1.ReasonRollingOut))
		Expect(run("up slow --timeout 1s --image", Image)).To(And(failWith("not ready after 1s"), failWith("\nerror: "), failWith("slow: RollingOut")))
	})

	It("refuses a variable that a file gives twice, also for a preview that exists", func() {
		up("shop")
		Expect(run("up -f", file(manifest("shop", "  env: [{name: A, value: x}, {name: A, value: z}]")))).To(failWith("Duplicate value"))
	})

	It("says that it was overtaken", func() {
		ended, said := later("up slow --image shop:1")
		Eventually(said).Should(gbytes.Say("slow: RollingOut"))
		slow := Preview(namespace, "slow")
		cluster.Edit(slow, func() { slow.Spec.Image = "shop:2" })
		Eventually(ended).Should(Receive(And(failWith("overtaken"), failWith("shop:2"))))
	})

	It("updates a preview that another up has only just created", func() {
		var tap Tap
		config, stop := Proxy(cluster.Config, &tap)
		DeferCleanup(stop)
		kubeconfig = Kubeconfig(config, namespace, GinkgoT().TempDir())
		posts := 0
		tap.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
			if call.Verb == "POST" {
				if posts++; posts == 2 { // The first is the rehearsal.
					cluster.Add(Preview(namespace, "shop"))
				}
			}
			return send()
		})
		Expect(up("shop").Spec).To(And(HaveField("Image", BeEquivalentTo("shop:1")), HaveField("Env", HaveLen(2))))
		Expect(tap.Writes(0)).To(ContainElement(HaveField("Code", http.StatusConflict)))
	})

	It("reads a file with comments and several documents", func() {
		content := "# Two previews.\n---\n" + manifest("one", "") + "---\n# Nothing.\n--- # More.\n" + manifest("two", "  ttlSeconds: 3600")
		Expect(run("up -f", file(content))).To(succeedWith(`^http://one\.\S+\nhttp://two\.\S+\n$`))
		Expect(read("two").Spec.TTLSeconds).To(BeEquivalentTo(3600))
	})

	It("takes a name and an image over a file's, and reads what list prints", func() {
		Expect(run("up pr-7 --image shop:2 --ttl 2d -f", file(manifest("one", "")))).To(succeedWith("pr-7"))
		before := read("pr-7")
		Expect(run("up -f", file(run("list -o yaml").Out))).To(succeedWith("pr-7"))
		Expect(read("pr-7").Spec).To(And(Equal(before.Spec), HaveField("Image", BeEquivalentTo("shop:2"))))
	})
})

var _ = Describe("up", func() {
	DescribeTable("applies nothing of a file with", func(second, cause string) {
		Expect(run("up -f", file(manifest("one", "")+"---\n"+second))).To(failWith(cause))
		Expect(run("list")).To(And(succeedWith("^$"), HaveField("Err", ContainSubstring("There is no preview"))))
	},
		Entry("a misspelt field", manifest("two", "  ttl: 60"), `:14: unknown field "spec.ttl"`),
		Entry("a value that the server refuses", manifest("two", "  healthPath: x"), "must start with /"),
		Entry("an unknown volume", manifest("two", "  mounts: [{volume: a, mountPath: /a}]"), `two: spec.mounts[/a]: there is no volume named "a"`),
		Entry("a past deadline", manifest("two", "  expiresAt: '2020-01-01T00:00:00Z'"), "has passed"),
		Entry("too much in it", strings.Repeat("# more\n", 2<<20), "more than 8 MiB"),
		Entry("a spec past the limit", manifest("two", "  args: [&a "+strings.Repeat("x", 16_000)+strings.Repeat(", *a", 70)+"]"), "two: the spec has"),
	)
})
