// Package readhook passes every object that a client gets back from the API server through a function.
// It does for a client what a transform does for a cache.
package readhook

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Hook changes an object, or a list, in place.
type Hook func(runtime.Object)

func (h Hook) after(object runtime.Object, err error) error {
	if err == nil {
		h(object)
	}
	return err
}

// Reader calls the hook after each Get and List.
func Reader(next client.Reader, hook Hook) client.Reader { return hookedReader{next, hook} }

type hookedReader struct {
	next client.Reader
	hook Hook
}

func (r hookedReader) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	return r.hook.after(object, r.next.Get(ctx, key, object, options...))
}

func (r hookedReader) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return r.hook.after(list, r.next.List(ctx, list, options...))
}

// Client also calls the hook after each Update and Patch, whose answers hold parts of the object that the caller did not write.
func Client(next client.Client, hook Hook) client.Client { return hookedClient{next, hook} }

type hookedClient struct {
	client.Client
	hook Hook
}

func (c hookedClient) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	return c.hook.after(object, c.Client.Get(ctx, key, object, options...))
}

func (c hookedClient) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return c.hook.after(list, c.Client.List(ctx, list, options...))
}

func (c hookedClient) Update(ctx context.Context, object client.Object, options ...client.UpdateOption) error {
	return c.hook.after(object, c.Client.Update(ctx, object, options...))
}

func (c hookedClient) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	return c.hook.after(object, c.Client.Patch(ctx, object, patch, options...))
}
