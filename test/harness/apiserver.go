package harness

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/go-logr/logr"
	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// APIServer is a real API server and etcd, with our CRDs and no controllers.
type APIServer struct {
	Cluster
	Environment *envtest.Environment
}

// ShareAPIServer gives a suite one API server, however many Ginkgo processes run its specs. Call it in place of BeforeSuite:
//
//	var _ = ShareAPIServer(&cluster)
//
// Each spec then needs a namespace of its own, and one that changes what the whole cluster shares must be Serial.
// Only the first process, which is the one that runs Serial specs, has the Environment.
func ShareAPIServer(server *APIServer) bool {
	type credentials struct {
		Host string
		TLS  rest.TLSClientConfig
	}
	return ginkgo.SynchronizedBeforeSuite(func() []byte {
		*server = StartAPIServer()
		ginkgo.DeferCleanup(server.Stop)
		return Must(json.Marshal(credentials{server.Config.Host, server.Config.TLSClientConfig}))
	}, func(fromFirst []byte) {
		var shared credentials
		gomega.Expect(json.Unmarshal(fromFirst, &shared)).To(gomega.Succeed())
		setDefaults()
		server.Cluster = Connect(&rest.Config{Host: shared.Host, TLSClientConfig: shared.TLS})
	})
}

// setDefaults gives Gomega time-outs that suit a busy machine, silences controller-runtime, and keeps the program offline.
func setDefaults() {
	gomega.SetDefaultEventuallyTimeout(time.Minute)
	gomega.SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	gomega.SetDefaultConsistentlyDuration(time.Second)
	gomega.SetDefaultConsistentlyPollingInterval(50 * time.Millisecond)
	log.SetLogger(logr.Discard())
	StayOffline()
}

// StartAPIServer starts an API server for the caller alone, who may restart it or change its CRDs.
func StartAPIServer() APIServer {
	gomega.Expect(os.Getenv("KUBEBUILDER_ASSETS")).NotTo(gomega.BeEmpty(), "run make test, or: export KUBEBUILDER_ASSETS=$(hack/install envtest)")
	setDefaults()
	environment := &envtest.Environment{
		CRDDirectoryPaths: []string{Path("config/crd/bases")}, ErrorIfCRDPathMissing: true, UseExistingCluster: new(false),
		ControlPlaneStartTimeout: 3 * time.Minute, ControlPlaneStopTimeout: 2 * time.Minute, CRDInstallOptions: envtest.CRDInstallOptions{MaxTime: time.Minute},
	}
	environment.ControlPlane.GetAPIServer().CertDir = Must(os.MkdirTemp("", "certificates")) // envtest would delete its own folder at a restart.
	environment.ControlPlane.GetAPIServer().Configure().
		Set("service-cluster-ip-range", "10.96.0.0/16").
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		Set("shutdown-watch-termination-grace-period", "1s")
	// The API server and etcd use less processor time when they seldom collect their garbage. They can get the setting only by inheriting it.
	if _, isSet := os.LookupEnv("GOGC"); !isSet {
		gomega.Expect(os.Setenv("GOGC", "400")).To(gomega.Succeed())
		defer os.Unsetenv("GOGC")
	}
	return APIServer{Connect(Must(environment.Start())), environment}
}

// Stop ends both programs.
func (s APIServer) Stop() {
	gomega.Expect(s.Environment.Stop()).To(gomega.Succeed())
	gomega.Expect(os.RemoveAll(s.Environment.ControlPlane.APIServer.CertDir)).To(gomega.Succeed())
}

// Restart stops the API server, and starts it again on the same port and data.
func (s APIServer) Restart() {
	gomega.Expect(s.Environment.ControlPlane.APIServer.Stop()).To(gomega.Succeed())
	gomega.Expect(s.Environment.ControlPlane.APIServer.Start()).To(gomega.Succeed())
	gomega.Eventually(s.List).WithArguments(context.Background(), &v1alpha1.PreviewAppList{}, client.Limit(1)).Should(gomega.Succeed())
}

// Runnables lists the Deployments and Jobs in a namespace, for Complete. It is much cheaper than Objects,
// because it accepts the API server's cached copies, which may be a moment old.
func (c Cluster) Runnables(namespace string) (objects []client.Object) {
	var deployments appsv1.DeploymentList
	var jobs batchv1.JobList
	for _, list := range []client.ObjectList{&deployments, &jobs} {
		gomega.Expect(c.List(context.Background(), list, &client.ListOptions{Namespace: namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}})).To(gomega.Succeed())
	}
	for i := range deployments.Items {
		objects = append(objects, &deployments.Items[i])
	}
	for i := range jobs.Items {
		objects = append(objects, &jobs.Items[i])
	}
	return objects
}

// Complete plays the controllers that a bare API server lacks: it marks a Deployment as rolled out,
// or a Job as succeeded. It ignores a conflict with another writer, so call it until the result shows.
func (c Cluster) Complete(objects ...client.Object) {
	for _, object := range objects {
		switch o := object.(type) {
		case *appsv1.Deployment:
			if o.Status.ObservedGeneration == o.Generation && o.Status.AvailableReplicas == *o.Spec.Replicas {
				continue
			}
			n := *o.Spec.Replicas
			o.Status = appsv1.DeploymentStatus{ObservedGeneration: o.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
		case *batchv1.Job:
			if len(o.Status.Conditions) > 0 {
				continue
			}
			o.Status = EndedJob(batchv1.JobSuccessCriteriaMet, batchv1.JobComplete)
			o.Status.Succeeded, o.Status.CompletionTime = 1, o.Status.StartTime
		default:
			continue
		}
		_ = c.Status().Update(context.Background(), object)
	}
}

// EndedJob is the status of a Job with these conditions.
func EndedJob(conditions ...batchv1.JobConditionType) batchv1.JobStatus {
	status := batchv1.JobStatus{StartTime: new(metav1.Now())}
	for _, condition := range conditions {
		status.Conditions = append(status.Conditions, batchv1.JobCondition{Type: condition, Status: corev1.ConditionTrue})
	}
	return status
}
