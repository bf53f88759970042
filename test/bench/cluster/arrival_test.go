package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// imageArrival times from the end of an image's push until its pod's container runs. The previews begin to wait together,
// and the images come one by one, so the pushes fall at all points of the manager's and the kubelet's pauses.
func (s site) imageArrival(b *testing.B) {
	b.Helper()
	const previews = 9
	s.letManagerAskRegistry()
	defer s.patchManager(`"env": [{"name": "PREVIEW_ALLOWED_IMAGES", "$patch": "delete"}]`, "null")
	var all []*v1alpha1.PreviewApp
	for i := range previews {
		preview := s.preview(fmt.Sprint("awaited-", i), 1800)
		preview.Spec.Image = v1alpha1.Image(fmt.Sprintf("%s/awaited:%s-%d", s.Repository, s.namespace, i))
		s.Add(preview)
		all = append(all, preview)
	}
	for _, preview := range all {
		s.Await(preview, HaveReason(v1alpha1.ReasonWaitingForImage))
	}
	var ours, noticed, floor []float64
	for _, preview := range all {
		image := string(preview.Spec.Image)
		isOwn := func(pod *corev1.Pod) bool { return pod.Labels[v1alpha1.LabelPreview] == preview.Name }
		// A pod that has just replaced another pulls by itself.
		pulling := Anticipate(s.Cluster, &corev1.PodList{}, s.namespace, 1, func(pod *corev1.Pod) bool {
			return isOwn(pod) && (pod.Spec.Containers[0].Image != image || pod.Status.Phase == corev1.PodRunning)
		})
		running := Anticipate(s.Cluster, &corev1.PodList{}, s.namespace, 1, func(pod *corev1.Pod) bool { return isOwn(pod) && pod.Status.Phase == corev1.PodRunning })
		time.Sleep(rand.N(10 * time.Second))
		PushPage(image, image)
		pushed := time.Now()
		noticed, ours = append(noticed, pulling().Last().Sub(pushed).Seconds()), append(ours, running().Last().Sub(pushed).Seconds())
		floor = append(floor, s.startBarePod(preview))
		s.Remove(preview)
	}
	b.Logf("running after %.1f, noticed after %.1f, floor %.1f", ours, noticed, floor)
	Compare(b, "s", Median(ours), Median(floor))
	b.ReportMetric(Quantile(1, ours), "s-longest")
	b.ReportMetric(Median(noticed), "s-to-notice")
}

// startBarePod times a pod like the preview's, which is made when its image has just been pushed.
func (s site) startBarePod(preview *v1alpha1.PreviewApp) float64 {
	pod := &corev1.Pod{ObjectMeta: Meta(s.namespace, "bare-"+preview.Name), Spec: s.bare(preview, 1).Spec.Template.Spec}
	pod.Spec.Containers[0].Image += "-bare"
	PushPage(pod.Spec.Containers[0].Image, pod.Spec.Containers[0].Image)
	running := Anticipate(s.Cluster, &corev1.PodList{}, s.namespace, 1, func(p *corev1.Pod) bool {
		return p.Name == "bare-"+preview.Name && p.Status.Phase == corev1.PodRunning
	})
	defer s.Remove(pod)
	return timed(func() {
		s.Add(pod)
		running()
	})
}

// letManagerAskRegistry names the registry, which has a private address, and tells the manager's pods that address and its certificate.
func (s site) letManagerAskRegistry() {
	registry := os.Getenv("REGISTRY")
	s.patchManager(
		fmt.Sprintf(`"env": [{"name": "PREVIEW_ALLOWED_IMAGES", "value": %q}, {"name": "SSL_CERT_FILE", "value": "/var/run/secrets/kubernetes.io/serviceaccount/ca.crt"}]`, registry),
		fmt.Sprintf(`[{"ip": %q, "hostnames": [%q]}]`, Must(net.DefaultResolver.LookupHost(context.Background(), registry))[0], registry))
}

func (s site) patchManager(containerFields, hostAliases string) {
	Kubectl(s.namespace, "patch", "deployment", v1alpha1.ManagerName, "--patch",
		fmt.Sprintf(`{"spec": {"template": {"spec": {"hostAliases": %s, "containers": [{"name": "manager", %s}]}}}}`, hostAliases, containerFields))
	AwaitDeployments(s.namespace, v1alpha1.ManagerName)
}
