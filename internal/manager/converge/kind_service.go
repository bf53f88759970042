package converge

import (
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// addressRelease waits for the API server to free a deleted Service's address, which it does a moment after the deletion.
var addressRelease = wait.Backoff{Steps: 5, Duration: 5 * time.Millisecond, Factor: 3}

type services struct{}

var _ sender[*corev1.Service] = services{}

func (services) cached() (client.Object, client.ObjectList) {
	return &corev1.Service{}, &corev1.ServiceList{}
}

func (services) upkeep() upkeep { return repaired }

func (services) digest(service *corev1.Service) string {
	spec := service.Spec
	spec.Selector = maps.Clone(spec.Selector)
	delete(spec.Selector, pinKey)
	return hash(&spec)
}

func (services) strip(service *corev1.Service) {
	kept := corev1.ServiceSpec{ClusterIP: service.Spec.ClusterIP, PublishNotReadyAddresses: service.Spec.PublishNotReadyAddresses}
	if pin, isPinned := PinOf(service); isPinned {
		kept.Selector = map[string]string{pinKey: pin}
	}
	service.Spec, service.Status = kept, corev1.ServiceStatus{}
}

func (services) merge(stored, want *corev1.Service) mergeResult {
	old := stored.Spec
	if (old.ClusterIP == corev1.ClusterIPNone) != (want.Spec.ClusterIP == corev1.ClusterIPNone) {
		return needsRecreation
	}
	stored.Spec = *want.Spec.DeepCopy()
	stored.Spec.ClusterIP = old.ClusterIP
	if pin, isPinned := old.Selector[pinKey]; isPinned {
		stored.Spec.Selector = labels.Merge(stored.Spec.Selector, labels.Set{pinKey: pin})
	}
	if old.ClusterIP != "" {
		stored.Spec.ClusterIPs, stored.Spec.IPFamilies, stored.Spec.IPFamilyPolicy = old.ClusterIPs, old.IPFamilies, old.IPFamilyPolicy
	}
	return merged
}

// send asks for the Service's former address, which running pods may hold, and settles for another if that is taken.
func (services) send(service *corev1.Service, record *Record, request func() error) (err error) {
	if record.ClusterIP == "" || service.Spec.ClusterIP != "" {
		err = request()
	} else {
		service.Spec.ClusterIP = record.ClusterIP
		if err = retry.OnError(addressRelease, addressTaken, request); addressTaken(err) {
			service.Spec.ClusterIP = ""
			err = request()
		}
	}
	if err == nil {
		record.ClusterIP = service.Spec.ClusterIP
	}
	return err
}

func addressTaken(err error) bool {
	return apierrors.IsInvalid(err) && strings.Contains(err.Error(), "spec.clusterIP")
}
