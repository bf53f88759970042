package fill

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// history says which versions have brought files to a volume. It is small, so that a start with nothing to do reads no more.
type history struct {
	App    string
	Places map[string]*place
	// Layers only grows, since each file's record refers to them by index.
	Layers []layer
}

// place is the state of one target.
type place struct {
	// Workload, Generation and Digest are those of the task whose files it has.
	Workload   string
	Generation int64
	Digest     string
	HasFiles   bool
	// Unfinished is true from the first change to its files until the last.
	Unfinished bool
	// Top is the access that the folder itself was given.
	Top       *disk.Access
	Shortfall string
}

// layer is what one workload has brought to one target.
type layer struct {
	Target, Workload string
	// Generation and Digest are those of the workload's last start.
	Generation int64
	Digest     string
	Done       bool
	IsCopy     bool
}

type action int

const (
	skip action = iota
	// add only brings the files that are missing.
	add
	replace
)

// adopt forgets the order of the versions if the app has been made anew, as by a restore from backup, or if the volume comes from a snapshot.
// None of this app's versions has brought its files yet, so a pod that borrows them must not settle for the other app's.
func (h *history) adopt(app string) {
	if h.App == app {
		return
	}
	h.App = app
	for _, p := range h.Places {
		p.Generation = 0
	}
	for i := range h.Layers {
		h.Layers[i].Generation, h.Layers[i].Done = 0, false
	}
}

// layerOf returns the index of a task's layer, which it adds if need be.
func (h *history) layerOf(t Task) int {
	i := slices.IndexFunc(h.Layers, func(l layer) bool { return l.Target == t.Target() && l.Workload == t.Workload })
	if i < 0 {
		i, h.Layers = len(h.Layers), append(h.Layers, layer{Target: t.Target(), Workload: t.Workload})
	}
	return i
}

// succeeds reports whether a task's files take the place of a layer's. A rival's copies stay beside them, but a fill has only one source.
func (t Task) succeeds(l layer) bool {
	return l.Target == t.Target() && (t.Kind == Fill || !slices.Contains(t.Rivals, l.Workload))
}

// absorbs reports whether a layer is an earlier version's copy into a part of the task's place, which nothing mounts any more.
// No task is left for that part, so its files count as this one's.
func (t Task) absorbs(l layer) bool {
	return t.Kind != Fill && l.IsCopy && l.Generation < t.Generation && strings.HasPrefix(l.Target, t.Target()+"/") && !t.isPoint(l.Target)
}

// decide says what a task may do, given the versions that came before it.
func (h *history) decide(t Task) action {
	p, own := h.Places[t.Target()], h.Layers[h.layerOf(t)]
	isFirst := !slices.ContainsFunc(h.Layers, func(l layer) bool { return l.Done && t.succeeds(l) })
	switch {
	case p == nil || p.Unfinished:
		return replace
	case t.Kind == Fill && slices.Contains(t.Rivals, p.Workload):
		if p.HasFiles {
			return skip
		}
		return replace
	case t.OnlyFirst && !isFirst, own.Done && own.Generation == t.Generation && own.Digest == t.Digest:
		return skip
	case t.MayGoBack && own.Generation > t.Generation:
		return replace
	case t.Generation < p.Generation && isFirst:
		return add
	case t.Generation < p.Generation, t.Generation == p.Generation && t.Digest == p.Digest:
		return skip
	default:
		return replace
	}
}

// noteStart records that a task is done. It reports whether that is news.
func (h *history) noteStart(t Task, did action) bool {
	own := &h.Layers[h.layerOf(t)]
	if did == skip && (t.OnlyFirst || t.Generation < own.Generation) {
		return false
	}
	before := *own
	own.Generation, own.Digest, own.Done, own.IsCopy = t.Generation, t.Digest, true, t.Kind == Copy
	return did != skip || *own != before
}
