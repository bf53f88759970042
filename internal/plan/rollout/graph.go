package rollout

import "slices"

// graph is the workloads' After fields as pointers, in both directions.
type graph struct {
	before, after map[*Workload][]*Workload
}

func newGraph(workloads []*Workload) graph {
	g := graph{before: map[*Workload][]*Workload{}, after: map[*Workload][]*Workload{}}
	for _, later := range workloads {
		for _, earlier := range workloads {
			if slices.Contains(later.After, earlier.Label) {
				g.before[later], g.after[earlier] = append(g.before[later], earlier), append(g.after[earlier], later)
			}
		}
	}
	return g
}

func every(workloads []*Workload, holds func(*Workload) bool) bool {
	return !slices.ContainsFunc(workloads, func(w *Workload) bool { return !holds(w) })
}
