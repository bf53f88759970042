package upgrade_test

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/forge"
	. "neuralops.ca/preview-operator/test/harness"
)

// record has a released manager run one of everything, and writes down what it stored.
func record(program string) {
	cluster := StartAPIServer()
	defer cluster.Stop()
	server := prepare(cluster)
	GinkgoT().Setenv("PREVIEW_ISOLATION", "true")
	running := Start(GinkgoWriter, program, "-kubeconfig", Kubeconfig(cluster.Config, namespace, GinkgoT().TempDir()),
		"-metrics-bind-address", "0", "-health-probe-bind-address", "0")
	defer running.End(os.Interrupt)

	usable := map[string]string{v1alpha1.LabelUsable: "true"}
	named := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: usable}
	}
	cluster.Add(&corev1.Secret{ObjectMeta: named("keys"), StringData: map[string]string{"key": "1"}}, &corev1.Secret{ObjectMeta: named("pull")},
		&corev1.ServiceAccount{ObjectMeta: named("shop")}, &corev1.ConfigMap{ObjectMeta: named("shop"), Data: map[string]string{"mode": "test"}})

	plain, visited, asleep, expired := Preview(namespace, "plain"), Preview(namespace, "visited"), Shop(namespace, "asleep"), Preview(namespace, "expired")
	visited.Spec.SleepAfterSeconds, asleep.Spec.SleepAfterSeconds = new(int32(3600)), new(int32(10))
	stack := Only[*v1alpha1.PreviewApp](Load("internal/render/testdata/everything.yaml", namespace))
	webApp := Only[*v1alpha1.WebApp](Load("config/samples/platform_v1alpha1_webapp.yaml", namespace))
	server.Open(forge.PullRequest{Title: "First", Branch: "first"})
	server.Open(forge.PullRequest{Title: "Second", Branch: "second"})
	source := &v1alpha1.PreviewSource{ObjectMeta: Meta(namespace, "store"), Spec: v1alpha1.PreviewSourceSpec{
		Repository: server.Repository, Provider: v1alpha1.ProviderGitHub, SecretRef: v1alpha1.Reference{Name: "forge"}, IntervalSeconds: 5,
		Template: v1alpha1.PreviewTemplate{AppSpec: Shop(namespace, "").Spec.AppSpec},
	}}
	source.Spec.Template.Image = "example.com/shop:{{sha}}"
	cluster.Add(plain, visited, asleep, expired, stack, webApp, source)

	reach := func(app v1alpha1.App, matchers ...OmegaMatcher) {
		Eventually(func() (v1alpha1.App, error) {
			cluster.Complete(cluster.Objects(namespace)...)
			return app, cluster.Refresh(app)
		}).Should(And(matchers...))
	}
	ran := HaveField("Annotations", HaveKey(v1alpha1.AnnotationRunningCommit))
	for _, app := range []v1alpha1.App{plain, visited, expired, stack, webApp} {
		reach(app, HaveReason(v1alpha1.ReasonAvailable))
	}
	reach(Preview(namespace, "store-pr-1"), ran)
	reach(Preview(namespace, "store-pr-2"), ran)
	cluster.Edit(expired, func() { expired.Spec.ExpiresAt = new(metav1.Now()) })
	reach(expired, HaveReason(v1alpha1.ReasonExpired))
	reach(asleep, HaveReason(v1alpha1.ReasonSleeping), HaveField("Status.Replicas", BeZero()))
	activity := &corev1.ConfigMap{ObjectMeta: Meta(namespace, v1alpha1.ActivityConfigMap)}
	cluster.Edit(activity, func() {
		activity.Data = map[string]string{string(visited.UID): time.Now().UTC().Format(time.RFC3339Nano)}
	})

	// One request is caught between two commits, with its setup still to run.
	commit := server.Push(2)
	cluster.Await(Preview(namespace, "store-pr-2"), HaveReason(v1alpha1.ReasonSettingUp, commit))

	var documents []string
	for _, object := range everything(cluster) {
		object.GetObjectKind().SetGroupVersionKind(Must(cluster.GroupVersionKindFor(object)))
		object.SetManagedFields(nil)
		object.SetResourceVersion("")
		documents = append(documents, strings.ReplaceAll(string(Must(yaml.Marshal(object))), server.URL, forgeAddress))
	}
	version := strings.TrimPrefix(Run(program, "-version"), "manager v")
	Expect(os.WriteFile(filepath.Join("testdata", version, "objects.yaml"), []byte(strings.Join(documents, "---\n")), 0o600)).To(Succeed())
}
