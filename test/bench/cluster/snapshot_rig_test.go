package cluster

import (
	"context"
	"fmt"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

// rig is a snapshot in a namespace of its own, with what its reconciler would make.
type rig struct {
	site
	snapshot *v1alpha1.PreviewSnapshot
	settings settings.Settings
	store    *corev1.Pod
	// podUIDs tells its pods' processes from any others on the node.
	podUIDs []types.UID
}

func (s site) newRig() *rig {
	s.namespace = s.Namespace("bench-restore", "baseline")
	r := &rig{site: s, snapshot: &v1alpha1.PreviewSnapshot{ObjectMeta: metav1.ObjectMeta{Name: "seeded", UID: uuid.NewUUID()}}}
	r.settings = settings.Settings{ClusterDomain: "cluster.local", OwnImage: settings.OwnImage{Name: s.Repository + "/preview-operator:v0.3.0"}}
	meta := Meta(s.namespace, render.SnapshotName(r.snapshot.Name, string(r.snapshot.UID)))
	claim := render.New(Preview(s.namespace, "any"), r.settings).VolumeClaim(v1alpha1.Volume{Size: "20Gi"})
	claim.ObjectMeta = meta
	r.Add(claim, &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{render.WriteTokenKey: "write", render.ReadTokenKey: "read"}},
		&corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{Selector: render.StoreSelector(string(r.snapshot.UID)), Ports: []corev1.ServicePort{{Port: render.StorePort}}}})
	return r
}

// remove also frees the room of the volumes, which the node would keep for as long as it runs.
func (r *rig) remove() {
	Kubectl(r.namespace, "delete", "jobs,pods", "--all")
	var claims corev1.PersistentVolumeClaimList
	Expect(r.List(context.Background(), &claims, client.InNamespace(r.namespace))).To(Succeed())
	for _, claim := range claims.Items {
		r.wipe(claim.Name)
	}
	Run("kubectl", "delete", "namespace", r.namespace, "--wait=false")
}

func (r *rig) discard(preview render.Renderer) { r.wipe(preview.DataVolumes()[0].Claim) }

// wipe empties a claim's folder on this machine, and syncs, so that the next turn does not wait for that.
func (r *rig) wipe(name string) {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: Meta(r.namespace, name)}
	if Expect(r.Refresh(claim)).To(Succeed()); claim.Spec.VolumeName == "" {
		return
	}
	volume := &corev1.PersistentVolume{ObjectMeta: Meta("", claim.Spec.VolumeName)}
	Expect(r.Refresh(volume)).To(Succeed())
	Run("find", volume.Spec.Local.Path, "-mindepth", "1", "-delete")
	Run("sync", "-f", volume.Spec.Local.Path)
}

// newPreview makes the claims of a preview that is never stored. It runs as root, so that a restore sets owners as tar does.
func (r *rig) newPreview() render.Renderer {
	preview := Stack(r.namespace, "shop", "runAsUser: 0, volumes: [{name: data, size: 20Gi}], mounts: [{volume: data, mountPath: /data}]")
	preview.UID = uuid.NewUUID()
	rendered := render.New(preview, r.settings)
	for _, volume := range rendered.DataVolumes() {
		claim := rendered.VolumeClaim(v1alpha1.Volume{Size: volume.Size})
		claim.ObjectMeta = Meta(r.namespace, volume.Claim)
		r.Add(claim)
	}
	return rendered
}

func (r *rig) runStore(takesUploads bool) {
	if r.store != nil {
		r.Remove(r.store)
		r.AwaitGone(r.store)
	}
	template := render.StorePod(r.snapshot, r.settings, nil, takesUploads)
	r.store = &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	r.store.Namespace, r.store.GenerateName = r.namespace, "store-"
	r.Add(r.store)
	r.podUIDs = append(r.podUIDs, r.store.UID)
	r.Await(r.store, HaveField("Status.ContainerStatuses", ContainElement(HaveField("Ready", true))))
}

func (r *rig) save(preview render.Renderer) {
	r.runStore(true)
	r.run(preview.SaveJobs(v1alpha1.SaveStatus{Snapshot: r.snapshot.Name, UID: string(r.snapshot.UID), StoppedAt: new(metav1.Now())}, preview.DataVolumes()))
}

func (r *rig) restore(preview render.Renderer) []*corev1.Pod {
	return r.run(preview.RestoreJobs(v1alpha1.RestoreStatus{Snapshot: r.snapshot.Name, UID: string(r.snapshot.UID)}, preview.DataVolumes()))
}

// run runs the pod of each Job once.
func (r *rig) run(jobs []*batchv1.Job) (pods []*corev1.Pod) {
	for _, job := range jobs {
		pod := &corev1.Pod{ObjectMeta: Meta(r.namespace, job.Name), Spec: job.Spec.Template.Spec}
		r.Add(pod)
		pods, r.podUIDs = append(pods, r.succeeded(pod)), append(r.podUIDs, pod.UID)
	}
	return pods
}

func (r *rig) succeeded(pod *corev1.Pod) *corev1.Pod {
	r.Await(pod, HaveField("Status.Phase", BeElementOf(corev1.PodSucceeded, corev1.PodFailed)))
	Expect(pod.Status.Phase).To(Equal(corev1.PodSucceeded), func() string {
		return Kubectl(r.namespace, "logs", "--all-containers", pod.Name) + fmt.Sprint(pod.Status.ContainerStatuses)
	})
	return pod
}
