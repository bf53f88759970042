package source

import (
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// session is what is remembered of a source between passes. Only passes touch it, so it needs no lock.
type session struct {
	// source and entries are the inputs of the plan, as the last pass left them.
	source  previews.Source
	entries previews.Entries
	// envVersions holds the resource version at which each object's keys in source.EnvKeys were read.
	envVersions map[workload.Object]string

	// connection is nil while the source's Secret cannot be used.
	connection *connection
	// lastForge is the client of the connection that ended at disconnectedAt. A deleted source's final reports may still need it.
	lastForge      forge.Forge
	disconnectedAt time.Time
	// farewell is nil until the source has been deleted.
	farewell *farewell
}

// knownSession returns nil if no pass has seen a source of this name.
func (r *Reconciler) knownSession(name string) *session {
	stored, _ := r.sessions.Load(name)
	known, _ := stored.(*session)
	return known
}

// sessionOf starts a new session unless the last one was for this very object, and not for an earlier source of the same name.
func (r *Reconciler) sessionOf(source *v1alpha1.PreviewSource) *session {
	s := r.knownSession(source.Name)
	if s == nil || s.source.UID != source.UID {
		r.endSession(source.Name)
		s = &session{source: previews.Source{Settings: r.Settings}, entries: previews.Entries{}}
		r.sessions.Store(source.Name, s)
	}
	s.source.PreviewSource = source
	return s
}

func (r *Reconciler) endSession(name string) {
	if s := r.knownSession(name); s != nil {
		s.disconnect(r.Clock.Now())
	}
	r.sessions.Delete(name)
	deleteMetrics(name)
}

// disconnect ends the work in the background, and forgets all that would otherwise be taken for the next connection's answers.
func (s *session) disconnect(now time.Time) {
	if s.connection != nil {
		s.connection.close()
		s.lastForge, s.disconnectedAt, s.connection = s.connection.forge, now, nil
	}
	s.source.LastPoll = previews.Poll{}
	s.entries.ForgetReadings()
}
