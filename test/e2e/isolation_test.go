package e2e_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// This runs alone: on the host-process node, the NetworkPolicy controller rewrites the firewall rules of every pod.
var _ = It("keeps a preview's database, files and snapshot from its neighbour by default, and open to its own pods and jobs", Serial, func() {
	namespace := ownNamespace("apart")
	cluster.Add(Only[*corev1.LimitRange](Load("config/quota/quota.yaml", namespace)))
	registry, _, _ := strings.Cut(cluster.Repository, "/")
	Kubectl(namespace, "create", "secret", "docker-registry", "operator", "--docker-server", registry, "--docker-username", "operator", "--docker-password", "unchecked")
	installSmall(namespace, "imagePullSecrets[0].name=operator")
	awaitOperator(namespace)
	if os.Getenv("CLUSTER_DRIVER") == "node" { // kind's own network enforces policies.
		DeferCleanup(Start(GinkgoWriter, "network-policies").End, syscall.SIGTERM)
	}
	shop := Shop(namespace, "shop")
	shop.Spec.Image, shop.Spec.Files = cluster.ShopImage("v1"), Stack(namespace, "", "files: [{mountPath: /run/secrets/key, text: private}]").Spec.Files
	start(shop)
	neighbour := ready(start(Stack(namespace, "neighbour", "")))
	ready(shop)
	reaches := func(from *v1alpha1.PreviewApp, workload, address string, port int) error {
		pod := cluster.Pods(namespace, render.Selector(from, workload))[0]
		return Command("kubectl", "exec", "--namespace", namespace, pod.Name, "--", "sh", "-c", fmt.Sprintf("timeout 2 nc %s %d </dev/null", address, port)).Run()
	}
	database := cluster.Pods(namespace, render.Selector(shop, "db"))[0].Status.PodIP
	Eventually(reaches).WithArguments(neighbour, "app", database, 5432).ShouldNot(Succeed())
	Expect(reaches(neighbour, "app", render.Name(shop, "db"), 5432)).NotTo(Succeed())
	Expect(reaches(neighbour, "app", shop.Status.ServiceName, 80)).NotTo(Succeed())
	Expect(reaches(neighbour, "app", v1alpha1.RouterName, 8080)).To(Succeed(), "the probe itself works")

	By("mounting the other's files")
	pods, files := podsOf(neighbour), Only[*corev1.ConfigMap](cluster.Children(shop))
	cluster.Edit(neighbour, func() {
		neighbour.Spec.Files = []v1alpha1.Files{{MountPath: "/theirs", ConfigMap: v1alpha1.ObjectName(files.Name)}}
	})
	cluster.Await(neighbour, HaveReason(v1alpha1.ReasonNotAllowed, files.Name))

	By("rolling a migration, an app and a worker while that holds")
	cluster.Edit(shop, func() { shop.Spec.Image = cluster.ShopImage("v2") })
	router := viaRouter(namespace)
	Expect(router.Page(ready(shop).Status.URL + "/migrations")).To(Equal("200 v1,v2"))
	Expect(router.Ask("POST", shop.Status.URL+"/orders?item=tea")).To(Equal("200 "))
	Eventually(router.Page).WithArguments(shop.Status.URL + "/orders").Should(Equal("200 tea shipped"))
	Expect(Only[*batchv1.Job](cluster.Children(shop)).Spec.Template.Spec).To(And(
		HaveField("InitContainers", HaveLen(1)), HaveField("ImagePullSecrets", ConsistOf(HaveField("Name", Not(Equal("operator")))))))
	Expect(reaches(neighbour, "app", database, 5432)).NotTo(Succeed())

	By("fetching a snapshot that it does not name")
	snapshot, store := holdStoreOpen(shop)
	Eventually(reaches).WithArguments(neighbour, "app", store.Status.PodIP, render.StorePort).ShouldNot(Succeed())
	// A port-forward passes by the NetworkPolicy, as any pod does on a cluster that enforces none.
	Expect(forward(namespace, "pod/"+store.Name, render.StorePort).Page("http://store/archives/storage.db")).To(HavePrefix("403 "))
	tokens := render.SnapshotName(snapshot.Name, string(snapshot.UID))
	cluster.Edit(neighbour, func() {
		neighbour.Spec.Files = []v1alpha1.Files{{MountPath: "/theirs", Secret: v1alpha1.ObjectName(tokens)}}
	})
	cluster.Await(neighbour, HaveReason(v1alpha1.ReasonNotAllowed, tokens))
	Expect(podsOf(neighbour)).To(Equal(pods), "no pod has got the files or the tokens")
})
