// Package converge is the only writer of an owner's children. It undoes any edit to them, accepts
// what admission adds, and makes no request while nothing changes.
//
// It does so by recording two hashes for each child: of what was sent, and of what the API server
// answered. A child is written only when the wanted object or the stored one departs from its hash.
package converge

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const ownerIndex = "controller-uid"

// withPods overrules a Job's default, which is to leave its pods behind.
const withPods = client.PropagationPolicy(metav1.DeletePropagationBackground)

// Writer writes children. All reconcilers share one, which remembers what must outlast a pass: recent writes, deletions and repairs.
type Writer struct {
	// Writes tells whether the cache has caught up with this Writer.
	*Writes

	client  client.Client
	live    client.Reader
	budget  *budget
	deleted *utilcache.Expiring
}

// NewWriter needs a client whose cache applies Strip and has the indexes of Index.
func NewWriter(cached client.Client, live client.Reader, now clock.PassiveClock) *Writer {
	return &Writer{Writes: newWrites(), client: cached, live: live, budget: newBudget(now), deleted: utilcache.NewExpiring()}
}

// Index lets a cache list children by their owner.
func Index(ctx context.Context, indexer client.FieldIndexer) error {
	for _, child := range Watched() {
		if err := indexer.IndexField(ctx, child, ownerIndex, OwnerUID); err != nil {
			return err
		}
	}
	return nil
}

// OwnerUID indexes an object by its controller.
func OwnerUID(object client.Object) []string {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return []string{string(owner.UID)}
	}
	return nil
}

// Children lists the owner's children that are not terminating. They are the cache's own copies, so the caller must not change them.
func (w *Writer) Children(ctx context.Context, owner client.Object) ([]client.Object, error) {
	return w.Indexed(ctx, ownerIndex, string(owner.GetUID()))
}

// Indexed is Children for any index that the cache has on every kind of child. They come in the order of deletion.
func (w *Writer) Indexed(ctx context.Context, index, key string) ([]client.Object, error) {
	var children []client.Object
	for _, k := range kinds {
		_, list := k.cached()
		if err := w.client.List(ctx, list, client.MatchingFields{index: key}, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		err := meta.EachListItem(list, func(item runtime.Object) error {
			if child, ok := item.(client.Object); ok && !w.IsTerminating(child) {
				children = append(children, child)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return children, nil
}

// IsTerminating reports whether an object has been deleted, although the cache still shows it.
func (w *Writer) IsTerminating(object client.Object) bool {
	_, deleted := w.deleted.Get(object.GetUID())
	return deleted || object.GetDeletionTimestamp() != nil
}

// Delete removes objects by their UID, so it spares a newer object of the same name. One failure does not stop the rest.
func (w *Writer) Delete(ctx context.Context, objects ...client.Object) error {
	var failures []error
	for _, object := range objects {
		err := w.client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}, withPods)
		if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
			failures = append(failures, fmt.Errorf("deleting %s %s: %w", KindOf(object), object.GetName(), err))
			continue
		}
		w.deleted.Set(object.GetUID(), true, time.Minute)
	}
	return errors.Join(failures...)
}

// DeleteUnchanged removes an object only if it is still as the caller saw it. Otherwise it returns an error for which Raced is true.
func (w *Writer) DeleteUnchanged(ctx context.Context, object client.Object) error {
	err := w.client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())}, withPods)
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting %s %s: %w", KindOf(object), object.GetName(), err)
	}
	w.deleted.Set(object.GetUID(), true, time.Minute)
	return nil
}

// WriteStatus updates the owner's status. It fails with a conflict if the owner has changed since it was read.
func (w *Writer) WriteStatus(ctx context.Context, owner client.Object) error {
	owner.SetManagedFields(nil) // The API server keeps its own, and would parse these only to drop them.
	if err := w.client.Status().Update(ctx, owner); err != nil {
		return err
	}
	w.Wrote(owner.GetUID(), owner)
	return nil
}
