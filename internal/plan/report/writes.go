package report

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Statuses lists what a message sets on its commit.
func (m Message) Statuses() []change.Status {
	if m.Status.Commit == "" {
		return nil
	}
	return append(slices.Clone(m.Checks), m.Status)
}

// StatusWrites gives the writes that take a commit from the statuses that it has to those of the message.
//
// It also ends each pending status of a check that the message does not list. The forge itself is thus the
// record of what was started, and no status stays pending when a check is dropped while the manager is away.
//
// The successes come last, so that a commit never looks green between two writes.
func (m Message) StatusWrites(has []change.Status) (writes []change.Status) {
	wanted := m.Statuses()
	var successes []change.Status
	for _, old := range has {
		// The link tells this preview's statuses from those of a like name that CI, or another request's preview, has set.
		isOwnCheck := strings.HasPrefix(old.Name, m.Status.Name+"/") && old.URL == m.Unlisted.URL
		if isOwnCheck && old.State == change.Pending && named(wanted, old.Name).Name == "" {
			ended := m.Unlisted
			ended.Name = old.Name
			wanted = slices.Insert(wanted, 0, ended)
		}
	}
	for _, status := range wanted {
		old := named(has, status.Name)
		// New words are not worth a write on a commit that has ended, and GitLab refuses them for a pending status.
		sameWords := old.Description == status.Description && old.URL == status.URL
		if old.State == status.State && (sameWords || m.Final || status.State == change.Pending) {
			continue
		}
		if old.Name == "" {
			old = named(has, m.Status.Name)
		}
		// By default GitLab adds a status to the newest pipeline, and the pipeline that has the earlier status would stay pending.
		if old.Pipeline != 0 {
			status.Pipeline, status.Branch = old.Pipeline, old.Branch
		}
		if status.State == change.Success {
			successes = append(successes, status)
		} else {
			writes = append(writes, status)
		}
	}
	return append(writes, successes...)
}

// named returns an empty status if there is none of this name.
func named(statuses []change.Status, name string) change.Status {
	if i := slices.IndexFunc(statuses, func(status change.Status) bool { return status.Name == name }); i >= 0 {
		return statuses[i]
	}
	return change.Status{}
}

// IsMetBy reports whether there is nothing to send to a subject that shows another message.
func (m Message) IsMetBy(shown Message) bool {
	if m.Status.Commit != "" {
		return len(m.StatusWrites(shown.Statuses())) == 0
	}
	return m.Comment == shown.Comment && m.Deployment == shown.Deployment && m.Final == shown.Final && m.Repost == shown.Repost
}
