package e2e_test

import (
	"fmt"
	"slices"
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("gives a source's Secret to a Compose project on Gitea, and keeps it from every new pod once it is dropped while Gitea is down", medium, func() {
	const value = "sk-test-4242"
	// The worker cannot run without the key, so its old version is never succeeded.
	project := fmt.Sprintf(`services:
  web:
    image: %[1]s
    user: "101"
    ports: ["8080:8080"]
    environment: {PAY_KEY: "${PAY_KEY}", PAY_URL: "https://${PAY_KEY}@pay.example.com"}
  worker:
    image: %[1]s
    user: "101"
    entrypoint: [sh, -c, 'trap exit TERM; while [ -n "$$PAY_KEY" ]; do sleep 1; done; exit 1']
    env_file: worker.env
`, Image)
	server := startGitea()
	namespace, repo := installed(), server.newRepository()
	repo.Commit(repo.Open(change.Change{Title: "Pay", Branch: "pay"}).Number, fstest.MapFS{
		"compose.yaml": {Data: []byte(project)}, "worker.env": {Data: []byte("PAY_KEY=placeholder\n")},
	})
	keys := &corev1.Secret{ObjectMeta: Meta(namespace, "pay-keys"), StringData: map[string]string{"PAY_KEY": value}}
	keys.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
	token, source := repo.source(namespace)
	token.Name, source.Name, source.Spec.SecretRef.Name = "pay-forge", "pay", "pay-forge"
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{EnvFrom: []v1alpha1.SourceEnvFrom{
		{EnvFromSource: v1alpha1.EnvFromSource{SecretRef: &v1alpha1.ConfigReference{Name: "pay-keys"}}},
	}}
	cluster.Add(keys, token, source)
	DeferCleanup(func() { cluster.Remove(source, token, keys) })
	preview := ready(Preview(namespace, "pay-pr-1"))
	pods := func() []corev1.Pod {
		return cluster.Pods(namespace, map[string]string{v1alpha1.LabelPreviewUID: string(preview.UID)})
	}

	By("reading the value in the containers")
	Expect(pods()).To(HaveLen(2))
	for _, pod := range pods() {
		Expect(Kubectl(namespace, "exec", pod.Name, "--", "sh", "-c", "echo $PAY_KEY")).To(Equal(value))
	}
	Expect(Kubectl(namespace, "exec", "deployment/"+preview.Status.DeploymentName, "--", "sh", "-c", "echo $PAY_URL")).To(Equal("https://" + value + "@pay.example.com"))
	Expect(Kubectl(namespace, "get", "previewapps,pods,configmaps", "--output", "yaml")).NotTo(ContainSubstring(value))

	By("stopping Gitea, and dropping the Secret")
	server.stop()
	DeferCleanup(func() {
		server.resume()
		cluster.Await(source, HaveField("Status.Conditions", ContainElement(HaveField("Reason", v1alpha1.ReasonPolled))))
	})
	cluster.Await(source, HaveField("Status.Conditions", ContainElement(HaveField("Reason", v1alpha1.ReasonForgeUnavailable))))
	old := pods()
	cluster.Edit(source, func() { source.Spec.From.EnvFrom = nil })
	cluster.Await(preview, HaveReason(v1alpha1.ReasonCrashLooping))

	By("losing the old pods")
	for _, pod := range old {
		Kubectl(namespace, "delete", "pod", pod.Name, "--ignore-not-found")
	}
	holders := func() (uids []types.UID) {
		for _, pod := range pods() {
			_, references := workload.OfPod(&pod.Spec, pod.Labels[v1alpha1.LabelWorkload])
			if slices.ContainsFunc(references, func(reference workload.Reference) bool { return reference.Name == keys.Name }) {
				uids = append(uids, pod.UID)
			}
		}
		return uids
	}
	Consistently(holders, 5*time.Second).Should(BeEmpty())
	Expect(pods()).NotTo(BeEmpty())
})
