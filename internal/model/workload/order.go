package workload

import "slices"

// Graph is the order in which an app's workloads start. Sleep stops them in the reverse order.
// It has no cycle, whatever the spec says. Its methods take and return workloads' labels.
type Graph struct {
	nodes []node
	cycle []string
}

type node struct {
	label string
	role  Role
	// keepsDataInPod is true for a dependency with no volume, whose data would be lost with its pod.
	keepsDataInPod bool
	// follows holds the indexes of the nodes that this one comes straight after.
	follows []int
	// awaitsStartOf is the part of follows that need only have started.
	awaitsStartOf []int
	// isAwaitedHealthy is true if its health holds back some workloads. The default order does not wait for it.
	isAwaitedHealthy bool
}

// Deployed is what the cluster shows of a workload. It is used where the spec no longer has the workload, or cannot be trusted.
type Deployed struct {
	Label                  string
	IsDependency, OwnsData bool
}

// Order gives the order that a spec states with after. The workloads that state none get the default order, and checks are left out.
func Order(all []Workload) Graph {
	all = slices.DeleteFunc(slices.Clone(all), Workload.IsCheck)
	g := unordered(all)
	for i, w := range all {
		g.followStated(all, i, w.After)
		for _, name := range w.AfterStarted {
			g.nodes[i].awaitsStartOf = append(g.nodes[i].awaitsStartOf, indexOf(all, name))
		}
	}
	// The default order yields to the stated one. Going from the last role to the first keeps a job
	// ahead of the app, although some dependency has asked to come after the app.
	for i, w := range slices.Backward(all) {
		if w.After == nil {
			g.followByDefault(i)
		}
	}
	return g
}

// DefaultOrder gives the order for a spec that has a mistake. It ignores after, and believes what is deployed
// over the spec, so that the mistake cannot decide what sleep stops.
func DefaultOrder(all []Workload, deployed []Deployed) Graph {
	g := unordered(all)
	for _, d := range deployed {
		if i := g.index(d.Label); i >= 0 {
			if g.nodes[i].keepsDataInPod = d.IsDependency && !d.OwnsData; d.IsDependency {
				g.nodes[i].role = Dependency
			}
		}
	}
	for i := range g.nodes {
		g.followByDefault(i)
	}
	return g
}

// WithRetired adds the workloads that the spec has dropped but that still exist. What the old spec said of their order
// is gone, so a retired dependency comes before the app and its components, and any other comes after every dependency.
func (g Graph) WithRetired(retired []Deployed) Graph {
	wanted := len(g.nodes)
	g.nodes = slices.Clone(g.nodes)
	for _, d := range retired {
		added := node{label: d.Label, role: Component}
		if d.IsDependency {
			added.role, added.keepsDataInPod = Dependency, !d.OwnsData
		}
		g.nodes = append(g.nodes, added)
	}
	for i, later := range g.nodes {
		for j, earlier := range g.nodes {
			if later.role.isAppCode() && earlier.role == Dependency && max(i, j) >= wanted {
				g.nodes[i].follows = append(slices.Clip(g.nodes[i].follows), j)
			}
		}
	}
	return g
}

// Before lists the workloads that this one comes after, directly or not.
func (g Graph) Before(label string) []string { return g.labelsBeside(label, g.earlier) }

// StartedBefore is the part of Before that need only have started: neither this workload nor any before it waits for them to be ready.
func (g Graph) StartedBefore(label string) []string {
	return g.labelsBeside(label, func(i int) []bool {
		earlier := g.earlier(i)
		onlyStarted := slices.Clone(earlier)
		for j, n := range g.nodes {
			for _, k := range n.follows {
				if earlier[j] && !slices.Contains(n.awaitsStartOf, k) {
					onlyStarted[k] = false
				}
			}
		}
		return onlyStarted
	})
}

// After lists the workloads that come after this one, directly or not.
func (g Graph) After(label string) []string { return g.labelsBeside(label, g.later) }

// Cycle names the workloads of the first cycle that the spec states, starting and ending with the same one. It is nil
// if there is none. The entry of after that closes the cycle is left out of the graph.
func (g Graph) Cycle() []string { return g.cycle }

