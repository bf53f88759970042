package snapshot

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/snapshots"
)

var volumeSnapshots = schema.GroupVersion{Group: "snapshot.storage.k8s.io", Version: "v1"}

// volumeSnapshot has the few fields that we use. The module with the whole type would move this one's Kubernetes libraries.
type volumeSnapshot struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Class  string `json:"volumeSnapshotClassName"`
		Source struct {
			Claim string `json:"persistentVolumeClaimName"`
		} `json:"source"`
	} `json:"spec"`
	Status *struct {
		CreationTime *metav1.Time      `json:"creationTime"`
		ReadyToUse   bool              `json:"readyToUse"`
		RestoreSize  resource.Quantity `json:"restoreSize"`
		Error        struct {
			Message string `json:"message"`
		} `json:"error"`
	} `json:"status,omitempty"`
}

// listCuts returns the snapshot's VolumeSnapshots that are not being deleted.
func (r *Reconciler) listCuts(ctx context.Context, snapshot *v1alpha1.PreviewSnapshot) (cuts []*unstructured.Unstructured, lacksAPI bool, err error) {
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(volumeSnapshots.WithKind("VolumeSnapshotList"))
	err = r.Live.List(ctx, &list, client.InNamespace(snapshot.Namespace), client.MatchingLabels{v1alpha1.LabelSnapshotUID: string(snapshot.UID)})
	if meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
		return nil, true, nil
	}
	for i := range list.Items {
		if cut := &list.Items[i]; metav1.IsControlledBy(cut, snapshot) && cut.GetDeletionTimestamp() == nil {
			cuts = append(cuts, cut)
		}
	}
	return cuts, false, err
}

func (r *Reconciler) readCuts(ctx context.Context, seen *snapshots.Seen) error {
	if status := seen.Snapshot.Status; status.Class == "" && (status.PreviewUID != "" || r.Settings.SnapshotClass == "") {
		return nil
	}
	stored, lacksAPI, err := r.listCuts(ctx, seen.Snapshot)
	seen.Cuts, seen.LacksVolumeSnapshotAPI = map[string]snapshots.Cut{}, lacksAPI
	for _, object := range stored {
		var typed volumeSnapshot
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &typed); err != nil {
			return err
		}
		var cut snapshots.Cut
		if s := typed.Status; s != nil {
			cut = snapshots.Cut{IsCut: s.CreationTime != nil || s.ReadyToUse, IsReady: s.ReadyToUse, RestoreSize: s.RestoreSize.Value(), Error: s.Error.Message}
		}
		seen.Cuts[typed.Name] = cut
	}
	return err
}

func (r *Reconciler) createCuts(ctx context.Context, wanted []snapshots.WantedCut) error {
	for _, cut := range wanted {
		typed := volumeSnapshot{TypeMeta: metav1.TypeMeta{APIVersion: volumeSnapshots.String(), Kind: "VolumeSnapshot"}, ObjectMeta: cut.ObjectMeta}
		typed.Spec.Class, typed.Spec.Source.Claim = cut.Class, cut.Claim
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&typed)
		if err == nil {
			err = r.Client.Create(ctx, &unstructured.Unstructured{Object: content})
		}
		// One that exists although it was not listed is being deleted, or is someone else's. The plan gives up on it in time.
		if client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("writing VolumeSnapshot %s: %w", cut.Name, err)
		}
	}
	return nil
}
