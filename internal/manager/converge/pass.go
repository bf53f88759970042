package converge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Record is the last write to a child. The caller stores it between passes.
type Record struct {
	Kind string
	Name string
	// Rendered is a hash of what was sent.
	Rendered string
	// Observed is a hash of what the API server answered.
	Observed string
	// Template is a Deployment's templateDigest. Unlike Observed, it outlasts a scaling whose record is lost.
	Template string
	// ClusterIP is a Service's address, which is asked for again if the Service is deleted.
	ClusterIP string
	// Lost is true once a child that holds data has been deleted or emptied.
	Lost bool
}

// ConflictError says that a child's name is taken by an object that is not the owner's.
type ConflictError struct{ Key }

func (e ConflictError) Error() string {
	return fmt.Sprintf("%s %s already exists and belongs to something else", e.Kind, e.Name)
}

// Pass makes the writes of one reconciliation to one owner's children.
type Pass struct {
	// Repaired lists the children that someone had changed or deleted.
	Repaired []Key
	// Contested lists the children whose repairs have just been slowed down.
	Contested []Key
	// RetryAfter is the wait until a postponed repair, or zero.
	RetryAfter time.Duration

	*Writer
	owner   client.Object
	adopt   map[string]string
	records map[Key]Record
	wanted  map[Key]bool
	// unused holds the children that have yet to be given any data.
	unused map[Key]bool
}

// Begin starts a pass. If adopt is not nil, the owner adopts an object that has a child's name, no owner, and all of those labels.
func (w *Writer) Begin(owner client.Object, records []Record, adopt map[string]string) *Pass {
	p := &Pass{Writer: w, owner: owner, adopt: adopt, records: map[Key]Record{}, wanted: map[Key]bool{}, unused: map[Key]bool{}}
	for _, record := range records {
		p.records[Key{record.Kind, record.Name}] = record
	}
	return p
}

// Records returns what the next pass must be given, in a stable order.
func (p *Pass) Records() []Record {
	return slices.SortedFunc(maps.Values(p.records), func(a, b Record) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
}

// Ensure creates, updates or repairs a child. It returns the child as it now is, possibly stripped,
// or nil if there is none. It may return a child together with an error.
//
// If a child has lost its data, Ensure only marks its record as Lost. A later pass, which begins with that record,
// creates the child again. So a new, empty child cannot hide the loss before the caller has stored it.
func (p *Pass) Ensure(ctx context.Context, want client.Object) (client.Object, error) {
	return p.ensure(ctx, want, false)
}

func (p *Pass) ensure(ctx context.Context, want client.Object, keepsTemplate bool) (client.Object, error) {
	cached, err := p.Find(ctx, want)
	if err != nil {
		return nil, err
	}
	key := KeyOf(want)
	w := write{Pass: p, kind: mustKind(want), want: want, wantHash: fingerprint(want, want), record: p.records[key], exists: cached != nil, keepsTemplate: keepsTemplate}
	w.isRepair = w.record.Rendered == w.renderedHash()
	state := childState{immutable: w.kind.upkeep == immutable, sentBefore: w.isRepair, hasDataToLose: w.hasDataToLose()}
	if cached != nil {
		state.terminating, state.owned = p.IsTerminating(cached), metav1.IsControlledBy(cached, p.owner)
		state.unedited = w.record.Observed == fingerprint(cached, want)
	}
	switch next := decide(state); {
	case next == recordLoss:
		p.markLost(key)
		return cached, nil
	case next == leaveChild, next == repairChild && !p.mayRepair(key):
		return cached, nil
	}
	if err := w.run(ctx); errors.Is(err, errDataLost) {
		p.markLost(key)
		return nil, nil
	} else if err != nil {
		return cached, fmt.Errorf("writing %s %s: %w", key.Kind, key.Name, err)
	}
	if w.isRepair && w.changed {
		p.Repaired = append(p.Repaired, key)
	}
	if w.kind.upkeep != immutable && w.stored != nil {
		w.record.Kind, w.record.Name, w.record.Rendered, w.record.Observed = key.Kind, key.Name, w.renderedHash(), fingerprint(w.stored, want)
		w.record.Template = templateDigest(w.stored)
		p.records[key] = w.record
	}
	return w.stored, nil
}

// MarkUnused says that a child has yet to be given any data, so that its deletion is no loss.
func (p *Pass) MarkUnused(key Key) { p.unused[key] = true }

// Forget drops the record of a child, so that the next one of its name counts as new.
func (p *Pass) Forget(key Key) { delete(p.records, key) }

// Lost reports whether a child has ever lost its data.
func (p *Pass) Lost(key Key) bool { return p.records[key].Lost }

func (p *Pass) markLost(key Key) {
	record := p.records[key]
	record.Lost = true
	p.records[key] = record
}

// Changes reports whether want differs from what was last written under its name.
func (p *Pass) Changes(want client.Object) bool {
	return p.records[KeyOf(want)].Rendered != fingerprint(want, want)
}

// Find returns the cached child of that kind and name, or nil, and spares it from Prune. The child
// is the cache's own copy, so the caller must not change it.
func (p *Pass) Find(ctx context.Context, want client.Object) (client.Object, error) {
	p.wanted[KeyOf(want)] = true
	cached, _ := mustKind(want).cached()
	if err := p.client.Get(ctx, client.ObjectKeyFromObject(want), cached, client.UnsafeDisableDeepCopy); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if err := p.checkOwnership(cached); err != nil {
		return nil, err
	}
	return cached, nil
}

// Prune deletes the children that this pass has not asked for, except those that keep selects.
func (p *Pass) Prune(ctx context.Context, keep func(client.Object) bool) error {
	children, err := p.Children(ctx, p.owner)
	if err != nil {
		return err
	}
	unwanted := slices.DeleteFunc(children, func(child client.Object) bool {
		if keep(child) {
			p.wanted[KeyOf(child)] = true
		}
		return p.wanted[KeyOf(child)]
	})
	maps.DeleteFunc(p.records, func(key Key, _ Record) bool { return !p.wanted[key] })
	return p.Delete(ctx, unwanted...)
}

// Drop deletes one child, unless this pass has asked for it.
func (p *Pass) Drop(ctx context.Context, child client.Object) error {
	if p.wanted[KeyOf(child)] {
		return nil
	}
	delete(p.records, KeyOf(child))
	return p.Delete(ctx, child)
}

// checkOwnership fails unless the object is the owner's, or may become so.
func (p *Pass) checkOwnership(object client.Object) error {
	orphan := metav1.GetControllerOfNoCopy(object) == nil
	if metav1.IsControlledBy(object, p.owner) ||
		orphan && p.adopt != nil && labels.SelectorFromValidatedSet(p.adopt).Matches(labels.Set(object.GetLabels())) {
		return nil
	}
	return ConflictError{KeyOf(object)}
}

func (p *Pass) mayRepair(key Key) bool {
	wait, warn := p.budget.spend(p.owner.GetUID(), key)
	if warn {
		p.Contested = append(p.Contested, key)
	}
	if wait > 0 {
		p.RetryAfter = min(cmp.Or(p.RetryAfter, wait), wait)
	}
	return wait == 0
}
