package converge

// childState is what Ensure knows of a child before it makes any request.
type childState struct {
	terminating bool
	// owned is true if the cache has the child, and the owner controls it.
	owned bool
	// immutable is true for a kind that is only ever created.
	immutable bool
	// sentBefore is true if the wanted object is the one that was last sent.
	sentBefore bool
	// unedited is true if the cached child is as the API server answered that write.
	unedited bool
	// hasDataToLose is true if the child has been given data, and no loss of it is recorded yet.
	hasDataToLose bool
}

type action int

const (
	leaveChild action = iota
	recordLoss
	// writeChild creates, adopts or updates the child.
	writeChild
	// repairChild undoes someone else's edit or deletion, if the budget allows.
	repairChild
)

func decide(child childState) action {
	switch {
	case child.terminating && child.hasDataToLose:
		return recordLoss
	case child.terminating:
		return leaveChild // Its name is taken until it has gone.
	case child.owned && (child.immutable || child.sentBefore && child.unedited):
		return leaveChild
	case child.sentBefore:
		return repairChild
	default:
		return writeChild
	}
}
