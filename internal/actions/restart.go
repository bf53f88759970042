package actions

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

// replacePatience bounds how long a replacement holds up the end of the program.
const replacePatience = 10 * time.Second

// LostError holds the only copy of a deleted preview's manifest, so it must be shown whatever else has happened.
type LostError struct{ error }

// Restart starts a preview afresh, with empty data. It returns the successor, or nil where a source is left to make that.
func (c *Cluster) Restart(ctx context.Context, preview *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	old, err := c.reread(ctx, preview)
	if err != nil {
		return nil, err
	}
	if lifecycle.SourceOf(old.Preview) != "" {
		return nil, c.Delete(ctx, old.Preview)
	}
	successor := Afresh(old.Preview, c.Now())
	if err := c.DryRun(ctx, old, successor); err != nil {
		return nil, err
	}
	return c.Replace(ctx, old, successor)
}

// Afresh is a new preview with the spec of an old one. A deadline that has passed becomes the same lifetime again.
func Afresh(old *v1alpha1.PreviewApp, now time.Time) *v1alpha1.PreviewApp {
	old = old.DeepCopy()
	ForgetRequests(old)
	preview := &v1alpha1.PreviewApp{Spec: old.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: old.Namespace, Name: old.Name, Labels: old.Labels, Annotations: old.Annotations,
	}}
	if old.Spec.ExpiresAt != nil && lifecycle.Over(old, now) {
		SetLifetime(preview, max(lifecycle.KnownDeadline(old).Sub(old.CreationTimestamp.Time), time.Minute), now)
	}
	return preview
}

// ForgetRequests drops the annotations that were meant for one object at one time. From a copy, they would undo a revocation or run a job.
func ForgetRequests(preview *v1alpha1.PreviewApp) {
	maps.DeleteFunc(preview.Annotations, func(key, _ string) bool {
		return key == corev1.LastAppliedConfigAnnotation || key == v1alpha1.AnnotationShares || key == v1alpha1.AnnotationAwakeUntil ||
			strings.HasPrefix(key, v1alpha1.AnnotationRerunPrefix)
	})
}

// SetLifetime counts from now. On a preview that exists, ttlSeconds would count from its creation.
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
	if from.Preview.UID != "" && justFull(err) {
		return nil // The old one's place will do.
	}
	return client.IgnoreAlreadyExists(err)
}

var fullQuota = regexp.MustCompile(`exceeded quota: .*, used: count/previewapps\S+=(\w+), limited: count/previewapps\S+=(\w+)$`)

// justFull reports whether a quota has room for exactly the previews that there are. Only its message tells.
func justFull(err error) bool {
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
		// After a failed read, the creation tells.
		if found, _ := c.Read(ctx, client.ObjectKeyFromObject(old.Preview)); found.Preview.UID == old.Preview.UID {
			err = fmt.Errorf("a finalizer still holds it after %s", replacePatience)
			return false, nil
		}
		created, err = Save(ctx, c.Client, old, successor)
		return !justFull(err), nil
	})
	if err == nil || apierrors.IsAlreadyExists(err) {
		return created, err
	}
	whole, _ := old.with(successor)
	manifest, _ := yaml.Marshal(whole)
	return nil, LostError{fmt.Errorf("%s was deleted, but could not be created again: %w\nIts manifest is:\n%s", successor.Name, err, manifest)}
}
