package workload

import "slices"

// graph holds, for each workload's index, the indexes of those that it comes straight after.
type graph [][]int

// order fills in Predecessors and StaysAwake. The result has no cycle, whatever the spec says.
func order(all []Workload) {
	g, _ := statedOrder(all)
	// The default order yields to the stated one. Going from the last role to the first keeps a job
	// ahead of the app, although some dependency has asked to come after the app.
	for i, w := range slices.Backward(all) {
		if w.After != nil || w.Role == Dependency {
			continue
		}
		later := g.later(i)
		for j, earlier := range all {
			if !later[j] && w.FollowsByDefault(earlier) {
				g[i] = append(g[i], j)
			}
		}
	}
	for i, earlier := range g {
		for _, j := range earlier {
			all[i].Predecessors = append(all[i].Predecessors, all[j].Label())
		}
	}
	keepAwake(all, g)
}

// FollowsByDefault reports whether the workload would come after another if the spec had no after.
func (w Workload) FollowsByDefault(earlier Workload) bool {
	return w.Role != Dependency && (earlier.Role == Dependency || earlier.IsJob() && !w.IsJob())
}

// statedOrder follows each workload's after. It leaves out an entry that would close a cycle, and names the first such cycle.
func statedOrder(all []Workload) (g graph, cycle []string) {
	g = make(graph, len(all))
	for i, w := range all {
		if len(w.After) == 0 {
			continue
		}
		later := g.later(i)
		for _, name := range w.After {
			switch j := indexOf(all, name); {
			case j < 0:
			case !later[j]:
				g[i] = append(g[i], j)
			case cycle == nil:
				for cycle = []string{w.Name, name}; j != i; cycle = append(cycle, all[j].Name) {
					j = g[j][slices.IndexFunc(g[j], func(k int) bool { return later[k] })]
				}
			}
		}
	}
	return g, cycle
}

// indexOf finds a workload by its name. A component or dependency may be called setup too, and is then the one meant.
func indexOf(all []Workload, name string) int {
	if i := slices.IndexFunc(all, func(w Workload) bool { return w.Name == name && w.Role != Setup }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, func(w Workload) bool { return w.Name == name })
}

// later marks a workload, and all that come after it, directly or not.
func (g graph) later(i int) []bool {
	marked := make([]bool, len(g))
	marked[i] = true
	for grew := true; grew; {
		grew = false
		for j, earlier := range g {
			if !marked[j] && slices.ContainsFunc(earlier, func(k int) bool { return marked[k] }) {
				marked[j], grew = true, true
			}
		}
	}
	return marked
}

// earlier marks a workload, and all that it comes after, directly or not.
func (g graph) earlier(i int) []bool {
	marked := make([]bool, len(g))
	var visit func(int)
	visit = func(j int) {
		if !marked[j] {
			marked[j] = true
			for _, k := range g[j] {
				visit(k)
			}
		}
	}
	visit(i)
	return marked
}

// keepAwake marks each dependency whose data sleep would erase, and the dependencies that it needs.
// One that comes after the app or a component cannot be started without that, so it is not marked. It stays only while it is ready.
func keepAwake(all []Workload, g graph) {
	for i, w := range all {
		if w.Role != Dependency || w.OwnsData() {
			continue
		}
		earlier, followsApp := g.earlier(i), false
		for j, other := range all {
			followsApp = followsApp || earlier[j] && (other.Role == App || other.Role == Component)
		}
		for j, other := range all {
			if earlier[j] && other.Role == Dependency && !followsApp {
				all[j].StaysAwake = true
			}
		}
	}
}
