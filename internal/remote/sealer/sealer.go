// Package sealer seals values with the public key that the manager has published in a namespace.
package sealer

import (
	"context"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/seal"
)

// Error says that the public key could not be read. No file is to blame for it, and a later try may succeed.
type Error struct{ error }

func (e Error) Unwrap() error { return e.error }

// For returns a function that seals values for one PreviewApp. It reads the key when the first value needs it, so a project with none needs no key.
func For(ctx context.Context, reader client.Reader, preview client.ObjectKey) func(value []byte) (string, error) {
	read := sync.OnceValues(func() (seal.PublicKey, error) { return readKey(ctx, reader, preview.Namespace) })
	return func(value []byte) (string, error) {
		key, err := read()
		if err != nil {
			return "", Error{err}
		}
		return key.Seal(seal.Recipient{Kind: v1alpha1.KindPreviewApp, Namespace: preview.Namespace, Name: preview.Name}, value)
	}
}

func readKey(ctx context.Context, reader client.Reader, namespace string) (seal.PublicKey, error) {
	const need = "the project has private values, and sealing them takes the operator's public key"
	var published corev1.ConfigMap
	switch err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: v1alpha1.SealingKeyName}, &published); {
	case apierrors.IsNotFound(err):
		return seal.PublicKey{}, fmt.Errorf("%s, but namespace %s has no ConfigMap %s. The operator writes it when it starts: "+
			"try again in a moment, or ask an administrator to start or upgrade it", need, namespace, v1alpha1.SealingKeyName)
	case apierrors.IsForbidden(err):
		return seal.PublicKey{}, fmt.Errorf("%s, which the Role preview-developer of an up-to-date operator may read: %w", need, err)
	case err != nil:
		return seal.PublicKey{}, fmt.Errorf("%s: %w", need, err)
	}
	key, err := seal.ParsePublicKey(published.Data[v1alpha1.SealingPublicKey])
	if err != nil {
		return key, fmt.Errorf("%s, but ConfigMap %s holds none (%w). A running operator mends that: see kubectl preview doctor", need, v1alpha1.SealingKeyName, err)
	}
	return key, nil
}
