package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// A revision identifies one version of a workload. A new version takes the hash of its pod template for its revision,
// and the status records which inputs that stands for. When an upgrade renders the same inputs differently, they keep
// their revision. So nothing rolls, and the running pods keep their template until they next start from no pod.

// Revision is the revision of a pod, or of a pod template.
func Revision(pod *metav1.ObjectMeta) string { return pod.Annotations[v1alpha1.AnnotationRevision] }

// inputs is all that a pod template is rendered from. Its hash is stored, so a new field, here or in a type
// that this holds, must be left out of the JSON while it is unset. The golden files fail otherwise.
type inputs struct {
	Workload         workload.Workload
	Pod              podSettings
	URL              string
	URLs             []v1alpha1.HostURL
	GeneratedSecrets []string
	DataDigest       string
	Aliases          []corev1.HostAlias
	DNS              *corev1.PodDNSConfig
	AnchorVolume     v1alpha1.ShortName
	SharesVolume     bool
}

func (r Renderer) inputs(w workload.Workload, n neighbours) inputs {
	address := URL(r.App, r.Settings.BaseURL)
	all := inputs{
		Pod: r.podSettings(w), URL: address.String(), URLs: URLs(r.App, r.Settings.BaseURL),
		GeneratedSecrets: slices.Sorted(slices.Values(r.App.AppSpec().GeneratedSecrets)), DataDigest: r.dataDigest(w), Aliases: n.aliases, DNS: n.dns,
	}
	if volumes := workload.Lasting(w.Volumes); len(volumes) > 0 {
		all.AnchorVolume, all.SharesVolume = r.anchor(w, volumes).Name, r.othersMount(w, volumes)
	}
	// These say when the workload starts and what leads to it, and are no part of its pod.
	w.After, w.AfterStarted, w.Rollout, w.Route, w.Own = nil, nil, "", nil, nil
	all.Workload = w
	return all
}

// identify gives a pod template its revision. It looks in the status for the same template, and then for the same inputs.
// The first finds a version whose inputs have changed to no effect, and the second one that an upgrade renders differently.
func (r Renderer) identify(template *corev1.PodTemplateSpec, from inputs) v1alpha1.RevisionRecord {
	rendered := Hash(template)
	record := v1alpha1.RevisionRecord{Revision: rendered, Inputs: Hash(from)}
	known := r.App.AppStatus().Revisions
	i := slices.IndexFunc(known, func(k v1alpha1.RevisionRecord) bool {
		return k.Template == rendered || k.Template == "" && k.Revision == rendered
	})
	if i < 0 {
		i = slices.IndexFunc(known, func(k v1alpha1.RevisionRecord) bool { return k.Inputs == record.Inputs })
	}
	if i >= 0 {
		record.Revision = known[i].Revision
	} else if IsRecorded(r.App, rendered) {
		// Another release rendered other inputs to this very template. A new version that took their revision would roll nothing.
		record.Revision = Hash([]string{rendered, record.Inputs})
	}
	if record.Revision != rendered {
		record.Template = rendered
	}
	template.Annotations[v1alpha1.AnnotationRevision] = record.Revision
	return record
}

// IsRecorded reports whether an app's status says what a revision is made from.
func IsRecorded(app v1alpha1.App, revision string) bool {
	return slices.ContainsFunc(app.AppStatus().Revisions, func(record v1alpha1.RevisionRecord) bool { return record.Revision == revision })
}
