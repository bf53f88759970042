package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// shopProject has rows, uploads and a generated password. The version "unique" has a migration that two orders of one item fail.
func shopProject(version string) fstest.MapFS {
	return fstest.MapFS{"compose.yaml": {Data: []byte(strings.NewReplacer("IMAGE", string(cluster.ShopImage("v1")), "THE_VERSION", version).Replace(`
x-shop: &shop
  image: IMAGE
  user: "0"
  environment: {PORT: 8080, VERSION: THE_VERSION, RECEIPTS: /receipts, DATABASE_URL: "postgres://postgres:${DB_PASSWORD:-local}@db/postgres"}
services:
  db:
    image: postgres:17
    environment: {POSTGRES_PASSWORD: "${DB_PASSWORD:-local}"}
    volumes: ["rows:/var/lib/postgresql/data"]
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1], interval: 1s}
  migrate:
    <<: *shop
    command: migrate
    depends_on: {db: {condition: service_healthy}}
  seed:
    <<: *shop
    command: seed
    volumes: ["receipts:/receipts"]
    x-preview: {when: Empty}
    depends_on: {migrate: {condition: service_completed_successfully}}
  web:
    <<: *shop
    command: serve
    ports: ["8000:8080"]
    volumes: ["receipts:/receipts"]
    depends_on: {seed: {condition: service_completed_successfully}}
volumes: {rows: {}, receipts: {}}
x-preview:
  generatedSecrets: [DB_PASSWORD]
  about: "Order <b>tea</b> as @admin"
`))}}
}

var _ = Describe("A source with a baseline", Ordered, long, func() {
	var (
		repo                    *repository
		source                  *v1alpha1.PreviewSource
		baseline, first, second *v1alpha1.PreviewApp
		router                  Visitor
		filledAt                string
	)
	order := func(preview *v1alpha1.PreviewApp, item string) {
		GinkgoHelper()
		Expect(router.Ask(http.MethodPost, preview.Status.URL+"/orders?item="+item)).To(Equal("200 "))
	}
	holds := func(preview *v1alpha1.PreviewApp, rows, receipts string) {
		GinkgoHelper()
		Eventually(router.Page).WithArguments(preview.Status.URL + "/orders").Should(Equal("200 " + rows))
		Expect(router.Page(preview.Status.URL + "/receipts")).To(Equal("200 " + receipts))
	}
	passwordOf := func(preview *v1alpha1.PreviewApp) string {
		secret := &corev1.Secret{ObjectMeta: Meta(preview.Namespace, render.Name(preview, v1alpha1.WorkloadApp))}
		Expect(cluster.Refresh(secret)).To(Succeed())
		return string(secret.Data["DB_PASSWORD"])
	}
	// started waits for one step at a time, since a busy node takes minutes for them all.
	started := func(preview *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
		GinkgoHelper()
		for _, step := range []string{"db", "migrate" + v1alpha1.JobSuffix} {
			cluster.Await(preview, HaveField("Status.ReadyRevisions", ContainElement(HaveField("Name", step))))
		}
		return ready(preview)
	}
	awaitBaseline := func(matcher OmegaMatcher) {
		GinkgoHelper()
		cluster.Await(source, HaveField("Status.Baseline", And(Not(BeNil()), matcher)))
	}

	BeforeAll(func() {
		namespace := ownNamespace("baseline")
		enforce(namespace, "baseline")
		installSmall(namespace)
		baseline, first, second = Preview(namespace, "shop-main"), Preview(namespace, "shop-pr-1"), Preview(namespace, "shop-pr-2")
		repo = sharedGitea.newRepository()
		filledAt = repo.commitTo("main", shopProject("v1"))
		var secret *corev1.Secret
		secret, source = repo.source(namespace)
		source.Name, source.Spec.Template, source.Spec.From = "shop", v1alpha1.PreviewTemplate{}, &v1alpha1.From{}
		source.Spec.Baseline = &v1alpha1.Baseline{Branch: "main"}
		cluster.Add(secret, source)
		awaitOperator(namespace)
		router = viaRouter(namespace)
	})

	It("runs its branch, which is seeded once, and takes a snapshot that someone asks for as the baseline", func() {
		started(baseline)
		awaitBaseline(HaveField("Commit", filledAt))
		holds(ready(baseline), "sample", "sample")
		Eventually(repo.Status).WithArguments(filledAt).Should(HaveField("State", change.Success))
		order(baseline, "tea")
		order(baseline, "tea")

		Output(asDeveloper(source.Namespace)("snapshot shop-main filled"))
		awaitBaseline(HaveField("Snapshot", "filled"))
		holds(ready(baseline), "sample,tea,tea", "sample,tea")
	})

	It("gives two requests its rows, uploads and password, and keeps what each writes to itself", func() {
		repo.Open(change.Change{Title: "Sell milk", Branch: "milk"})
		repo.Open(change.Change{Title: "Sell rice", Branch: "rice"})
		order(started(first), "milk")
		order(started(second), "rice")
		order(baseline, "salt")

		holds(first, "sample,tea,tea,milk", "milk,sample,tea")
		holds(second, "sample,tea,tea,rice", "rice,sample,tea")
		holds(baseline, "sample,tea,tea,salt", "salt,sample,tea")
		Expect([]string{passwordOf(first), passwordOf(second)}).To(HaveEach(And(Not(BeEmpty()), Equal(passwordOf(baseline)))))
		Eventually(repo.comments).Should(And(HaveLen(2), HaveEach(And(ContainSubstring(filledAt[:7]), ContainSubstring("\n    Order <b>tea</b> as @admin")))))
		repo.Shut(2)
	})

	It("turns a request red whose migration fails on those rows, although it passes on none", func() {
		commit := repo.Commit(1, shopProject("unique"))
		Eventually(repo.Status).WithArguments(commit).Should(HaveField("State", change.Failure))
		Eventually(repo.comments).Should(ContainElement(MatchRegexp(`(?s)migrate.*code 1`)))
		developer := func(line string) string {
			return Output(outside("kubectl", append([]string{"preview", "--namespace", source.Namespace}, strings.Fields(line)...)...))
		}
		Expect(developer("logs shop-pr-1 -c migrate")).To(ContainSubstring("could not create unique index"))

		developer("restart shop-pr-1 --empty")
		holds(ready(first), "sample", "sample")
		Expect(router.Page(first.Status.URL + "/migrations")).To(Equal("200 unique"))
	})

	It("does not let a branch name a snapshot", func() {
		cluster.Edit(source, func() { source.Spec.From = &v1alpha1.From{Files: []string{"preview.yaml"}} })
		commit := repo.Commit(1, fstest.MapFS{"preview.yaml": {Data: fmt.Appendf(nil,
			"apiVersion: platform.neuralops.ca/v1alpha1\nkind: PreviewApp\nspec:\n  image: %s\n  dataFrom: {snapshot: filled}\n", Image)}})
		cluster.Await(source, HaveField("Status.PullRequests", ContainElement(And(
			HaveField("Commit", commit), HaveField("Message", MatchRegexp(`preview.yaml:5.*dataFrom`))))))
	})
})
