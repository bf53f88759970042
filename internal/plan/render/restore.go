package render

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// StartFromVolumeSnapshot has a new claim provisioned from a VolumeSnapshot, which needs at least the size that it was cut from.
func StartFromVolumeSnapshot(claim *corev1.PersistentVolumeClaim, from v1alpha1.SnapshotVolume) {
	claim.Spec.DataSource = &corev1.TypedLocalObjectReference{
		APIGroup: new("snapshot.storage.k8s.io"), Kind: "VolumeSnapshot", Name: from.VolumeSnapshot,
	}
	if claim.Spec.Resources.Requests.Storage().CmpInt64(from.Bytes) < 0 {
		claim.Spec.Resources.Requests[corev1.ResourceStorage] = *resource.NewQuantity(from.Bytes, resource.BinarySI)
	}
}

// BindingJobs renders Jobs that only mount claims which come from VolumeSnapshots. A StorageClass may provision a claim only once a pod needs it.
func (r Renderer) BindingJobs(restore v1alpha1.RestoreStatus, volumes []DataVolume) []*batchv1.Job {
	jobs := r.RestoreJobs(restore, volumes)
	for _, job := range jobs {
		for i := range job.Spec.Template.Spec.Containers {
			container := &job.Spec.Template.Spec.Containers[i]
			container.Command, container.Args, container.Env = []string{container.Command[0], "pause", "0s"}, nil, nil
		}
	}
	return jobs
}

// TieToClaims renames a restore Job, so that its result counts only for these very claims. A volume that has grown gets another try at once.
func (r Renderer) TieToClaims(job *batchv1.Job, claimUID func(name string) types.UID) {
	identity := []string{job.Name}
	for _, volume := range r.DataVolumes() {
		if slices.Contains(ClaimsOf(&job.Spec.Template.Spec), volume.Claim) {
			identity = append(identity, string(claimUID(volume.Claim)), volume.Size)
		}
	}
	job.Name = Name(r.App, "restore-"+Hash(identity)[:8])
}

// ClaimName is the name of the claim that a snapshot's volume is copied from.
func ClaimName(app v1alpha1.App, saved v1alpha1.SnapshotVolume) string {
	if saved.Storage {
		return Name(app, saved.Name)
	}
	return dotted(app, saved.Name)
}

// TransferSucceeded reports whether all of the operator's containers in the pod of a save or a restore have exited with code 0.
func TransferSucceeded(pod *corev1.Pod) bool {
	own := slices.DeleteFunc(slices.Clone(pod.Status.ContainerStatuses), func(c corev1.ContainerStatus) bool {
		return !strings.HasPrefix(c.Name, "save-") && !strings.HasPrefix(c.Name, "restore-")
	})
	return len(own) > 0 && !slices.ContainsFunc(own, func(c corev1.ContainerStatus) bool {
		return c.State.Terminated == nil || c.State.Terminated.ExitCode != 0
	})
}

// ClaimsOf names the claims that a pod uses.
func ClaimsOf(pod *corev1.PodSpec) (names []string) {
	for _, volume := range pod.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return names
}
