package console

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/usage"
)

// surroundings is what a page needs beside the apps themselves.
type surroundings struct {
	sources []v1alpha1.PreviewSource
	// requests holds what the sources say of each open request and each branch, by the name that its preview has or would have.
	requests map[string]v1alpha1.PullRequestStatus
	ranges   []corev1.LimitRange
	// snapshots has the newest first.
	snapshots    []v1alpha1.PreviewSnapshot
	hasSnapshots bool
	// jobs holds the Jobs by their owner's UID. It is empty unless prices are set.
	jobs map[types.UID][]*batchv1.Job
}

func (c *Console) surroundings(ctx context.Context) (surroundings, error) {
	var (
		sources   v1alpha1.PreviewSourceList
		ranges    corev1.LimitRangeList
		snapshots v1alpha1.PreviewSnapshotList
		jobs      batchv1.JobList
		err       error
	)
	hasSnapshots := c.hasSnapshots.Load()
	for list, cached := range map[client.ObjectList]bool{&sources: true, &ranges: true, &snapshots: hasSnapshots, &jobs: c.settings.Prices != nil} {
		if cached {
			err = errors.Join(err, c.cache.List(ctx, list, client.UnsafeDisableDeepCopy))
		}
	}
	slices.SortFunc(snapshots.Items, func(a, b v1alpha1.PreviewSnapshot) int {
		return cmp.Or(b.CreationTimestamp.Compare(a.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	around := surroundings{
		sources: sources.Items, requests: status.Requests(sources.Items...), ranges: ranges.Items,
		snapshots: snapshots.Items, hasSnapshots: hasSnapshots, jobs: map[types.UID][]*batchv1.Job{},
	}
	for i := range jobs.Items {
		if owner := metav1.GetControllerOfNoCopy(&jobs.Items[i]); owner != nil {
			around.jobs[owner.UID] = append(around.jobs[owner.UID], &jobs.Items[i])
		}
	}
	return around, err
}

// baseline returns the state of the baseline of an app's source, or nil.
func (around surroundings) baseline(app v1alpha1.App) *v1alpha1.BaselineStatus {
	for i := range around.sources {
		if source := &around.sources[i]; source.Name == app.GetLabels()[v1alpha1.LabelSource] {
			return source.Status.Baseline
		}
	}
	return nil
}

// usage counts an app with its Jobs, and with the snapshots of its name, since those outlast a restart.
func (around surroundings) usage(app v1alpha1.App, now time.Time) usage.Usage {
	used := usage.Of(app, around.ranges, now)
	for _, job := range around.jobs[app.GetUID()] {
		used.AddJob(job, now)
	}
	for i := range around.snapshots {
		if snapshot := &around.snapshots[i]; app.AppKind() == v1alpha1.KindPreviewApp && string(snapshot.Spec.PreviewApp) == app.GetName() {
			used.AddSnapshot(snapshot, now)
		}
	}
	return used
}
