package converge

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// addressRelease covers the moment between a Service's deletion and the release of its address.
var addressRelease = wait.Backoff{Steps: 5, Duration: 5 * time.Millisecond, Factor: 3}

// Raced reports whether a write failed only because another came first, so that another pass will do.
func Raced(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// gone reports whether a delete found nothing, or an object with another UID.
func gone(err error) bool { return apierrors.IsNotFound(err) || apierrors.IsConflict(err) }

func addressTaken(err error) bool {
	return apierrors.IsInvalid(err) && strings.Contains(err.Error(), "spec.clusterIP")
}

// write believes the cache on whether the child exists only for the first try.
func (p *Pass) write(ctx context.Context, want client.Object, exists, repair bool) (stored client.Object, changed bool, err error) {
	err = retry.OnError(retry.DefaultRetry, Raced, func() (err error) {
		if exists {
			if stored, changed, err = p.update(ctx, want, repair); !apierrors.IsNotFound(err) {
				return err
			}
		}
		exists, changed = true, true
		stored, _ = want.DeepCopyObject().(client.Object)
		return p.withAddress(stored, func() error { return p.client.Create(ctx, stored) })
	})
	if err == nil && stored != nil {
		p.Wrote(p.owner.GetUID(), stored)
	}
	return stored, changed, err
}

func (p *Pass) update(ctx context.Context, want client.Object, repair bool) (client.Object, bool, error) {
	before := blank(want)
	if err := p.live.Get(ctx, client.ObjectKeyFromObject(want), before); err != nil {
		return nil, false, err
	}
	if err := p.claim(before); err != nil {
		return nil, false, err
	}
	intact := repair && metav1.IsControlledBy(before, p.owner) && p.records[KeyOf(want)].Observed == observed(before, want)
	if intact || before.GetDeletionTimestamp() != nil {
		return before, false, nil
	}
	stored, _ := before.DeepCopyObject().(client.Object)
	if !merge(stored, want) {
		return nil, false, p.Delete(ctx, before)
	}
	if equality.Semantic.DeepEqual(stored, before) {
		return before, false, nil
	}
	err := p.withAddress(stored, func() error { return p.client.Update(ctx, stored) })
	return stored, stored.GetResourceVersion() != before.GetResourceVersion(), err
}

// withAddress asks for a Service's former address, which running pods may hold, and settles for another if that is taken.
func (p *Pass) withAddress(object client.Object, send func() error) error {
	service, ok := object.(*corev1.Service)
	former := p.records[KeyOf(object)].ClusterIP
	if !ok || former == "" || service.Spec.ClusterIP != "" {
		return send()
	}
	service.Spec.ClusterIP = former
	if err := retry.OnError(addressRelease, addressTaken, send); !addressTaken(err) {
		return err
	}
	service.Spec.ClusterIP = ""
	return send()
}
