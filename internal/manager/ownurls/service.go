package ownurls

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const nameLabel = "app.kubernetes.io/name"

// addressRelease waits for the API server to free a deleted Service's address, which it does a moment after the deletion.
var addressRelease = wait.Backoff{Steps: 6, Duration: 5 * time.Millisecond, Factor: 3}

// AddressFor gives the address to which an app's own hosts lead its pods, or "" if they are to lead nowhere.
// All apps share one Service, so only the first call asks the API server. With an error, there may still be an address.
func (r *Reconciler) AddressFor(ctx context.Context, spec *v1alpha1.AppSpec) (string, error) {
	if !spec.UsesOwnURL() || spec.Access == v1alpha1.AccessNone || !r.Settings.ServesOwnURLs() {
		return "", nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.address == "" {
		if err := r.writeService(ctx); err != nil {
			// Pods would be replaced for want of the address, so the cache's serves until the API server answers.
			var cached corev1.Service
			if r.Client.Get(ctx, r.key(v1alpha1.OwnURLsName), &cached) != nil || cached.Labels[nameLabel] != v1alpha1.OwnURLsName {
				cached.Spec.ClusterIP = ""
			}
			return cached.Spec.ClusterIP, fmt.Errorf("the Service %s, by which pods reach their own URLs: %w", v1alpha1.OwnURLsName, err)
		}
	}
	return r.address, nil
}

func (r *Reconciler) repairService(ctx context.Context) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.address == "" {
		return nil
	}
	return r.writeService(ctx)
}

func (r *Reconciler) writeService(ctx context.Context) error {
	want, stored := service(r.Settings.Namespace, r.Settings.BaseURL), &corev1.Service{}
	err := r.Live.Get(ctx, r.key(want.Name), stored)
	switch {
	case apierrors.IsNotFound(err):
		stored, err = want, r.createService(ctx, want)
	case err != nil:
	case stored.Labels[nameLabel] != v1alpha1.OwnURLsName:
		err = fmt.Errorf("it belongs to something else. Delete it, or give that another name than %s", want.Name)
	case stored.Spec.Type != want.Spec.Type || !slices.Equal(stored.Spec.Ports, want.Spec.Ports) || !maps.Equal(stored.Spec.Selector, want.Spec.Selector):
		stored.Spec.Type, stored.Spec.Ports, stored.Spec.Selector = want.Spec.Type, want.Spec.Ports, want.Spec.Selector
		err = r.Client.Update(ctx, stored)
	}
	if err == nil {
		r.address = stored.Spec.ClusterIP
	}
	return err
}

// createService asks for the former address, which running pods hold, and settles for another if that is taken.
func (r *Reconciler) createService(ctx context.Context, want *corev1.Service) error {
	want.Spec.ClusterIP = r.address
	err := retry.OnError(addressRelease, apierrors.IsInvalid, func() error { return r.Client.Create(ctx, want) })
	if apierrors.IsInvalid(err) {
		want.Spec.ClusterIP = ""
		return r.Client.Create(ctx, want)
	}
	return err
}

func service(namespace string, base url.URL) *corev1.Service {
	port := intstr.Parse(cmp.Or(base.Port(), map[string]string{"http": "80", "https": "443"}[base.Scheme]))
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: v1alpha1.OwnURLsName, Labels: map[string]string{nameLabel: v1alpha1.OwnURLsName}},
		Spec: corev1.ServiceSpec{
			Type: corev1.ServiceTypeClusterIP, Selector: map[string]string{nameLabel: v1alpha1.RouterName},
			Ports: []corev1.ServicePort{{Name: v1alpha1.OwnURLsPort, Protocol: corev1.ProtocolTCP, Port: port.IntVal, TargetPort: intstr.FromString(v1alpha1.OwnURLsPort)}},
		},
	}
}
