package upgrade_test

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/controller"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

// store writes straight to etcd. The API would give each object a new UID and age, which names and deadlines derive from.
func store(cluster APIServer, object client.Object) {
	kind := object.GetObjectKind().GroupVersionKind()
	folder := Must(cluster.RESTMapper().RESTMapping(kind.GroupKind())).Resource.Resource
	if kind.Kind == "Service" {
		folder += "/specs"
	} else if kind.Group == v1alpha1.GroupVersion.Group {
		folder = kind.Group + "/" + folder
	}
	body := Must(json.Marshal(map[string][]byte{"key": []byte(path.Join("/registry", folder, namespace, object.GetName())), "value": Must(json.Marshal(object))}))
	request := Must(http.NewRequestWithContext(ctx, http.MethodPost, cluster.Environment.ControlPlane.Etcd.URL.JoinPath("v3/kv/put").String(), bytes.NewReader(body)))
	response, err := http.DefaultClient.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	Expect(response).To(HaveHTTPStatus(http.StatusOK))
}

func startManager(cluster APIServer, tap *Tap, now *clocktesting.FakePassiveClock) {
	s := Must(settings.Parse(func(name string) string { return map[string]string{"PREVIEW_ISOLATION": "true"}[name] }, namespace))
	config, options := cluster.As(cluster.Grant(namespace, "config/rbac/role.yaml")), controller.Options(s)
	config.Wrap(tap.Wrap)
	options.Metrics.BindAddress, options.Controller.SkipNameValidation = "0", new(true)
	running, stop := context.WithCancel(ctx)
	mgr := Must(manager.New(config, options))
	Expect(controller.Setup(running, mgr, s, now)).To(Succeed())
	var background wait.Group
	background.Start(func() { _ = mgr.Start(running) })
	DeferCleanup(background.Wait)
	DeferCleanup(stop)
}

func current[T client.Object](cluster APIServer, like T) T {
	GinkgoHelper()
	object, _ := like.DeepCopyObject().(T)
	Expect(cluster.Refresh(object)).To(Succeed())
	return object
}

var _ = DescribeTable("This manager takes over what was stored, and disturbs none of it", func(folder string) {
	cluster := StartAPIServer()
	DeferCleanup(cluster.Stop)
	server := prepare(cluster)
	fixture := Decode(bytes.ReplaceAll(Must(os.ReadFile(filepath.Join(folder, "objects.yaml"))), []byte(forgeAddress), []byte(server.URL)))
	var apps []v1alpha1.App
	now := clocktesting.NewFakePassiveClock(time.Time{})
	for _, object := range fixture {
		store(cluster, object)
		if created := object.GetCreationTimestamp().Time; created.After(now.Now()) {
			now.SetTime(created)
		}
		if app, isApp := object.(v1alpha1.App); isApp {
			apps = append(apps, app)
		}
		if commit := object.GetAnnotations()[v1alpha1.AnnotationCommit]; commit != "" {
			request := server.Open(forge.PullRequest{Title: object.GetAnnotations()[v1alpha1.AnnotationTitle], Branch: "branch"})
			server.Change(request.Number, func(request *forge.PullRequest) { request.Commit = commit })
		}
	}
	Expect(apps).To(ContainElements(
		HaveField("AppStatus().Phase", v1alpha1.PhaseReady), HaveField("AppStatus().Phase", v1alpha1.PhaseSleeping),
		HaveField("AppStatus().Phase", v1alpha1.PhaseProvisioning), HaveField("AppStatus().Phase", v1alpha1.PhaseExpired), BeAssignableToTypeOf(&v1alpha1.WebApp{})))
	Eventually(everything).WithArguments(cluster).Should(HaveLen(len(fixture)))

	var tap Tap
	now.SetTime(now.Now().Add(time.Minute))
	startManager(cluster, &tap, now)
	for _, before := range apps {
		was, after := before.AppStatus(), current(cluster, before)
		if was.Phase != v1alpha1.PhaseExpired {
			cluster.Await(after, HaveField("AppStatus().TemplateVersion", max(was.TemplateVersion, 1)))
		}
		Expect(after.AppStatus()).To(And(
			HaveField("Phase", was.Phase), HaveField("URL", was.URL), HaveField("Image", was.Image), HaveField("Routes", was.Routes),
			HaveField("CompletedSetup", was.CompletedSetup), HaveField("Conditions", was.Conditions)), before.GetName())
		if preview, expires := before.(*v1alpha1.PreviewApp); expires {
			Expect(after).To(And(HaveField("Status.ExpiresAt", preview.Status.ExpiresAt), HaveField("Spec", preview.Spec)))
			Expect(lifecycle.RunningCommit(current(cluster, preview))).To(Equal(preview.Annotations[v1alpha1.AnnotationRunningCommit]))
		}
	}
	Eventually(server.Snapshot).Should(HaveField("Comments", HaveLen(2)))
	Consistently(tap.Writes, 3*time.Second).WithArguments(0).Should(HaveEach(HaveField("Resource", HaveSuffix("/status"))), "no child may be written")

	By("waking the one that sleeps, and finishing the rollout that was under way")
	asleep, rolling := current(cluster, Preview(namespace, "asleep")), current(cluster, Preview(namespace, "store-pr-2"))
	activity := &corev1.ConfigMap{ObjectMeta: Meta(namespace, v1alpha1.ActivityConfigMap)}
	cluster.Edit(activity, func() { activity.Data[string(asleep.UID)] = now.Now().Format(time.RFC3339) })
	for _, preview := range []*v1alpha1.PreviewApp{asleep, rolling} {
		Eventually(func() (*v1alpha1.PreviewApp, error) {
			cluster.Complete(cluster.Children(preview)...)
			return preview, cluster.Refresh(preview)
		}).Should(HaveReason(v1alpha1.ReasonAvailable))
	}
	for _, object := range fixture {
		deployment, is := object.(*appsv1.Deployment)
		if is && (!metav1.IsControlledBy(deployment, rolling) || deployment.Labels[v1alpha1.LabelWorkload] == "db") {
			Expect(current(cluster, deployment).Spec.Template).To(BeComparableTo(deployment.Spec.Template), deployment.Name)
		}
	}
	Expect(tap.Writes(0)).NotTo(ContainElement(HaveField("Verb", "POST")), "no setup may run again")
}, releases())
