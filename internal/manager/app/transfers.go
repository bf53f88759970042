package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/observe"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/transfers"
)

// readRequests finds the snapshots that are taken of a preview.
func (p *pass) readRequests(ctx context.Context, s *observe.Snapshot) error {
	if p.app.AppKind() != v1alpha1.KindPreviewApp {
		return nil
	}
	var list v1alpha1.PreviewSnapshotList
	if err := p.Client.List(ctx, &list, client.MatchingFields{index.ByAwaitedPreview: string(p.app.GetUID())}, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	s.Requests = list.Items
	slices.SortFunc(s.Requests, func(a, b v1alpha1.PreviewSnapshot) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

// readSources finds the snapshots that a new preview may start from.
func (p *pass) readSources(ctx context.Context, s *observe.Snapshot) error {
	if s.HasRun() {
		return nil
	}
	s.Sources = map[string]transfers.Snapshot{}
	for _, name := range status.AwaitedSnapshots(p.app) {
		source := transfers.Snapshot{PreviewSnapshot: &v1alpha1.PreviewSnapshot{}}
		if err := p.Client.Get(ctx, p.key(name), source.PreviewSnapshot, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
			return err
		} else if err != nil {
			continue
		}
		if source.Status.Phase == v1alpha1.SnapshotReady && len(p.app.AppSpec().GeneratedSecrets) > 0 {
			if err := p.readSavedSecrets(ctx, &source); err != nil {
				return err
			}
		}
		s.Sources[name] = source
	}
	return nil
}

func (p *pass) readSavedSecrets(ctx context.Context, source *transfers.Snapshot) error {
	secret, err := fromSecret(ctx, p.Lookups, p.Lookups.savedSecrets, render.SnapshotName(source.Name, string(source.UID)), (*corev1.Secret).DeepCopy)
	if err != nil {
		return err
	}
	source.Secrets, source.HasLostSecrets = map[string][]byte{}, !metav1.IsControlledBy(secret, source.PreviewSnapshot)
	for key, value := range secret.Data {
		if name, isGenerated := strings.CutPrefix(key, render.GeneratedKeyPrefix); isGenerated {
			source.Secrets[name] = slices.Clone(value)
		}
	}
	return nil
}

// holdsData selects the claims and the generated Secret.
func (p *pass) holdsData(child client.Object) bool {
	_, isClaim := child.(*corev1.PersistentVolumeClaim)
	return isClaim || converge.KindOf(child) == workload.Secret && child.GetName() == render.Name(p.app, v1alpha1.WorkloadApp)
}

// applyTransfers makes the writes for a save or a restore. It returns why a Job could not be created, if so.
func (p *pass) applyTransfers(ctx context.Context, v *observe.View, writes transfers.JobWrites) (obstacle transfers.Problem) {
	for _, name := range writes.Delete {
		p.failures = append(p.failures, p.Writer.Delete(ctx, v.Snapshot.Job(name)))
	}
	for _, name := range writes.Create {
		job := v.WantedTransfers[name]
		err := p.addPullSecrets(ctx, &job.Spec.Template.Spec)
		if err == nil {
			_, err = p.children.Ensure(ctx, job)
		}
		if p.failures = append(p.failures, err); err != nil && !converge.Raced(err) {
			obstacle = observe.TransferRefused(err)
		}
	}
	return obstacle
}

func (p *pass) applyRestore(ctx context.Context, v *observe.View) {
	plan := transfers.PlanRestore(v.Restoring)
	if obstacle := p.applyTransfers(ctx, v, plan.JobWrites); obstacle.Reason != "" {
		plan = plan.Refused(obstacle)
	}
	v.AwaitRestore(plan)
	p.restore = plan.Status
}

func (p *pass) applySaves(ctx context.Context, v *observe.View, seen transfers.Saving) {
	plan := transfers.PlanSaves(seen)
	if obstacle := p.applyTransfers(ctx, v, plan.JobWrites); obstacle.Reason != "" {
		plan = plan.Refused(obstacle)
	}
	v.AwaitSaves(plan)
	p.saves = plan.Status
}

// appsOfSnapshot finds the preview that a snapshot is taken of, and those that wait to start from it.
func (r *Reconciler) appsOfSnapshot(ctx context.Context, object client.Object) []reconcile.Request {
	snapshot, _ := object.(*v1alpha1.PreviewSnapshot)
	own := reconcile.Request{NamespacedName: client.ObjectKey{Namespace: snapshot.Namespace, Name: string(snapshot.Spec.PreviewApp)}}
	return append(r.Kind.Find(ctx, r.Client, index.ByAwaitedSnapshot, snapshot.Name), own)
}
