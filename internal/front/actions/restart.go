package actions

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

// replacePatience bounds how long a replacement holds up the end of the program.
const replacePatience = 10 * time.Second

// LostError holds the only copy of a deleted preview's manifest, so it must be shown whatever else has happened.
type LostError struct{ error }

// Restart replaces a preview with a successor that has the same spec and empty data, and returns that. It creates the successor
// of a pull request's preview too, because the source cannot while the forge is down or the newest commit is faulty.
func (c *Cluster) Restart(ctx context.Context, preview *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	old, err := c.reread(ctx, preview)
	if err != nil {
		return nil, err
	}
	if err := CheckCanRestart(old.Preview, c.Now()); err != nil {
		return nil, err
	}
	successor, hasSource := Afresh(old.Preview, c.Now()), lifecycle.SourceOf(old.Preview) != ""
	if hasSource {
		if err := c.keepWithSource(ctx, old.Preview, successor); err != nil {
			return nil, err
		}
	}
	if err := c.DryRun(ctx, old, successor); err != nil {
		return nil, err
	}
	created, err := c.Replace(ctx, old, successor)
	if hasSource && apierrors.IsAlreadyExists(err) {
		return c.extendSourcesSuccessor(ctx, successor)
	}
	return created, err
}

// reasonsThatOutlastRestart keep a spec from starting, whatever data it has.
var reasonsThatOutlastRestart = []string{
	v1alpha1.ReasonWaitingForImage, v1alpha1.ReasonInvalidImage, v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonSpecTooLarge,
	v1alpha1.ReasonNotAllowed, v1alpha1.ReasonConfigMissing, v1alpha1.ReasonRunsAsRoot, v1alpha1.ReasonPodRejected,
}

// CheckCanRestart fails if a restart would delete a version that has run, for a spec that could not take its place.
func CheckCanRestart(preview *v1alpha1.PreviewApp, now time.Time) error {
	if preview.Status.Image == "" || lifecycle.Over(preview, now) || !status.Current(preview) {
		return nil
	}
	ready := preview.Status.ReadyCondition()
	for _, state := range append([]v1alpha1.WorkloadStatus{{Reason: ready.Reason, Message: ready.Message}}, preview.Status.Workloads...) {
		if slices.Contains(reasonsThatOutlastRestart, state.Reason) {
			return fmt.Errorf("%s would not start again: %s. Nothing was deleted. Mend that first, or delete the preview", preview.Name, strings.TrimSuffix(state.Message, "."))
		}
	}
	return nil
}

// keepWithSource makes the old preview's source the owner of its successor. If the old preview has expired,
// the source must have room for one more, and the successor gets the source's lifetime.
func (c *Cluster) keepWithSource(ctx context.Context, old, successor *v1alpha1.PreviewApp) error {
	owner := *metav1.GetControllerOf(old)
	owner.BlockOwnerDeletion = nil // Some clusters let only those who may change the source set this.
	successor.OwnerReferences = []metav1.OwnerReference{owner}
	var sources v1alpha1.PreviewSourceList // The console may list them, but not get one.
	if err := c.Client.List(ctx, &sources, client.InNamespace(old.Namespace), client.MatchingFields{"metadata.name": owner.Name}); err != nil {
		return err
	}
	if len(sources.Items) == 0 || sources.Items[0].UID != owner.UID || sources.Items[0].DeletionTimestamp != nil {
		return fmt.Errorf("%s ends with PreviewSource %s, which has been deleted", old.Name, owner.Name)
	}
	if !lifecycle.Over(old, c.Now()) {
		return nil
	}
	source := sources.Items[0]
	var previews v1alpha1.PreviewAppList
	if err := c.Client.List(ctx, &previews, client.InNamespace(old.Namespace), client.MatchingLabels{v1alpha1.LabelSource: source.Name}); err != nil {
		return err
	}
	live := slices.DeleteFunc(previews.Items, func(other v1alpha1.PreviewApp) bool { return lifecycle.Over(&other, c.Now()) })
	if most := source.Spec.MaxPreviews; most != nil && len(live) >= int(*most) {
		return fmt.Errorf("%s cannot start while PreviewSource %s has its most previews (%d). Close a request, or raise its maxPreviews", old.Name, source.Name, *most)
	}
	successor.Spec.ExpiresAt = &metav1.Time{Time: c.Now().Add(time.Duration(source.Spec.LifetimeSeconds) * time.Second)}
	return nil
}

// extendSourcesSuccessor is for when the source has created a successor before we could. It gives that one the deadline of ours.
func (c *Cluster) extendSourcesSuccessor(ctx context.Context, successor *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	found, err := c.Read(ctx, client.ObjectKeyFromObject(successor))
	if err != nil {
		return nil, err
	}
	return c.edit(ctx, found.Preview, func(latest *v1alpha1.PreviewApp) error {
		if deadline := successor.Spec.ExpiresAt; deadline != nil && deadline.After(lifecycle.Requested(latest)) {
			latest.Spec.ExpiresAt = deadline
		}
		return nil
	})
}

