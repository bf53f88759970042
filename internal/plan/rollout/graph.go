package rollout

import "slices"

// graph holds the order among an app's workloads, direct or not.
type graph struct {
	before, after map[*Workload][]*Workload
}

func newGraph(workloads []*Workload) graph {
	g := graph{before: map[*Workload][]*Workload{}, after: map[*Workload][]*Workload{}}
	var visit func(start, from *Workload)
	visit = func(start, from *Workload) {
		for _, earlier := range workloads {
			if slices.Contains(from.After, earlier.Label) && !slices.Contains(g.before[start], earlier) {
				g.before[start], g.after[earlier] = append(g.before[start], earlier), append(g.after[earlier], start)
				visit(start, earlier)
			}
		}
	}
	for _, w := range workloads {
		visit(w, w)
	}
	return g
}

func every(workloads []*Workload, holds func(*Workload) bool) bool {
	return !slices.ContainsFunc(workloads, func(w *Workload) bool { return !holds(w) })
}
