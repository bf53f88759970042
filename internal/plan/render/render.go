// Package render turns an app's spec into the objects that run it.
package render

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Renderer holds all that an app's children depend on.
type Renderer struct {
	App v1alpha1.App
	// Workloads and Checks are the two parts of workload.All of its spec.
	Workloads, Checks []workload.Workload
	Settings          settings.Settings
	// Addresses holds each workload's cluster IP by its name, so Services must be made before pods are rendered.
	Addresses map[string]string
	// Digests holds a hash of the data in each ConfigMap and Secret that a container reads.
	Digests map[workload.Object]string
	// Opened holds the value of each sealed text in the spec.
	Opened map[string][]byte
	// VolumesCreated holds when the claim of each lasting volume was made.
	VolumesCreated map[v1alpha1.ShortName]time.Time
	// LimitRange names the resources whose default request the namespace supplies, as LimitRangeRequests does.
	LimitRange string
	// LimitRanges are the namespace's. The resources of the operator's own containers must lie within them.
	LimitRanges []corev1.LimitRange

	// configMaps holds each inline file once, however many workloads inherit it.
	configMaps map[v1alpha1.Files]*corev1.ConfigMap
}

// New makes a Renderer for one version of an app. The caller adds what it learns from the cluster.
func New(app v1alpha1.App, s settings.Settings) Renderer {
	return Renderer{
		App: app, Workloads: workload.WithoutChecks(app.AppSpec()), Checks: workload.Checks(app.AppSpec()),
		Settings: s, configMaps: map[v1alpha1.Files]*corev1.ConfigMap{},
	}
}

// Selector selects the pods of one workload. It is frozen: a Deployment's cannot change.
func Selector(app v1alpha1.App, workloadLabel string) map[string]string {
	key, value := v1alpha1.OwnerLabel(app)
	return map[string]string{key: value, v1alpha1.LabelWorkload: workloadLabel}
}

// Labels are the labels on every child of an app.
func Labels(app v1alpha1.App) map[string]string {
	key, value := v1alpha1.OwnerLabel(app)
	labels := map[string]string{key: value, v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}
	if app.AppKind() == v1alpha1.KindPreviewApp {
		labels[v1alpha1.LabelPreview] = shorten(app.GetName(), maxName)
		labels[v1alpha1.LabelExcludeFromBackup] = "true"
	}
	return labels
}

func (r Renderer) labels(w workload.Workload) map[string]string {
	labels := Labels(r.App)
	maps.Copy(labels, Selector(r.App, w.Label()))
	return labels
}

func (r Renderer) meta(name string, labels map[string]string) metav1.ObjectMeta {
	// The hashes in status.children cover this label on the children that have it, so they would all look edited without it.
	if stored := r.App.AppStatus().TemplateVersion; stored > 1 {
		labels[v1alpha1.LabelTemplateVersion] = strconv.Itoa(int(stored))
	}
	return metav1.ObjectMeta{
		Name:            name,
		Namespace:       r.App.GetNamespace(),
		Labels:          labels,
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(r.App, v1alpha1.GroupVersion.WithKind(r.App.AppKind()))},
	}
}

// Hash gives 16 hexadecimal digits for a value that JSON can hold.
func Hash[T any](value T) string {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(value); err != nil {
		panic(err)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}