// Afresh returns a new preview with the spec of an old one. If the old deadline has passed, the new preview gets the same
// lifetime again. That is at least ttlSeconds, since the old one may have been created near its deadline or after it.
func Afresh(old *v1alpha1.PreviewApp, now time.Time) *v1alpha1.PreviewApp {
	old = old.DeepCopy()
	ForgetRequests(old)
	delete(old.Annotations, v1alpha1.AnnotationRunningCommit) // status.Upgrade would take it for a commit that the successor has run.
	preview := &v1alpha1.PreviewApp{Spec: old.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: old.Namespace, Name: old.Name, Labels: old.Labels, Annotations: old.Annotations,
	}}
	if old.Spec.ExpiresAt != nil && lifecycle.Over(old, now) {
		SetLifetime(preview, max(lifecycle.KnownDeadline(old).Sub(old.CreationTimestamp.Time), time.Duration(old.Spec.TTLSeconds)*time.Second), now)
	}
	return preview
}

// ForgetRequests drops the annotations that ask something of one object at one time.
// If a copy kept them, applying it would bring back a revoked share or run a job again.
func ForgetRequests(preview *v1alpha1.PreviewApp) {
	maps.DeleteFunc(preview.Annotations, func(key, _ string) bool {
		return key == corev1.LastAppliedConfigAnnotation || key == v1alpha1.AnnotationShares || key == v1alpha1.AnnotationAwakeUntil ||
			strings.HasPrefix(key, v1alpha1.AnnotationRerunPrefix)
	})
}

// SetLifetime gives a preview a lifetime that counts from now. Only a new preview can use ttlSeconds for that, which counts from creation.
func SetLifetime(preview *v1alpha1.PreviewApp, lifetime time.Duration, now time.Time) {
	if preview.UID == "" && lifetime <= 24*time.Hour {
		preview.Spec.TTLSeconds, preview.Spec.ExpiresAt = int32(lifetime.Seconds()), nil
		return
	}
	preview.Spec.ExpiresAt = &metav1.Time{Time: now.Add(lifetime)}
}

// DryRun asks whether Save or Replace would be accepted.
func (c *Cluster) DryRun(ctx context.Context, from Stored, edited *v1alpha1.PreviewApp) error {
	_, err := Save(ctx, client.NewDryRunClient(c.Client), from, edited)
	if from.Preview.UID != "" && quotaExactlyFull(err) {
		return nil // Deleting the old preview makes room for its successor.
	}
	return client.IgnoreAlreadyExists(err)
}

var fullQuota = regexp.MustCompile(`exceeded quota: .*, used: count/previewapps\S+=(\w+), limited: count/previewapps\S+=(\w+)$`)

// quotaExactlyFull reports whether a quota has room for exactly the previews that there are. Only the API server's message has the counts.
func quotaExactlyFull(err error) bool {
	counts := fullQuota.FindStringSubmatch(fmt.Sprint(err))
	return apierrors.IsForbidden(err) && counts != nil && counts[1] == counts[2]
}

// Replace deletes a preview and creates its successor. If the second step fails, the error is a LostError.
func (c *Cluster) Replace(ctx context.Context, old Stored, successor *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	// Stopping between the two steps would lose the spec.
	c.Uninterruptible.Lock()
	defer c.Uninterruptible.Unlock()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), replacePatience)
	defer cancel()
	if err := c.Delete(ctx, old.Preview); err != nil {
		return nil, err
	}
	// A finalizer, such as a GitOps tool's, keeps the old one for a while, and a quota counts it for a moment.
	var created *v1alpha1.PreviewApp
	var err error
	_ = wait.PollUntilContextCancel(ctx, 250*time.Millisecond, true, func(context.Context) (bool, error) {
		// If this read fails, the creation below shows whether the old preview is still there.
		if found, _ := c.Read(ctx, client.ObjectKeyFromObject(old.Preview)); found.Preview.UID == old.Preview.UID {
			err = fmt.Errorf("a finalizer still holds it after %s", replacePatience)
			return false, nil
		}
		created, err = Save(ctx, c.Client, old, successor)
		return !quotaExactlyFull(err), nil
	})
	if err == nil || apierrors.IsAlreadyExists(err) {
		return created, err
	}
	whole, _ := old.withEdits(successor)
	manifest, _ := yaml.Marshal(whole)
	return nil, LostError{fmt.Errorf("%s was deleted, but could not be created again: %w\nIts manifest is:\n%s", successor.Name, err, manifest)}
}
