package e2e_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/wait"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// onSpares are the chart's values that put one of its programs, or with "settings" the previews, on the spare nodes.
func onSpares(key string) []string {
	selector := "--set-string=" + key + ".nodeSelector." + strings.ReplaceAll(SpareKey, ".", `\.`) + "=true"
	if key == "settings" {
		return []string{selector, "--set=settings.tolerations[0]=" + SpareKey}
	}
	return []string{selector, fmt.Sprintf("--set=%[1]s.tolerations[0].key=%[2]s,%[1]s.tolerations[0].operator=Exists", key, SpareKey)}
}

// installForSpares installs the operator in a new namespace, with its previews on the spare nodes.
func installForSpares(flags ...string) (namespace string) {
	namespace = ownNamespace("nodes")
	args := append([]string{"install", "previews", chart, "--namespace", namespace, "--skip-crds"}, onSpares("settings")...)
	Output(outside("helm", append(args, flags...)...))
	awaitOperator(namespace)
	return namespace
}

// onDisks gives all of a preview's volumes the class that attaches to one node at a time.
func onDisks(preview *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	for i := range preview.Spec.Volumes {
		preview.Spec.Volumes[i].StorageClassName = DiskClass
	}
	for _, dependency := range preview.Spec.Dependencies {
		dependency.Storage.StorageClassName = DiskClass
	}
	return preview
}

// sharedLedger is an app that locks its volume, beside a component that reads it.
func sharedLedger(namespace string) *v1alpha1.PreviewApp {
	app := Stack(namespace, "ledger", "access: Public, volumes: [{name: books, size: 1Gi}], "+ledgerFields+
		", components: [{name: reader, image: '"+Image+"', port: {containerPort: 8080}, mounts: [{volume: books, mountPath: /books, readOnly: true}]}]")
	app.Spec.Image = pushLedger("nodes-0")
	return onDisks(app)
}

// startTrialOnDisks starts a shop whose database writes down every server that has its volume, and recovers after a forced detach.
func startTrialOnDisks(namespace string, router Visitor) *trial {
	t := &trial{shop: onDisks(Shop(namespace, "shop")), router: router}
	spec := &t.shop.Spec
	spec.Image, spec.Access, spec.Components = cluster.ShopImage("v1"), v1alpha1.AccessPublic, nil
	spec.Dependencies[0].Command = []string{"sh", "-c", "rm -f $PGDATA/postmaster.pid" + slowDatabase}
	spec.Env = append(spec.Env, v1alpha1.EnvVar{Name: "PGCONNECT_TIMEOUT", Value: "2"})
	start(t.shop)
	return t
}

// nodesOf lists the node of each of a preview's pods that has not ended.
func nodesOf(preview *v1alpha1.PreviewApp) (nodes []string) {
	for _, pod := range cluster.Pods(preview.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(preview.UID)}) {
		if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
			nodes = append(nodes, pod.Spec.NodeName)
		}
	}
	return nodes
}

func awaitReadyOn(node Node, previews ...*v1alpha1.PreviewApp) {
	GinkgoHelper()
	for _, preview := range previews {
		Eventually(nodesOf).WithArguments(preview).Should(HaveEach(node.Name), preview.Name)
		ready(preview)
	}
}

// plainPod runs nginx at the restricted level.
func plainPod(namespace, name string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: Meta(namespace, name), Spec: corev1.PodSpec{
		TerminationGracePeriodSeconds: new(int64(1)),
		SecurityContext:               &corev1.PodSecurityContext{RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}},
		Containers: []corev1.Container{{Name: name, Image: Image, SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		}}},
	}}
}

// viaBalancer reaches the routers through their Service, from the first node. A port-forward would stay with one router.
func viaBalancer(namespace string) Visitor {
	pod := plainPod(namespace, "balancer")
	pod.Spec.Containers[0].Command = nginxWith(`server { listen 8080; location = /up { return 200; }
		location / { proxy_pass http://` + v1alpha1.RouterName + `:8080; proxy_set_header Host $http_host; proxy_http_version 1.1; } }`)
	pod.Spec.Containers[0].ReadinessProbe = &corev1.Probe{PeriodSeconds: 1, ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"wget", "-qO-", "127.0.0.1:8080/up"}}}}
	cluster.Add(pod)
	cluster.Await(pod, HaveField("Status.ContainerStatuses", ConsistOf(HaveField("Ready", true))))
	return forward(namespace, "pod/balancer", 8080)
}

// fillUp leaves a node half a core, less what its pods have asked for.
func fillUp(namespace string, node Node) {
	object := &corev1.Node{ObjectMeta: Meta("", node.Name)}
	Expect(cluster.Refresh(object)).To(Succeed())
	cpu, pod := object.Status.Allocatable.Cpu(), plainPod(namespace, "filler")
	cpu.Sub(resource.MustParse("500m"))
	pod.Spec.NodeName, pod.Spec.Containers[0].Resources.Requests = node.Name, corev1.ResourceList{corev1.ResourceCPU: *cpu}
	cluster.Add(pod)
	DeferCleanup(func() { cluster.Remove(pod) })
	cluster.Await(pod, HaveField("Status.Phase", corev1.PodRunning))
}

// pullNginx has a node pull the image now. Beside all the other pulls of a drain, that could outlast a request's hold.
func pullNginx(namespace string, node Node) {
	pod := plainPod(namespace, "pull")
	pod.Spec.NodeName = node.Name
	cluster.Add(pod)
	cluster.Await(pod, HaveField("Status.Phase", corev1.PodRunning))
	cluster.Remove(pod)
	cluster.AwaitGone(pod)
}

// keepDoing calls each function again and again, in a goroutine of its own, until stop is called or the spec ends.
func keepDoing(functions ...func()) (stop func()) {
	var running sync.WaitGroup
	doing, cancel := context.WithCancel(ctx)
	for _, function := range functions {
		running.Go(func() {
			defer GinkgoRecover()
			wait.Until(function, 100*time.Millisecond, doing.Done())
		})
	}
	stop = func() {
		cancel()
		running.Wait()
	}
	DeferCleanup(stop)
	return stop
}

// ledgerWriter writes numbered lines.
type ledgerWriter struct {
	router       Visitor
	url          string
	sent         int
	acknowledged []string
}

func (w *ledgerWriter) write() {
	w.sent++
	if w.router.Ask(http.MethodPost, fmt.Sprint(w.url, "/lines/", w.sent)) == "200 " {
		w.acknowledged = append(w.acknowledged, fmt.Sprint(w.sent))
	}
}

func (w *ledgerWriter) check() {
	GinkgoHelper()
	Expect(w.acknowledged).NotTo(BeEmpty())
	lines := func() []string { return strings.Fields(strings.TrimPrefix(w.router.Page(w.url+"/lines"), "200 ")) }
	Eventually(lines).Should(ContainElements(w.acknowledged))
	Expect(lines()).NotTo(ContainElement("overlap"))
}
