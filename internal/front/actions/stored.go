package actions

import (
	"context"
	"encoding/json"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// Stored is a preview as the API server has it. A newer operator may have fields that this program's types lack.
// So edits are made to the typed copy, Preview, and then carried over to the raw JSON as a patch.
type Stored struct {
	Preview *v1alpha1.PreviewApp
	raw     []byte
}

func emptyUnstructured() *unstructured.Unstructured {
	whole := &unstructured.Unstructured{}
	whole.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewApp))
	return whole
}

func decode(whole *unstructured.Unstructured) (Stored, error) {
	decoded := Stored{Preview: &v1alpha1.PreviewApp{}}
	var err error
	if decoded.raw, err = whole.MarshalJSON(); err == nil {
		err = json.Unmarshal(decoded.raw, decoded.Preview)
	}
	status.Upgrade(decoded.Preview)
	return decoded, err
}

// Read returns a stored preview. With an error its Preview is empty, but not nil.
func (c *Cluster) Read(ctx context.Context, key client.ObjectKey) (Stored, error) {
	whole := emptyUnstructured()
	if err := c.Client.Get(ctx, key, whole); err != nil {
		return Stored{Preview: &v1alpha1.PreviewApp{}}, err
	}
	return decode(whole)
}

// withEdits returns the whole object, changed in just the ways in which edited differs from the typed copy.
func (s Stored) withEdits(edited *v1alpha1.PreviewApp) (*unstructured.Unstructured, error) {
	before, beforeErr := json.Marshal(s.Preview)
	after, afterErr := json.Marshal(edited)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	merged := after
	if s.Preview.UID != "" {
		patch, err := strategicpatch.CreateTwoWayMergePatch(before, after, edited)
		if err == nil {
			merged, err = strategicpatch.StrategicMergePatch(s.raw, patch, edited)
		}
		var result v1alpha1.PreviewApp
		if err == nil {
			err = json.Unmarshal(merged, &result)
		}
		if err != nil {
			return nil, err
		}
		// A merge folds two list entries of one name into one. That would hide a mistake which the API server should report.
		if !equality.Semantic.DeepEqual(result.Spec.AppSpec, edited.Spec.AppSpec) {
			merged = after
		}
	}
	whole := emptyUnstructured()
	kind := whole.GroupVersionKind()
	err := utiljson.Unmarshal(merged, &whole.Object)
	whole.SetGroupVersionKind(kind)
	return whole, err
}

// Save updates an edited preview or, if it has no UID, creates it. It returns the server's answer.
func Save(ctx context.Context, to client.Writer, from Stored, edited *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	whole, err := from.withEdits(edited)
	if err != nil {
		return nil, err
	}
	if strict := client.FieldValidation(metav1.FieldValidationStrict); edited.UID == "" {
		err = to.Create(ctx, whole, strict)
	} else {
		err = to.Update(ctx, whole, strict)
	}
	if err != nil {
		return nil, err
	}
	answer, err := decode(whole)
	return answer.Preview, err
}
