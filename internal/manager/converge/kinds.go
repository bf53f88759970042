package converge

import (
	"fmt"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// behaviour is all that differs between kinds of child. Each kind has a file that implements it,
// so one that forgets a part does not compile.
type behaviour[T client.Object] interface {
	// cached returns an empty object and an empty list, in the form in which the cache holds the kind.
	cached() (client.Object, client.ObjectList)
	// digest summarises the part of a whole object in which an edit is undone.
	digest(object T) string
	// strip drops, in place, what the cache does not need.
	strip(object T)
	// merge edits a stored object into the wanted one, and keeps what the cluster allocated to it, such as a Service's address.
	merge(stored, want T) mergeResult
	// upkeep says what to do when a child of this kind departs from what was written.
	upkeep() upkeep
}

// sender is implemented by a kind whose writes carry something over from the child's record.
type sender[T client.Object] interface {
	send(object T, record *Record, request func() error) error
}

type mergeResult int

const (
	merged mergeResult = iota
	// mergedNewData means that the stored object lacked data, which merge has filled with new values.
	mergedNewData
	// needsRecreation means that no update can make the object what is wanted.
	needsRecreation
)

type upkeep int

const (
	// repaired children are written again from the spec.
	repaired upkeep = iota
	// holdsData children are repaired too. A repair cannot bring their data back, so its loss is recorded.
	holdsData
	// immutable children are only ever created, and so need no record.
	immutable
)

// kinds is in the order of deletion: workloads come before the objects that their pods use.
var kinds = []kind{
	newKind(deployments{}), newKind(jobs{}), newKind(services{}), newKind(volumeClaims{}),
	newKind(configMaps{}), newKind(secrets{}), newKind(networkPolicies{}),
}

// kind is a behaviour without its type, so that one list can hold every kind.
type kind struct {
	name   string
	upkeep upkeep
	blank  func() client.Object
	cached func() (client.Object, client.ObjectList)
	digest func(client.Object) string
	strip  func(client.Object)
	merge  func(stored, want client.Object) mergeResult
	send   func(object client.Object, record *Record, request func() error) error
}

func newKind[Struct any, T interface {
	*Struct
	client.Object
}](b behaviour[T]) kind {
	typed := func(object client.Object) T {
		t, _ := object.(T)
		return t
	}
	return kind{
		name: reflect.TypeFor[Struct]().Name(), upkeep: b.upkeep(), cached: b.cached,
		blank:  func() client.Object { return T(new(Struct)) },
		digest: func(object client.Object) string { return b.digest(typed(object)) },
		strip:  func(object client.Object) { b.strip(typed(object)) },
		merge:  func(stored, want client.Object) mergeResult { return b.merge(typed(stored), typed(want)) },
		send: func(object client.Object, record *Record, request func() error) error {
			if s, special := b.(sender[T]); special {
				return s.send(typed(object), record, request)
			}
			return request()
		},
	}
}

func lookUpKind(object client.Object) (kind, bool) {
	name := KindOf(object)
	for _, k := range kinds {
		if k.name == name {
			return k, true
		}
	}
	return kind{}, false
}

func mustKind(object client.Object) kind {
	k, known := lookUpKind(object)
	if !known {
		panic(fmt.Sprintf("%s is not in converge's list of kinds", KindOf(object)))
	}
	return k
}

// Watched returns an empty object of each kind of child.
func Watched() []client.Object {
	objects := make([]client.Object, len(kinds))
	for i, k := range kinds {
		objects[i], _ = k.cached()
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
