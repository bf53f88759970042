package converge

import (
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// kind makes empty objects of one kind of child, in the form in which the cache holds it.
type kind struct {
	object func() client.Object
	list   func() client.ObjectList
}

// kinds is in the order of deletion: what runs goes before what it uses.
var kinds = []kind{
	{func() client.Object { return &appsv1.Deployment{} }, func() client.ObjectList { return &appsv1.DeploymentList{} }},
	{func() client.Object { return &batchv1.Job{} }, func() client.ObjectList { return &batchv1.JobList{} }},
	{func() client.Object { return &corev1.Service{} }, func() client.ObjectList { return &corev1.ServiceList{} }},
	{func() client.Object { return &corev1.PersistentVolumeClaim{} }, func() client.ObjectList { return &corev1.PersistentVolumeClaimList{} }},
	{func() client.Object { return Metadata("Secret") }, func() client.ObjectList {
		return &metav1.PartialObjectMetadataList{TypeMeta: Metadata("SecretList").TypeMeta}
	}},
	{func() client.Object { return &networkingv1.NetworkPolicy{} }, func() client.ObjectList { return &networkingv1.NetworkPolicyList{} }},
}

// Watched returns an empty object of each kind of child.
func Watched() []client.Object {
	objects := make([]client.Object, len(kinds))
	for i, k := range kinds {
		objects[i] = k.object()
	}
	return objects
}

// Metadata returns an empty object of a core kind whose content is not to be cached.
func Metadata(kind string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
}

// KindOf names an object's kind, even where its TypeMeta is empty.
func KindOf(object client.Object) string {
	if partial, ok := object.(*metav1.PartialObjectMetadata); ok {
		return partial.Kind
	}
	return reflect.TypeOf(object).Elem().Name()
}

// Key identifies a child.
type Key struct{ Kind, Name string }

// KeyOf is the key of an object.
func KeyOf(object client.Object) Key { return Key{KindOf(object), object.GetName()} }

// blank returns an empty object to read a whole one into.
func blank(like client.Object) client.Object {
	object, _ := reflect.New(reflect.TypeOf(like).Elem()).Interface().(client.Object)
	return object
}

// blankCached returns an empty object to read from the cache into.
func blankCached(like client.Object) client.Object {
	if _, secret := like.(*corev1.Secret); secret {
		return Metadata("Secret")
	}
	return blank(like)
}
