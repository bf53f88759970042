package e2e_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

// lastRelease is the folder with the last release's source, which hack/install has checked out.
func lastRelease() string { return filepath.Join(os.Getenv("PREVIEW_TOOLS"), "released") }

// tenants are what a team has running when the upgrade comes.
type tenants struct {
	namespace                  string
	shop, sleeper, ended, pull *v1alpha1.PreviewApp
	repo                       *repository
	request                    change.Change
	// wiki is nil unless the team has a Compose project too.
	wiki *wiki
	// pods is the number that all previews in the namespace have.
	pods int
}

func moveIn(namespace string) *tenants {
	By("starting a stack, a sleeping preview and a source")
	AwaitDeployments(namespace, v1alpha1.ManagerName, v1alpha1.RouterName)
	Expect(Kubectl(namespace, "exec", "deployment/preview-operator", "--", "/manager", "-version")).To(Equal("manager v" + lastVersion))
	t := &tenants{
		namespace: namespace, shop: Shop(namespace, "shop"), sleeper: Stack(namespace, strings.Repeat("z", 253), "sleepAfterSeconds: 10"),
		ended: Preview(namespace, "ended"), pull: Preview(namespace, "pull-pr-1"), repo: sharedGitea.newRepository(), pods: 5,
	}
	t.shop.Spec.Image, t.shop.Spec.Access, t.ended.Spec.ExpiresAt = cluster.ShopImage("v1"), v1alpha1.AccessPublic, new(metav1.Now())
	t.request = t.repo.Open(change.Change{Title: "Before the upgrade", Branch: "before"})
	PushPage(pullImage(t.request.Commit), "before")
	secret, source := t.repo.source(namespace)
	cluster.Add(t.shop, t.sleeper, t.ended, secret, source)
	ready(t.shop)
	router := viaRouter(namespace)
	Expect(router.Ask("POST", t.shop.Status.URL+"/orders?item=tea")).To(Equal("200 "))
	Eventually(router.Page).WithArguments(t.shop.Status.URL + "/orders").Should(Equal("200 tea shipped"))
	Eventually(t.repo.Status).WithArguments(t.request.Commit).Should(HaveField("State", change.Success))
	ready(t.pull)
	cluster.Await(t.ended, HaveReason(v1alpha1.ReasonExpired))
	cluster.Await(t.sleeper, HaveReason(v1alpha1.ReasonSleeping))
	Eventually(podsOf).WithArguments(t.sleeper).Should(BeEmpty())
	return t
}

func moveInWithWiki(namespace string) *tenants {
	project, t := openWiki(namespace), moveIn(namespace)
	project.writeData()
	t.wiki, t.pods = project, t.pods+2
	return t
}

// restarts has an entry for each pod of every preview but the excepted ones.
func (t *tenants) restarts(except ...*v1alpha1.PreviewApp) map[types.UID]int32 {
	counts := map[types.UID]int32{}
	for _, pod := range cluster.Pods(t.namespace, map[string]string{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}) {
		owner := types.UID(pod.Labels[v1alpha1.LabelPreviewUID])
		if owner != "" && !slices.ContainsFunc(except, func(preview *v1alpha1.PreviewApp) bool { return preview.UID == owner }) {
			Expect(pod.DeletionTimestamp).To(BeNil(), pod.Name)
			Expect(pod.Status.ContainerStatuses).To(HaveLen(1), pod.Name)
			counts[pod.UID] = pod.Status.ContainerStatuses[0].RestartCount
		}
	}
	return counts
}

// liveThrough upgrades while a pod orders numbered items from the shop, through the router's Service. It prints each number, or else the failure.
func (t *tenants) liveThrough(upgrade func()) {
	answers := func() string { return Kubectl(t.namespace, "logs", "visitor") }
	cluster.Add(scriptPod(t.namespace, "visitor",
		`while :; do n=$((n+1)); wget -qO- --post-data '' --header 'Host: shop.localhost' "http://preview-router:8080/orders?item=$n" 2>&1 && echo $n; sleep 0.1; done`))
	Kubectl(t.namespace, "wait", "pod/visitor", "--for", "condition=Ready", "--timeout", "1m")
	Eventually(answers).ShouldNot(BeEmpty())
	before, lasting := t.restarts(), t.restarts(t.sleeper, t.pull)
	Expect(before).To(HaveLen(t.pods))

	By("upgrading")
	upgrade()
	awaitOperator(t.namespace)
	for _, program := range []string{v1alpha1.ManagerName, v1alpha1.RouterName} {
		Eventually(cluster.Pods).WithArguments(t.namespace, map[string]string{"app.kubernetes.io/name": program}).
			Should(And(HaveLen(2), HaveEach(HaveField("Spec.Containers", ConsistOf(HaveField("Image", HaveSuffix(":v"+version)))))))
	}
	acknowledged := strings.Split(answers(), "\n")
	Expect(acknowledged).To(HaveEach(MatchRegexp(`^\d+$`)))
	for _, preview := range []*v1alpha1.PreviewApp{t.shop, t.sleeper, t.pull} {
		was := preview.DeepCopy()
		cluster.Await(preview, HaveField("Status.Revisions", Not(BeEmpty()))) // The new manager has passed over it.
		Expect(preview).To(And(HaveField("UID", was.UID), HaveField("Spec", was.Spec), HaveField("Status.ExpiresAt", was.Status.ExpiresAt),
			HaveField("Status.URL", was.Status.URL), HaveField("Status.Phase", was.Status.Phase)))
	}
	cluster.Await(t.ended, HaveReason(v1alpha1.ReasonExpired), HaveField("Status.ExpiresAt", t.ended.Status.ExpiresAt))
	Expect(t.restarts()).To(Equal(before))

	By("waking, and following a new commit")
	commit := t.repo.Push(t.request.Number)
	PushPage(pullImage(commit), "after")
	router := viaRouter(t.namespace)
	Expect(router.Page(t.sleeper.Status.URL)).To(ContainSubstring(welcome))
	Eventually(router.Page).WithArguments(t.pull.Status.URL).Should(Equal("200 after"))
	Expect(t.repo.comments()).To(HaveLen(1))
	// Only now is it certain that the new manager leads, and has seen every preview.
	Expect(t.restarts(t.sleeper, t.pull)).To(Equal(lasting))
	Expect(Output(outside("kubectl", "preview", "doctor", "--namespace", t.namespace))).To(MatchRegexp(`ok +Sources +pull polls`))
	cluster.Remove(&corev1.Pod{ObjectMeta: Meta(t.namespace, "visitor")})

	By("giving the stack its next version")
	cluster.Edit(t.shop, func() { t.shop.Spec.Image = cluster.ShopImage("v2") })
	Expect(listed(router, ready(t.shop), "/migrations")).To(Equal([]string{"v1", "v2"}))
	rows := sets.New(strings.Fields(strings.Join(listed(router, t.shop, "/orders"), " "))...)
	Expect(sets.New(acknowledged...).Insert("tea").Difference(rows)).To(BeEmpty(), "rows are lost")
	if t.wiki != nil {
		t.wiki.expectData()
		t.wiki.liveThroughCommit()
	}
}

