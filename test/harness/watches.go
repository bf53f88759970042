package harness

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// Watches follows the informers of a manager's cache, to tell whether its controllers have heard of every change.
type Watches struct {
	mutex     sync.Mutex
	informers []*informer
}

// NewInformer is for cache.Options.
func (w *Watches) NewInformer(source toolscache.ListerWatcher, example runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	made := &informer{
		SharedIndexInformer: toolscache.NewSharedIndexInformer(source, example, resync, indexers),
		kind:                Must(apiutil.GVKForObject(example, Scheme)).Kind, source: toolscache.ToListerWithContext(source),
	}
	w.informers = append(w.informers, made)
	return made
}

// Behind lists the kinds of which the API server has a change that some event handler has not finished with.
func (w *Watches) Behind() (kinds []string) {
	w.mutex.Lock()
	informers := slices.Clone(w.informers)
	w.mutex.Unlock()
	for _, informer := range informers {
		if !informer.hasHandled(informer.storedVersions()) {
			kinds = append(kinds, informer.kind)
		}
	}
	return kinds
}

// versions maps the names of objects to their resource versions.
type versions map[string]string

type informer struct {
	toolscache.SharedIndexInformer
	kind   string
	source toolscache.ListerWithContext

	mutex sync.Mutex
	// handled holds, for each event handler, the versions that it has finished with.
	handled []versions
}

func (i *informer) storedVersions() versions {
	stored := versions{}
	for _, item := range Must(meta.ExtractList(Must(i.source.ListWithContext(untapped(context.Background()), metav1.ListOptions{})))) {
		object := Must(meta.Accessor(item))
		stored[object.GetName()] = object.GetResourceVersion()
	}
	return stored
}

func (i *informer) hasHandled(stored versions) bool {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	return !slices.ContainsFunc(i.handled, func(handled versions) bool { return !maps.Equal(handled, stored) })
}

// AddEventHandlerWithOptions is how controller-runtime adds every handler.
func (i *informer) AddEventHandlerWithOptions(handler toolscache.ResourceEventHandler, options toolscache.HandlerOptions) (toolscache.ResourceEventHandlerRegistration, error) {
	handled := versions{}
	i.mutex.Lock()
	i.handled = append(i.handled, handled)
	i.mutex.Unlock()
	return i.SharedIndexInformer.AddEventHandlerWithOptions(recordingHandler{handler, &i.mutex, handled}, options)
}

type recordingHandler struct {
	next    toolscache.ResourceEventHandler
	mutex   *sync.Mutex
	handled versions
}

func (h recordingHandler) OnAdd(item any, inInitialList bool) {
	h.next.OnAdd(item, inInitialList)
	object, _ := item.(client.Object)
	h.record(object)
}

func (h recordingHandler) OnUpdate(before, after any) {
	h.next.OnUpdate(before, after)
	object, _ := after.(client.Object)
	h.record(object)
}

func (h recordingHandler) OnDelete(item any) {
	h.next.OnDelete(item)
	key, _ := toolscache.DeletionHandlingObjectToName(item)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	delete(h.handled, key.Name)
}

func (h recordingHandler) record(object client.Object) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.handled[object.GetName()] = object.GetResourceVersion()
}
