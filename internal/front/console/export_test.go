package console

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/test/harness"
)

// Showing returns a console whose cache holds these objects. It has no cluster, so it serves no log and no action.
func Showing(s settings.Settings, objects ...client.Object) *Console {
	for _, object := range objects {
		harness.Must(strip(object))
	}
	tracker := clienttesting.NewObjectTracker(harness.Scheme, scheme.Codecs.UniversalDecoder()) // The default one tracks field owners, and is slow.
	cache := fake.NewClientBuilder().WithScheme(harness.Scheme).WithObjectTracker(tracker).WithIndex(&corev1.Event{}, bySubject, subjectOf).WithObjects(objects...)
	c := newConsole(s, cache.Build(), nil)
	c.hasSnapshots.Store(true)
	return c
}
