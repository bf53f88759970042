package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// channel is one way of reporting. Each needs a permission of its own.
type channel int

// The channels, in the order in which a request gets them: who is notified of a comment finds the rest there.
const (
	statuses channel = iota
	deployments
	comments
	channels
)

// subject is one thing at the forge that is kept up to date. Only a status has a commit.
type subject struct {
	channel channel
	number  int64
	commit  string
}

func (s subject) compare(other subject) int {
	return cmp.Or(cmp.Compare(s.number, other.number), cmp.Compare(s.channel, other.channel), cmp.Compare(s.commit, other.commit))
}

// message is what a subject should show, in the field for its channel.
type message struct {
	comment    string
	status     change.Status
	deployment change.Deployment
	// final is true of a last word, which edits a comment but starts none.
	final bool
	// watched is true of a comment that is posted again if someone deletes it.
	watched bool
}

// send writes a message unless the forge shows it already, and names what it was doing if that fails.
func (r *reporter) send(s subject, m message) (action string, err error) {
	ctx, to := r.connection.ctx, r.connection.forge
	if s.channel == statuses {
		return fmt.Sprintf("set a commit status of pull request %d", s.number), to.SetStatus(ctx, m.status)
	}
	if deployer, ok := to.(forge.Deployer); ok && s.channel == deployments {
		return fmt.Sprintf("set the deployment of pull request %d", s.number), deployer.SetDeployment(ctx, m.deployment)
	}
	own, err := to.OwnComments(ctx, s.number)
	if err != nil {
		return fmt.Sprintf("read the comments of pull request %d", s.number), err
	}
	switch i := slices.IndexFunc(own, func(c forge.Comment) bool { return strings.HasPrefix(c.Body, r.marker) }); {
	case i < 0 && !m.final:
		err = to.CreateComment(ctx, s.number, m.comment)
	case i >= 0 && strings.TrimSpace(strings.ReplaceAll(own[i].Body, "\r\n", "\n")) != m.comment:
		err = to.EditComment(ctx, s.number, forge.Comment{ID: own[i].ID, Body: m.comment})
	}
	return fmt.Sprintf("write the comment of pull request %d", s.number), err
}
