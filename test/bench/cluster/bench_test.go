// Package cluster measures with real pods. It dials their addresses, which only the host-process node allows.
package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

const samples = 21

type site struct {
	RealCluster
	namespace, router string
}

func BenchmarkCluster(b *testing.B) {
	RegisterTestingT(b)
	s := site{RealCluster: ConnectReal()}
	Expect(os.Getenv("CLUSTER_DRIVER")).To(Equal("node"), "this benchmark needs CLUSTER_DRIVER=node")
	s.Make("0.3.0", "image-push", "install")
	s.namespace = s.Namespace("bench", "restricted")
	defer Run("kubectl", "delete", "namespace", s.namespace, "--wait=false")
	ApplyText(s.namespace, Run("kubectl", "kustomize", "config/operator"), "example.com/preview-operator:latest", s.Repository+"/preview-operator:v0.3.0")
	s.addSignIn()
	AwaitDeployments(s.namespace, v1alpha1.ManagerName, v1alpha1.RouterName, v1alpha1.ConsoleName, "oauth2-proxy")
	s.awaitNoPods()
	s.router = s.Pods(s.namespace, map[string]string{"app.kubernetes.io/name": v1alpha1.RouterName})[0].Status.PodIP + ":8080"
	b.Run("Throughput", s.throughput)
	b.Run("ApplyToReady", s.applyToReady)
	b.Run("Wake", s.wake)
	b.Run("WakeStack", s.wakeStack)
	b.Run("Helper", s.helper)
	b.Run("Flood", s.flood)
	b.Run("ImageArrival", s.imageArrival)
}

func (s site) preview(name string, idle int32) *v1alpha1.PreviewApp {
	preview := Preview(s.namespace, name)
	preview.Spec.Access, preview.Spec.SleepAfterSeconds = v1alpha1.AccessPublic, &idle
	return preview
}

// bare is a Deployment with the same pod as a preview's, and no owner.
func (s site) bare(preview *v1alpha1.PreviewApp, replicas int32) *appsv1.Deployment {
	model := &appsv1.Deployment{ObjectMeta: Meta(s.namespace, preview.Status.DeploymentName)}
	Expect(s.Refresh(model)).To(Succeed())
	labels := map[string]string{"bare": preview.Name}
	model.Spec.Replicas, model.Spec.Selector.MatchLabels, model.Spec.Template.Labels = &replicas, labels, labels
	return &appsv1.Deployment{ObjectMeta: Meta(s.namespace, "bare-"+preview.Name), Spec: model.Spec}
}

// timed begins at a random point in the kubelet's one-second cycles.
func timed(run func()) float64 {
	time.Sleep(500*time.Millisecond + rand.N(time.Second))
	began := time.Now()
	run()
	return time.Since(began).Seconds()
}

func (s site) untilReady(deployment *appsv1.Deployment, start func()) float64 {
	ready := Anticipate(s.Cluster, &appsv1.DeploymentList{}, s.namespace, 1, func(d *appsv1.Deployment) bool {
		return d.Name == deployment.Name && d.Status.ReadyReplicas == 1
	})
	return timed(func() {
		start()
		ready()
	})
}

func (s site) awaitNoPods() {
	Eventually(func() []corev1.Pod { return s.Pods(s.namespace, map[string]string{}) }).Should(HaveLen(7), "only the operator's own, and oauth2-proxy")
}

func (s site) applyToReady(b *testing.B) {
	b.Helper()
	var ours, floor []float64
	for i := range samples {
		preview := s.preview(fmt.Sprint("new-", i), 1800)
		ready := Anticipate(s.Cluster, &v1alpha1.PreviewAppList{}, s.namespace, 1, func(p *v1alpha1.PreviewApp) bool {
			return p.Name == fmt.Sprint("new-", i) && p.Status.Phase == v1alpha1.PhaseReady
		})
		ours = append(ours, timed(func() {
			s.Add(preview)
			ready()
		}))
		Expect(s.Refresh(preview)).To(Succeed())
		bare := s.bare(preview, 1)
		floor = append(floor, s.untilReady(bare, func() { s.Add(bare.DeepCopy()) }))
		s.Remove(preview, bare)
		s.awaitNoPods()
	}
	Compare(b, "s", Median(ours), Median(floor))
}

