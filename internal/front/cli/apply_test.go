package cli_test

import (
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/text/encoding/unicode"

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

	two := "# Two previews.\n---\n" + manifest("one", "") + "---\n# Nothing.\n--- # More.\n" + manifest("two", "  ttlSeconds: 3600")
	DescribeTable("reads a file", func(content string) {
		Expect(run("up -f", file(content))).To(succeedWith(`^http://one\.\S+\nhttp://two\.\S+\n$`))
		Expect(read("two").Spec.TTLSeconds).To(BeEquivalentTo(3600))
	},
		Entry("with comments and several documents", two),
		Entry("with a byte-order mark and CRLF", "\ufeff"+strings.ReplaceAll(two, "\n", "\r\n")),
		Entry("in UTF-16", utf16(two)),
	)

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
		Entry("a misspelt field", manifest("two", "  ttl: 60"), `document 2: unknown field "spec.ttl"`),
		Entry("a text for a list", manifest("two", "  healthCommand: test -f /x"), "spec.healthCommand has a value of the wrong kind (string)"),
		Entry("a repeated key", manifest("two", "  image: other"), `"image" already set`),
		Entry("a zero", manifest("two", "  replicas: 0"), "at least 1"),
		Entry("a value that the server refuses", manifest("two", "  healthPath: x"), "must start with /"),
		Entry("an unknown volume", manifest("two", "  mounts: [{volume: a, mountPath: /a}]"), `two: spec.mounts[/a]: there is no volume named "a"`),
		Entry("a past deadline", manifest("two", "  expiresAt: '2020-01-01T00:00:00Z'"), "has passed"),
		Entry("another kind", "apiVersion: v1\nkind: ConfigMap", "kubectl apply"),
		Entry("a name twice", manifest("one", ""), "twice"),
		Entry("Latin-1", "# caf\xe9", "not UTF-8"),
		Entry("an endless exponent", manifest("two", `  resources: {requests: {cpu: "1e-999999999"}}`), "cpu: 1e-999999999 is out of range"),
		Entry("an endless number, in a component", manifest("two", "  components: [{name: a, resources: {limits: {memory: '"+strings.Repeat("9", 1e6)+"'}}}]"), "out of range"),
		Entry("a large anchor with many aliases", manifest("two", "  args: [&a "+strings.Repeat("x", 200_000)+strings.Repeat(", *a", 20_000)+"]"), "aliases written out"),
		Entry("an anchor that holds itself", "a: &a {<<: *a}", "holds itself"),
		Entry("too much in it", strings.Repeat("# more\n", 2<<20), "more than 8 MiB"),
		Entry("a spec past the limit", manifest("two", "  args: [&a "+strings.Repeat("x", 16_000)+strings.Repeat(", *a", 70)+"]"), "two: the spec has"),
	)
})

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}
