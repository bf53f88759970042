package converge

import (
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type jobs struct{}

func (jobs) cached() (client.Object, client.ObjectList) { return &batchv1.Job{}, &batchv1.JobList{} }

func (jobs) upkeep() upkeep { return immutable }

func (jobs) digest(*batchv1.Job) string { return "" }

func (jobs) strip(job *batchv1.Job) { job.Spec = batchv1.JobSpec{} }

func (jobs) merge(_, _ *batchv1.Job) mergeResult { return merged }
