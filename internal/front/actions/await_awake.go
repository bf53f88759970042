package actions

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// The waits in this file follow a call of KeepAwake. Each reads the preview into itself.

// AwaitAwake waits until the manager has woken a preview.
func (c *Cluster) AwaitAwake(ctx context.Context, preview *v1alpha1.PreviewApp, show Progress) error {
	return c.onceAwake(ctx, preview, show, func() verdict { return verdict{done: true} })
}

// AwaitRun waits for the end of the run that Rerun has asked for. If that run fails, the error is a FailedError.
func (c *Cluster) AwaitRun(ctx context.Context, preview *v1alpha1.PreviewApp, name string, show Progress) error {
	return c.onceAwake(ctx, preview, show, func() verdict { return runVerdict(preview, name) })
}

// AwaitPod waits until a workload has a pod that a command or a tunnel can enter.
func (c *Cluster) AwaitPod(ctx context.Context, preview *v1alpha1.PreviewApp, w workload.Workload, show Progress) (pod *corev1.Pod, err error) {
	err = c.onceAwake(ctx, preview, show, func() (v verdict) {
		pods, err := c.Pods(ctx, preview, w.Label())
		if err != nil {
			return verdict{fatal: err}
		}
		pod, v = choosePod(preview, w, pods)
		return v
	})
	return pod, err
}

// onceAwake waits until the preview is awake, and from then on until judge ends the wait.
func (c *Cluster) onceAwake(ctx context.Context, preview *v1alpha1.PreviewApp, show Progress, judge func() verdict) error {
	began, timer := time.Now(), failureTimer{patience: c.Patience.Operator}
	copying := copyWatch{cluster: c}
	return c.follow(ctx, preview, func() (bool, error) {
		if err := checkCanWake(preview); err != nil {
			return false, err
		}
		if Copying(preview) { // A pod that still runs is about to stop, and none starts before the copy has ended.
			show(preview.Name + ": " + copying.state(ctx, preview))
			began, timer.since = time.Now(), time.Time{}
			return false, nil
		}
		if status.Asleep(preview) {
			show(preview.Name + ": waking.")
			return false, c.checkOperatorIfSlow(ctx, preview.Namespace, began)
		}
		done, err := timer.decide(judge(), time.Now())
		if !done && err == nil {
			show(preview.Name + ": " + State(preview))
		}
		return done, err
	})
}

func checkCanWake(preview *v1alpha1.PreviewApp) error {
	switch {
	case status.Expired(preview):
		return ExpiredError(preview.Name)
	case status.Asleep(preview) && preview.Status.Sleep.Refused:
		return fmt.Errorf("%s cannot wake. %s", preview.Name, State(preview))
	default:
		return nil
	}
}

func runVerdict(preview *v1alpha1.PreviewApp, name string) verdict {
	progress := status.RunState(preview, name)
	if progress == status.JobFailed || progress == status.JobStuck {
		own := status.Workload(preview, status.RunLabel(preview, name))
		return verdict{fatal: FailedError{errors.New(own.Reason + ": " + own.Message)}}
	}
	return verdict{done: progress == status.JobDone, fatal: Obstacle(preview, name)}
}

// choosePod takes the newest ready one of a workload's pods, which come oldest first. If waiting
// would not help, it takes one that is only running: that is when a shell is needed most.
func choosePod(preview *v1alpha1.PreviewApp, w workload.Workload, pods []corev1.Pod) (*corev1.Pod, verdict) {
	failed := status.Failed(preview) && !status.OldVersionComing(preview)
	notListening := preview.Status.ReadyCondition().Reason == v1alpha1.ReasonNotListening && !status.Waking(preview)
	var running *corev1.Pod
	for i := range slices.Backward(pods) {
		container := Container(&pods[i], w.Name)
		if container.Ready {
			return &pods[i], verdict{done: true}
		}
		if running == nil && container.State.Running != nil {
			running = &pods[i]
		}
	}
	switch shown := workload.Shown(preview, w.Name); {
	case running != nil && (failed || notListening):
		return running, verdict{done: true}
	case w.IsJob() && status.JobState(preview, w.Name).Ended(), status.Workload(preview, w.Label()).Completed:
		return nil, verdict{fatal: fmt.Errorf("%s has ended, so it has no pod to enter. Read its log, or run it again with kubectl preview rerun %s %[1]s", shown, preview.Name)}
	case failed:
		return nil, verdict{failing: fmt.Errorf("%s has no running pod for %s. %s", preview.Name, shown, State(preview))}
	default:
		return nil, verdict{}
	}
}
