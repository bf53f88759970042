package app

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/checks"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/observe"
)

// readMissingCheckJobs asks the API server for a Job that the status names and the cache lacks, since its loss fails the check.
func (p *pass) readMissingCheckJobs(ctx context.Context, s *observe.Snapshot) error {
	for _, entry := range p.app.AppStatus().Checks {
		if entry.Job == "" || entry.Phase.Ended() || s.Job(entry.Job) != nil {
			continue
		}
		var job batchv1.Job
		if err := p.Live.Get(ctx, p.key(entry.Job), &job); client.IgnoreNotFound(err) != nil {
			return err
		} else if err == nil && metav1.IsControlledBy(&job, p.app) {
			s.Jobs = append(s.Jobs, &job)
		}
	}
	return nil
}

// applyChecks makes the writes for the checks, and notes their next entries. A failure is tried again, and is no workload's.
func (p *pass) applyChecks(ctx context.Context, v *observe.View, plan checks.Decisions) {
	for _, name := range plan.Delete {
		p.failures = append(p.failures, p.Writer.Delete(ctx, v.Snapshot.Job(name)))
	}
	for i, w := range workload.Checks(p.app.AppSpec()) {
		step := plan.Steps[i]
		for _, name := range step.End {
			p.failures = append(p.failures, p.children.End(ctx, v.Snapshot.Pod(name)))
		}
		if step.Create {
			err := p.createJob(ctx, v, w)
			if p.failures = append(p.failures, err); err != nil && !converge.Raced(err) && !errors.Is(err, errCacheBehind) {
				obstacle := diagnose.WriteFailure(w, err).Obstacle()
				step.Status.Reason, step.Status.Message = obstacle.Reason, obstacle.Message
			}
		}
		p.checks = append(p.checks, step.Status)
	}
}
