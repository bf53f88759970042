package render

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/archive"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

const (
	// StorePort is the port of a snapshot's store, and of its Service.
	StorePort = archive.Port
	// WriteTokenKey is the key, in a snapshot's Secret, of the token for uploads.
	WriteTokenKey = "write-token"
	// ReadTokenKey is that of the token for fetches.
	ReadTokenKey = "read-token"
	// GeneratedKeyPrefix comes before the key of each generated secret there.
	GeneratedKeyPrefix = "generated."

	storeWorkload = "store.data"
	storeVolume   = "archives"
)

// SnapshotName is the name of a snapshot's claim, Secret, Service, NetworkPolicy and store.
func SnapshotName(name, uid string) string {
	return shorten(slug(name), 40) + "-" + shorten(uid, 8) + "-snapshot"
}

// StoreSelector selects a snapshot's store. The pods that copy to it or from it share only the label of its UID.
func StoreSelector(uid string) map[string]string {
	return map[string]string{v1alpha1.LabelSnapshotUID: uid, v1alpha1.LabelWorkload: storeWorkload}
}

// StorePod renders the pod that holds a snapshot's archives. It either takes uploads or serves what it has, and knows only the token for that.
func StorePod(snapshot *v1alpha1.PreviewSnapshot, s settings.Settings, ranges []corev1.LimitRange, takesUploads bool) corev1.PodTemplateSpec {
	name, volume := SnapshotName(snapshot.Name, string(snapshot.UID)), archive.Top(storeVolume)
	command, token := "serve", ReadTokenKey
	if takesUploads {
		command, token = "store", WriteTokenKey
	}
	// A store has no app, so of all that a pod gets it has only what the settings give.
	r := New(&v1alpha1.PreviewApp{ObjectMeta: metav1.ObjectMeta{Labels: snapshot.Labels}}, s)
	template := r.emptyPod(workload.Workload{})
	template.Labels = labels.Merge(r.podSettings(workload.Workload{}).Labels, StoreSelector(string(snapshot.UID)))
	template.Labels[v1alpha1.LabelManagedBy], template.Labels[v1alpha1.LabelExcludeFromBackup] = v1alpha1.ManagedBy, "true"

	if takesUploads {
		askToStay(&template)
	}
	pod := &template.Spec
	pod.TerminationGracePeriodSeconds = new(int64(1))
	pod.Volumes = []corev1.Volume{{Name: storeVolume, VolumeSource: claimed(name)}}
	giveToGroup(pod, volumeGroup)
	security := containerSecurity(workload.Workload{})
	security.RunAsUser, security.ReadOnlyRootFilesystem = new(int64(helperUser)), new(true)
	pod.Containers = []corev1.Container{{
		Name: "store", Image: s.OwnImage.Name, ImagePullPolicy: corev1.PullIfNotPresent,
		Command: []string{archive.Program, command, "-address=:" + strconv.Itoa(StorePort), volume},
		Env:     tokenVariable(name, token), Ports: []corev1.ContainerPort{{Name: "http", ContainerPort: StorePort}},
		VolumeMounts: []corev1.VolumeMount{{Name: storeVolume, MountPath: volume, ReadOnly: !takesUploads}},
		Resources:    workload.TransferResources(true, ranges), SecurityContext: security,
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		ReadinessProbe: &corev1.Probe{
			ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: archive.ReadyPath, Port: intstr.FromInt32(StorePort)}},
			PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: 10,
		},
	}}
	return template
}

func tokenVariable(secret, key string) []corev1.EnvVar {
	return []corev1.EnvVar{{Name: archive.TokenVariable, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret}, Key: key},
	}}}
}
