package rollout

// A workload that may exit with code 0 is a Deployment, since nobody knows beforehand whether it will. The status records
// its completion first. From the next pass on it has no pod, until another version takes its place.

// unlessCompleted takes from a step all that would start a version that has completed.
func unlessCompleted(w *Workload, step Step) Step {
	if !w.Completed || step.Action == Apply && w.IsOutdated() {
		return step
	}
	done := Step{Action: step.Action, UnderWay: w.RunsAgain}
	if w.IsOutdated() || step.Wait == ForVisitor {
		done.Wait = step.Wait
	}
	return done
}
