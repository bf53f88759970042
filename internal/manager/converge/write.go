package converge

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Raced reports whether a write failed only because another came first, so that the next pass is likely to succeed.
func Raced(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// write is the state of one creation or update of a child, through its retries.
type write struct {
	*Pass
	kind     kind
	want     client.Object
	wantHash string
	// keepsTemplate is true if a Deployment should keep its pod template. It is cleared if that turns out to be impossible.
	keepsTemplate bool
	// record starts as the last write's, and is updated with the result of this one.
	record Record
	// isRepair is true if the same object has been written before.
	isRepair bool
	// exists says whether the cache has the child. It is set before a creation, so that a retry first reads the API server.
	exists bool

	// stored is the child as the API server has it, or nil if there is none.
	stored  client.Object
	changed bool
}

var errDataLost = errors.New("the child has lost its data")

// hasDataToLose reports whether the child has been given data whose loss is not yet on record.
func (w *write) hasDataToLose() bool {
	return w.kind.upkeep == holdsData && w.record.Observed != "" && !w.record.Lost && !w.unused[KeyOf(w.want)]
}

func (w *write) run(ctx context.Context) error {
	err := retry.OnError(retry.DefaultRetry, Raced, func() error {
		if w.exists || w.hasDataToLose() {
			if err := w.update(ctx); !apierrors.IsNotFound(err) {
				return err
			}
		}
		if w.hasDataToLose() {
			return errDataLost
		}
		w.exists = true
		return w.create(ctx)
	})
	if err == nil && w.stored != nil {
		w.Wrote(w.owner.GetUID(), w.stored)
	}
	return err
}

func (w *write) create(ctx context.Context) error {
	w.stored, _ = w.want.DeepCopyObject().(client.Object)
	w.changed, w.keepsTemplate = true, false
	return w.kind.send(w.stored, &w.record, func() error { return w.client.Create(ctx, w.stored) })
}

func (w *write) update(ctx context.Context) error {
	before := w.kind.blank()
	if err := w.live.Get(ctx, client.ObjectKeyFromObject(w.want), before); err != nil {
		return err
	}
	if err := w.checkOwnership(before); err != nil {
		return err
	}
	w.stored, w.changed = before, false
	intact := w.isRepair && metav1.IsControlledBy(before, w.owner) && w.record.Observed == fingerprint(before, w.want)
	if intact || before.GetDeletionTimestamp() != nil {
		return nil
	}
	after, _ := before.DeepCopyObject().(client.Object)
	after.SetLabels(labels.Merge(after.GetLabels(), w.want.GetLabels()))
	if metav1.GetControllerOfNoCopy(after) == nil {
		after.SetOwnerReferences(append(after.GetOwnerReferences(), w.want.GetOwnerReferences()...))
	}
	result := merged
	if w.keepsTemplate = w.keepsTemplate && w.mergeAroundTemplate(before, after); !w.keepsTemplate {
		result = w.kind.merge(after, w.want)
	}
	switch {
	case result == needsRecreation:
		w.stored = nil
		return w.Delete(ctx, before)
	case result == mergedNewData && w.isRepair && w.hasDataToLose():
		return errDataLost
	}
	err := w.kind.send(after, &w.record, func() error {
		if equality.Semantic.DeepEqual(after, before) {
			return nil
		}
		return w.client.Update(ctx, after)
	})
	w.stored, w.changed = after, after.GetResourceVersion() != before.GetResourceVersion()
	return err
}
