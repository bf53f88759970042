package ownurls

import (
	"bytes"
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// copyCertificate copies PREVIEW_TLS_SECRET to the one Secret that the router's Role lets it read. Without an original it removes the copy.
func (r *Reconciler) copyCertificate(ctx context.Context) error {
	if r.Settings.TLSSecret == v1alpha1.OwnURLsName {
		return nil
	}
	original, err := r.readSecret(ctx, r.Settings.TLSSecret)
	if err != nil {
		return err
	}
	stored, err := r.readSecret(ctx, v1alpha1.OwnURLsName)
	// With the second label, policy lets no workload name the copy.
	labels := map[string]string{nameLabel: v1alpha1.OwnURLsName, v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}
	isCopy := stored != nil && stored.Labels[nameLabel] == v1alpha1.OwnURLsName
	switch {
	case err != nil:
		return err
	case original == nil && isCopy:
		return client.IgnoreNotFound(r.Client.Delete(ctx, stored))
	case original == nil:
		return nil
	case stored != nil && !isCopy:
		return fmt.Errorf("the Secret %s belongs to something else, so the router gets no certificate. Delete it", stored.Name)
	}
	data := map[string][]byte{corev1.TLSCertKey: original.Data[corev1.TLSCertKey], corev1.TLSPrivateKeyKey: original.Data[corev1.TLSPrivateKeyKey]}
	if stored == nil {
		return r.Client.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
			Namespace: original.Namespace, Name: v1alpha1.OwnURLsName, Labels: labels,
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Secret", Name: original.Name, UID: original.UID}},
		}, Data: data})
	}
	if maps.EqualFunc(stored.Data, data, bytes.Equal) {
		return nil
	}
	stored.Data = data
	return r.Client.Update(ctx, stored)
}

// readSecret returns nil for a Secret that does not exist.
func (r *Reconciler) readSecret(ctx context.Context, name string) (*corev1.Secret, error) {
	if name == "" {
		return nil, nil
	}
	secret := &corev1.Secret{}
	err := r.Live.Get(ctx, r.key(name), secret)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return secret, err
}
