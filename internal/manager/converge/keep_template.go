package converge

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// EnsureKeepingTemplate is Ensure for a Deployment whose pods must not restart. The stored pod template and strategy
// stay, although the wanted ones differ. If someone has edited them, the wanted ones are written after all.
func (p *Pass) EnsureKeepingTemplate(ctx context.Context, want *appsv1.Deployment) (client.Object, error) {
	// If the last write was of this very object, the stored template is the wanted one.
	return p.ensure(ctx, want, p.Changes(want))
}

// mergeAroundTemplate gives after, a copy of the stored Deployment, the wanted fields that restart no pod.
// It reports whether the rest is as the last write left it.
func (w *write) mergeAroundTemplate(before, after client.Object) (isUnedited bool) {
	merged, _ := after.(*appsv1.Deployment)
	want, _ := w.want.(*appsv1.Deployment)
	merged.Spec.Replicas, merged.Spec.MinReadySeconds, merged.Spec.RevisionHistoryLimit = want.Spec.Replicas, want.Spec.MinReadySeconds, want.Spec.RevisionHistoryLimit
	// A record may have no hash of the template. Then the whole Deployment must match, with or without the fields that were just set.
	return w.record.Template == templateDigest(before) || w.record.Observed == fingerprint(before, want) || w.record.Observed == fingerprint(after, want)
}

// templateDigest hashes the part of a whole Deployment that mergeAroundTemplate leaves as it is. It is "" for any other kind.
func templateDigest(child client.Object) string {
	deployment, is := child.(*appsv1.Deployment)
	if !is {
		return ""
	}
	rest := &appsv1.Deployment{Spec: deployment.Spec}
	rest.Spec.Replicas, rest.Spec.MinReadySeconds, rest.Spec.RevisionHistoryLimit = nil, 0, nil
	return deployments{}.digest(rest)
}

// renderedHash is what the record says was sent. It differs while a template is kept, so that a later Ensure of the same object writes it whole.
func (w *write) renderedHash() string {
	if w.keepsTemplate {
		return hash([]string{w.wantHash, "but for its template"})
	}
	return w.wantHash
}
