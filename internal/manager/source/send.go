package source

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/manager/background"
	"neuralops.ca/preview-operator/internal/plan/report"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// send writes a message unless the forge shows it already. It also names what it was doing, for the message of a failure.
func (o *outbox) send(subject report.Subject, message report.Message) (action string, err error) {
	ctx, remote, number := o.connection.ctx, o.connection.forge, subject.Change.Number()
	err = background.Recover(ctx, func() error {
		if subject.Channel == report.Statuses {
			action = "set a commit status"
			return setStatuses(ctx, remote, message)
		}
		if deployer, ok := remote.(forge.Deployer); ok && subject.Channel == report.Deployments {
			action = "set the deployment"
			return deployer.SetDeployment(ctx, message.Deployment)
		}
		action = "read the comments"
		own, err := remote.OwnComments(ctx, number)
		if err != nil {
			return err
		}
		action = "write the comment"
		switch i := slices.IndexFunc(own, func(c forge.Comment) bool { return strings.HasPrefix(c.Body, o.marker) }); {
		case i < 0 && !message.Final:
			return remote.CreateComment(ctx, number, message.Comment)
		case i >= 0 && strings.TrimSpace(strings.ReplaceAll(own[i].Body, "\r\n", "\n")) != message.Comment:
			return remote.EditComment(ctx, number, forge.Comment{ID: own[i].ID, Body: message.Comment})
		default:
			return nil
		}
	})
	return action + " of " + subject.Change.String(), err
}

// setStatuses reads a commit's statuses once, and writes those that differ.
func setStatuses(ctx context.Context, remote forge.Forge, message report.Message) (refusal error) {
	has, err := remote.Statuses(ctx, message.Status.Commit)
	if err != nil && !forge.Explain(err).Refused() { // If the read is refused, the writes are tried anyway: their refusal names the permission that the token lacks.
		return err
	}
	for _, status := range message.StatusWrites(has) {
		err := remote.SetStatus(ctx, status)
		if err == nil {
			continue
		}
		if cause := forge.Explain(err); cause.Kind != forge.Unavailable || !cause.Refused() {
			return err
		}
		refusal = cmp.Or(refusal, err) // A refusal such as 422 is about this one status, and must not hold back the others.
	}
	return refusal
}
