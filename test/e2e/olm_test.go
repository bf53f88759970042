package e2e_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	operatorsv1alpha1 "github.com/operator-framework/api/pkg/operators/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// release is the folder that make release has filled for the next version, whose images are pushed.
var release = shared(func() string {
	By("making a release")
	dist := filepath.Join(work, nextVersion)
	cluster.Make(nextVersion, "release", "DIST="+dist, "PLUGIN_PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	cluster.Make(nextVersion, "image-push", "bundle-build", "bundle-push", "catalog-build", "catalog-push", "BUNDLE_DIR="+dist, "DIST="+dist)
	Run("tar", "-C", dist, "-xf", filepath.Join(dist, "kubectl-preview_"+nextVersion+"_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	return dist
})

func readCSV(folder string) (csv operatorsv1alpha1.ClusterServiceVersion) {
	Expect(yaml.UnmarshalStrict(Must(os.ReadFile(filepath.Join(folder, "bundle/manifests/preview-operator.clusterserviceversion.yaml"))), &csv)).To(Succeed())
	return csv
}

var _ = Describe("OLM", func() {
	It("is asked for one namespace and no cluster permission", func() {
		spec := readCSV(Path(".")).Spec
		Expect(spec.InstallStrategy.StrategySpec.ClusterPermissions).To(BeEmpty())
		Expect(spec.InstallModes).To(HaveEach(Or(HaveField("Supported", false), HaveField("Type", operatorsv1alpha1.InstallModeTypeOwnNamespace))))
	})

	It("passes all six scorecard tests", func() {
		args := []string{"scorecard", "bundle", "--namespace", bundled(), "--pod-security", "restricted", "--wait-time", "3m"}
		if os.Getenv("CLUSTER_DRIVER") == "node" {
			args = append(args, "--untar-image", "registry.test/ubi9/ubi:9.4", "--storage-image", "registry.test/ubi9/ubi:9.4")
		}
		report := Run("operator-sdk", args...)
		Expect(strings.Count(report, "State: pass")).To(Equal(6), report)
	})

	It("upgrades a Subscription while previews keep their pods and their deadlines", func() {
		namespace := ownNamespace("upgrade")
		subscribe(namespace)
		live, edge, ended := Preview(namespace, "live"), Preview(namespace, strings.Repeat("e", 253)), Preview(namespace, "ended")
		edge.Spec.TTLSeconds, edge.Spec.Replicas, edge.Spec.SleepAfterSeconds = 86400, 3, new(int32(1<<31-1))
		ended.Spec.ExpiresAt = new(metav1.Now())
		cluster.Add(live, edge, ended)
		cluster.Await(ended, HaveReason(v1alpha1.ReasonExpired))
		ready(live)
		ready(edge)
		pods := append(podsOf(live), podsOf(edge)...)

		Expect(readCSV(release()).Spec.Replaces).To(Equal("preview-operator.v" + version))
		Kubectl(namespace, "patch", "catalogsource/preview-operator", "--type", "merge",
			"--patch", `{"spec": {"image": "`+cluster.Repository+`/preview-operator-catalog:v`+nextVersion+`"}}`)
		Eventually(func() string {
			return Kubectl(namespace, "get", "csv", "--output", "jsonpath={.items[*].spec.version} {.items[*].status.phase}")
		}, 5*time.Minute, time.Second).Should(Equal(nextVersion + " Succeeded"))
		awaitOperator(namespace)
		Expect(Kubectl(namespace, "exec", "deployment/preview-operator", "--", "/router", "-version")).To(Equal("router v" + nextVersion))

		Expect(viaRouter(namespace).Page(ready(start(Preview(namespace, "after"))).Status.URL)).To(ContainSubstring(welcome))
		for _, preview := range []*v1alpha1.PreviewApp{live, edge, ended} {
			before := preview.DeepCopy()
			Expect(cluster.Refresh(preview)).To(Succeed())
			Expect(preview.Status).To(Equal(before.Status))
		}
		Expect(append(podsOf(live), podsOf(edge)...)).To(ConsistOf(pods))
	})
})