// wake takes turns through a few previews, so that each is asleep again when its turn comes.
func (s site) wake(b *testing.B) {
	b.Helper()
	var previews []*v1alpha1.PreviewApp
	var bares []*appsv1.Deployment
	for i := range 4 {
		previews = append(previews, s.preview(fmt.Sprint("sleeper-", i), 10))
		s.Add(previews[i])
		s.Await(previews[i], HaveField("Status.DeploymentName", Not(BeEmpty())))
		bares = append(bares, s.bare(previews[i], 0))
		s.Add(bares[i])
	}
	var ours, floor []float64
	for i := range samples {
		preview, bare := previews[i%4], bares[i%4]
		s.Await(preview, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(s.Pods).WithArguments(s.namespace, map[string]string{v1alpha1.LabelPreview: preview.Name}).Should(BeEmpty())
		ours = append(ours, timed(func() { Expect(Visit(s.router).Page(preview.Status.URL)).To(HavePrefix("200 ")) }))
		floor = append(floor, s.untilReady(bare, func() { s.scale(bare, 1) }))
		s.scale(bare, 0)
	}
	for i := range previews {
		s.Remove(previews[i], bares[i])
	}
	Compare(b, "s", Median(ours), Median(floor))
}

func (s site) scale(deployment *appsv1.Deployment, replicas int) {
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": {"replicas": %d}}`, replicas))
	Expect(s.Patch(context.Background(), deployment.DeepCopy(), patch)).To(Succeed())
}

// wakeStack has a database, an app and a worker. The floor starts copies of the same Deployments, on the same volume and
// behind the same Service, and is done when the app is Ready.
func (s site) wakeStack(b *testing.B) {
	b.Helper()
	s.PushShop()
	shop := Shop(s.namespace, "shop")
	shop.Spec.Image, shop.Spec.Access, shop.Spec.SleepAfterSeconds = s.ShopImage("v1"), v1alpha1.AccessPublic, new(int32(10))
	s.Add(shop)
	defer s.Remove(shop)
	asleep := func() {
		s.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(s.Pods).WithArguments(s.namespace, map[string]string{v1alpha1.LabelPreview: shop.Name}).Should(HaveEach(HaveField("Status.Phase", corev1.PodSucceeded)))
		Eventually(s.Pods).WithArguments(s.namespace, map[string]string{"bare": "shop"}).Should(BeEmpty())
	}
	asleep()
	// The copies keep the labels that the Services select, and lose the one that the manager watches.
	bares := map[string]*appsv1.Deployment{}
	for _, child := range s.Children(shop) {
		if model, is := child.(*appsv1.Deployment); is {
			name := model.Labels[v1alpha1.LabelWorkload]
			model.Spec.Template.Labels["bare"], model.Spec.Selector.MatchLabels["bare"] = "shop", "shop"
			delete(model.Spec.Template.Labels, v1alpha1.LabelManagedBy)
			bares[name] = &appsv1.Deployment{ObjectMeta: Meta(s.namespace, "bare-"+name), Spec: model.Spec}
			s.Add(bares[name])
		}
	}
	var ours, floor []float64
	for range 7 {
		ours = append(ours, timed(func() { Expect(Visit(s.router).Page(shop.Status.URL + "/orders")).To(HavePrefix("200 ")) }))
		asleep()
		databaseUp := Anticipate(s.Cluster, &appsv1.DeploymentList{}, s.namespace, 1, func(d *appsv1.Deployment) bool {
			return d.Name == "bare-db" && d.Status.ReadyReplicas == 1
		})
		floor = append(floor, s.untilReady(bares["app"], func() {
			s.scale(bares["db"], 1)
			databaseUp()
			s.scale(bares["app"], 1)
			s.scale(bares["worker"], 1)
		}))
		for _, bare := range bares {
			s.scale(bare, 0)
		}
		asleep()
	}
	Compare(b, "s", Median(ours), Median(floor))
}