// uninstall follows docs/install.md.
func uninstall(namespace string, remove func()) {
	By("uninstalling")
	Expect(forbidden(namespace)).To(BeEmpty())
	Run("kubectl", "label", "namespace", namespace, uninstalled+"=true")
	Kubectl(namespace, "delete", "previewsources", "--all")
	Kubectl(namespace, "delete", "previewapps,webapps,previewsnapshots", "--all")
	remove()
	Eventually(Kubectl).WithArguments(namespace, "get", "deployments,jobs,pvc,previewapps", "--output", "name").Should(BeEmpty())
	Run("kubectl", "get", "crd", "previewapps.platform.neuralops.ca")
}

func uninstallFromOLM(namespace string) {
	uninstall(namespace, func() {
		Kubectl(namespace, "delete", "subscription,csv", "--selector", "operators.coreos.com/preview-operator."+namespace)
		Kubectl(namespace, "delete", "catalogsource", "--all")
	})
}

func awaitCSV(namespace, wanted string) {
	GinkgoHelper()
	Eventually(func() string {
		return Kubectl(namespace, "get", "csv", "--output", "jsonpath={.items[*].spec.version} {.items[*].status.phase}")
	}, 5*time.Minute, 2*time.Second).Should(Equal(wanted + " Succeeded"))
}

// The old CRDs would drop fields from every other spec's previews, so this runs alone.
// For the same reason all three installs must have their previews before the first one upgrades.
var _ = Describe("An upgrade from the last release", Serial, func() {
	var subscribed, bundled, charted *tenants

	BeforeEach(func() {
		By("building the last release")
		dist := filepath.Join(work, lastVersion)
		cluster.Make(lastVersion, "-C", lastRelease(), "publish", "chart", "DIST="+dist)
		DeferCleanup(Run, "make", "install")
		Run("kubectl", "apply", "--kustomize", filepath.Join(lastRelease(), "config/crd"))
		baseline := func(prefix string) string {
			namespace, remove := newNamespace(prefix, "baseline")
			DeferCleanup(remove)
			return namespace
		}
		concurrently(func() {
			namespace := baseline("upgrade-subscription")
			subscribe(namespace, lastVersion)
			awaitCSV(namespace, lastVersion)
			subscribed = moveInWithWiki(namespace)
		}, func() {
			namespace := baseline("upgrade-bundle")
			runBundle("bundle", namespace, lastVersion)
			bundled = moveIn(namespace)
		}, func() {
			namespace := baseline("upgrade-helm")
			Run("helm", "install", "preview-operator", filepath.Join(dist, "preview-operator-"+lastVersion+".tgz"), "--namespace", namespace, "--set", "settings.maxLifetime=9d")
			charted = moveInWithWiki(namespace)
		})
	})

	It("is unnoticed under a Subscription, with run bundle-upgrade and with Helm, and each preview keeps its data through its next version", func() {
		concurrently(func() {
			subscribed.liveThrough(func() {
				Kubectl(subscribed.namespace, "patch", "catalogsource/preview-operator", "--type", "merge",
					"--patch", `{"spec": {"image": "`+cluster.Repository+`/preview-operator-catalog:v`+version+`"}}`)
				awaitCSV(subscribed.namespace, version)
			})
			uninstallFromOLM(subscribed.namespace)
		}, func() {
			bundled.liveThrough(func() {
				runBundle("bundle-upgrade", bundled.namespace, version)
				awaitCSV(bundled.namespace, version)
			})
			uninstallFromOLM(bundled.namespace)
		}, func() {
			charted.liveThrough(func() {
				Output(outside("kubectl", "apply", "--filename", "crds.yaml"))
				Output(outside("helm", "upgrade", "preview-operator", chart, "--namespace", charted.namespace, "--reset-then-reuse-values"))
			})
			uninstall(charted.namespace, func() { Run("helm", "uninstall", "preview-operator", "--namespace", charted.namespace) })
		})
	})
})
