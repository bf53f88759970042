package sequences_test

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/test/commits"
)

// idleTime outlasts any run, so a preview sleeps only when its story dates its idleness back.
const idleTime = time.Hour

func (s *story) markVisit() {
	metav1.SetMetaDataAnnotation(&s.preview.ObjectMeta, v1alpha1.AnnotationAwakeUntil, time.Now().UTC().Format(time.RFC3339))
}

// setLeft has the visitors leave, or come back.
func (s *story) setLeft(n *node, isLeft bool) {
	s.isLeft, s.told = isLeft, append(s.told, fmt.Sprint("# visited: ", !isLeft))
	n.Edit(s.preview, func() {
		if s.markVisit(); isLeft {
			delete(s.preview.Annotations, v1alpha1.AnnotationAwakeUntil)
		}
	})
}

// notAsleep says why a preview that nobody visits has yet to come to rest, or is "".
func (s *story) notAsleep(n *node) string {
	recorded, sha := &s.preview.Status, s.commits[s.pushed-1].SHA
	if !status.Current(s.preview) {
		return "its spec has not been seen"
	}
	if recorded.Sleep == nil || recorded.Sleep.Trying {
		// It must have been idle for a moment, so that it does not fall asleep between two steps of a rollout.
		if since := recorded.IdleSince; since != nil && time.Since(since.Time) > 2*time.Second && time.Since(since.Time) < idleTime {
			since.Time = since.Add(-2 * idleTime)
			try(n.Status().Update(ctx, s.preview))
		}
		return "it is awake"
	}
	if s.crashing == "" && !s.unpushed[sha] && (recorded.Phase != v1alpha1.PhaseSleeping || recorded.RunningCommit != sha) {
		return "its commit has not been tried"
	}
	all := workload.All(s.preview.AppSpec())
	for _, pod := range s.pods(n) {
		label := pod.Labels[v1alpha1.LabelWorkload]
		if slices.ContainsFunc(all, func(w workload.Workload) bool {
			return w.Label() == label && !workload.Order(all).StaysAwake(label, false)
		}) {
			return label + " has a pod while it is asleep"
		}
	}
	return ""
}

func (s *story) isServing(n *node, id string) bool {
	return slices.ContainsFunc(s.pods(n), func(pod *corev1.Pod) bool { return isReady(pod) && variable(pod, "ID") == id })
}

func (s *story) noteServed(n *node) {
	s.served = nil
	for _, service := range s.commits[s.pushed-1].Services {
		if id := fmt.Sprint(service.ID); !service.Job && s.isServing(n, id) {
			s.served = append(s.served, id)
		}
	}
}

// notAwaitingImages says what does not yet hold of a commit whose images are missing, or is "".
func (s *story) notAwaitingImages(n *node) string {
	recorded, commit := s.preview.Status, s.commits[s.pushed-1]
	if !status.Current(s.preview) || recorded.Sleep != nil || recorded.Interrupted || recorded.WaitingForImageSince == nil && recorded.Phase != v1alpha1.PhaseFailed {
		return "it is not waiting for its images"
	}
	for _, id := range s.served {
		isBuilt := func(service commits.Service) bool {
			return fmt.Sprint(service.ID) == id && service.Built && !service.Job
		}
		if s.crashing == "" && slices.ContainsFunc(commit.Services, isBuilt) && !s.isServing(n, id) {
			return "service " + id + " has stopped for an image that is missing"
		}
	}
	return ""
}
