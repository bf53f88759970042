package actions

import (
	"context"
	"encoding/json"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// Stored is a preview as the server has it. A newer operator may have fields that this program's
// types lack, so edits are made to the typed copy and then carried over to the whole.
type Stored struct {
	Preview *v1alpha1.PreviewApp
	whole   []byte
}

func emptyWhole() *unstructured.Unstructured {
	whole := &unstructured.Unstructured{}
	whole.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewApp))
	return whole
}

func decode(whole *unstructured.Unstructured) (Stored, error) {
	decoded := Stored{Preview: &v1alpha1.PreviewApp{}}
	var err error
	if decoded.whole, err = whole.MarshalJSON(); err == nil {
		err = json.Unmarshal(decoded.whole, decoded.Preview)
	}
	status.Upgrade(decoded.Preview)
	return decoded, err
}

// Read gives an empty preview along with an error.
func (c *Cluster) Read(ctx context.Context, key client.ObjectKey) (Stored, error) {
	whole := emptyWhole()
	if err := c.Client.Get(ctx, key, whole); err != nil {
		return Stored{Preview: &v1alpha1.PreviewApp{}}, err
	}
	return decode(whole)
}

// with returns the whole object, changed in just the ways in which edited differs from the typed copy.
func (s Stored) with(edited *v1alpha1.PreviewApp) (*unstructured.Unstructured, error) {
	before, beforeErr := json.Marshal(s.Preview)
	after, afterErr := json.Marshal(edited)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	merged := after
	if s.Preview.UID != "" {
		patch, err := strategicpatch.CreateTwoWayMergePatch(before, after, edited)
		if err == nil {
			merged, err = strategicpatch.StrategicMergePatch(s.whole, patch, edited)
		}
		var result v1alpha1.PreviewApp
		if err == nil {
			err = json.Unmarshal(merged, &result)
		}
		if err != nil {
			return nil, err
		}
		// Merging folds two list entries of one name together. That is a mistake, which the server should get to name.
		if !equality.Semantic.DeepEqual(result.Spec.AppSpec, edited.Spec.AppSpec) {
			merged = after
		}
	}
	whole := emptyWhole()
	kind := whole.GroupVersionKind()
	err := utiljson.Unmarshal(merged, &whole.Object)
	whole.SetGroupVersionKind(kind)
	return whole, err
}

// Save updates an edited preview or, if it has no UID, creates it. It returns the server's answer.
func Save(ctx context.Context, to client.Writer, from Stored, edited *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	whole, err := from.with(edited)
	if err != nil {
		return nil, err
	}
	if edited.UID == "" {
		err = to.Create(ctx, whole)
	} else {
		err = to.Update(ctx, whole)
	}
	if err != nil {
		return nil, err
	}
	answer, err := decode(whole)
	return answer.Preview, err
}
