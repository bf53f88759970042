package harness

import (
	"context"
	"os"
	"time"

	"github.com/go-logr/logr"
	"github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// StartAPIServer also gives Gomega time-outs that suit a busy machine.
func StartAPIServer() APIServer {
	gomega.Expect(os.Getenv("KUBEBUILDER_ASSETS")).NotTo(gomega.BeEmpty(), "run make test, or: export KUBEBUILDER_ASSETS=$(hack/install envtest)")
	gomega.SetDefaultEventuallyTimeout(time.Minute)
	gomega.SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	gomega.SetDefaultConsistentlyDuration(time.Second)
	gomega.SetDefaultConsistentlyPollingInterval(50 * time.Millisecond)
	log.SetLogger(logr.Discard())
	environment := &envtest.Environment{
		CRDDirectoryPaths: []string{Path("config/crd/bases")}, ErrorIfCRDPathMissing: true, UseExistingCluster: new(false),
		ControlPlaneStartTimeout: 3 * time.Minute, ControlPlaneStopTimeout: 2 * time.Minute, CRDInstallOptions: envtest.CRDInstallOptions{MaxTime: time.Minute},
	}
	environment.ControlPlane.GetAPIServer().CertDir = Must(os.MkdirTemp("", "certificates")) // Its own would not survive a restart.
	environment.ControlPlane.GetAPIServer().Configure().
		Set("service-cluster-ip-range", "10.96.0.0/16").
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		Set("shutdown-watch-termination-grace-period", "1s")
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

// Complete plays the controllers that a bare API server lacks: it marks a Deployment as rolled out,
// or a Job as succeeded. It loses quietly to another writer, so call it until the result shows.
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