// StaysAwake reports whether sleep must leave a workload running. That is true of a dependency with no volume,
// since stopping it would erase its data, and of the dependencies that such a one comes after.
//
// A dependency with no volume that comes after the app or a component may be unable to run without them.
// So it keeps nothing else awake, and stays awake itself only while it is ready.
func (g Graph) StaysAwake(label string, isReady bool) bool {
	i := g.index(label)
	if i < 0 || g.nodes[i].role != Dependency {
		return false
	}
	for j, isLater := range g.later(i) {
		if isLater && g.nodes[j].keepsDataInPod && (j == i && isReady || !g.followsAppCode(j)) {
			return true
		}
	}
	return false
}

func unordered(all []Workload) Graph {
	g := Graph{nodes: make([]node, len(all))}
	for i, w := range all {
		g.nodes[i] = node{label: w.Label(), role: w.Role, keepsDataInPod: w.Role == Dependency && !w.OwnsData(), isAwaitedHealthy: w.HealthCheck != nil && w.HealthCheck.Awaited}
	}
	return g
}

// followStated puts a workload after those that it names. It passes over an unknown name, and one that would close a cycle.
func (g *Graph) followStated(all []Workload, i int, names []string) {
	if len(names) == 0 {
		return
	}
	later := g.later(i)
	for _, name := range names {
		switch j := indexOf(all, name); {
		case j < 0:
		case !later[j]:
			g.nodes[i].follows = append(g.nodes[i].follows, j)
		case g.cycle == nil:
			for g.cycle = []string{all[i].Name, name}; j != i; g.cycle = append(g.cycle, all[j].Name) {
				follows := g.nodes[j].follows
				j = follows[slices.IndexFunc(follows, func(k int) bool { return later[k] })]
			}
		}
	}
}

// followByDefault puts a job after the dependencies, and the app or a component after the dependencies and the jobs.
// It passes over those that already come after it.
func (g Graph) followByDefault(i int) {
	role := g.nodes[i].role
	if role == Dependency {
		return
	}
	later := g.later(i)
	for j, earlier := range g.nodes {
		if !later[j] && (earlier.role == Dependency || role.isAppCode() && !earlier.role.isAppCode()) {
			g.nodes[i].follows = append(g.nodes[i].follows, j)
			if earlier.isAwaitedHealthy {
				g.nodes[i].awaitsStartOf = append(g.nodes[i].awaitsStartOf, j)
			}
		}
	}
}

func (r Role) isAppCode() bool { return r == App || r == Component }

func (g Graph) followsAppCode(i int) bool {
	for j, isEarlier := range g.earlier(i) {
		if isEarlier && g.nodes[j].role.isAppCode() {
			return true
		}
	}
	return false
}

// indexOf finds a workload by its name. A component or dependency may be called setup too, and is then the one meant.
func indexOf(all []Workload, name string) int {
	if i := slices.IndexFunc(all, func(w Workload) bool { return w.Name == name && w.Role != Setup }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, func(w Workload) bool { return w.Name == name })
}

func (g Graph) index(label string) int {
	return slices.IndexFunc(g.nodes, func(n node) bool { return n.label == label })
}

// labelsBeside lists the other nodes that a walk from this one marks.
func (g Graph) labelsBeside(label string, walk func(int) []bool) (labels []string) {
	if i := g.index(label); i >= 0 {
		for j, marked := range walk(i) {
			if marked && j != i {
				labels = append(labels, g.nodes[j].label)
			}
		}
	}
	return labels
}

// later marks a node, and all that come after it.
func (g Graph) later(i int) []bool {
	marked := make([]bool, len(g.nodes))
	marked[i] = true
	for grew := true; grew; {
		grew = false
		for j, n := range g.nodes {
			if !marked[j] && slices.ContainsFunc(n.follows, func(k int) bool { return marked[k] }) {
				marked[j], grew = true, true
			}
		}
	}
	return marked
}

// earlier marks a node, and all that it comes after.
func (g Graph) earlier(i int) []bool {
	marked := make([]bool, len(g.nodes))
	var visit func(int)
	visit = func(j int) {
		if !marked[j] {
			marked[j] = true
			for _, k := range g.nodes[j].follows {
				visit(k)
			}
		}
	}
	visit(i)
	return marked
}
