package source

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// session is what is remembered of a source between passes. Only passes touch it.
type session struct {
	uid types.UID
	// source is as the last pass left it.
	source *v1alpha1.PreviewSource
	// connection is nil while the source's Secret has a fault.
	connection *connection
	// lastForge is the client of the last connection, which ended at disconnected.
	lastForge    forge.Forge
	disconnected time.Time

	generation int64
	nextPoll   time.Time
	// requests is what the last poll found, and nil if it got no list. unconfirmed is why it lacks one that has a preview.
	requests    map[int64]change.Change
	unconfirmed *problem
	env         environment
	// commits holds the commit that each preview was last seen with, so that it gets a last status however the preview leaves it.
	commits map[int64]v1alpha1.EndedCommit
	// restarts holds the requests whose preview was missing at the last poll, having been deleted by hand.
	restarts sets.Set[int64]
	// lastReports stands in for a preview whose status lags behind its spec.
	lastReports map[int64]pullrequest.Report
	// farewell is nil until the source has been deleted.
	farewell *farewell
}

// stopPolling forgets the last poll and holds the reports back, until a pass polls again.
func (s *session) stopPolling() {
	if s.requests, s.nextPoll = nil, (time.Time{}); s.connection != nil {
		s.connection.reporter.hold()
	}
}

func (s *session) disconnect(now time.Time) {
	if s.stopPolling(); s.connection != nil {
		s.connection.close()
		s.lastForge, s.disconnected, s.connection = s.connection.forge, now, nil
	}
}

func (r *Reconciler) forget(name string) {
	entry, _ := r.sessions.LoadAndDelete(name)
	if remembered, known := entry.(*session); known {
		remembered.disconnect(r.Clock.Now())
	}
	forgeRemaining.DeleteLabelValues(name)
	forgeErrors.DeletePartialMatch(prometheus.Labels{"source": name})
}
