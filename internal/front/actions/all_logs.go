package actions

import (
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Log is the log of one container.
type Log struct {
	Pod       *corev1.Pod
	Container corev1.ContainerStatus
	// Name is what people call the workload. Where that has several pods, the end of the pod's name follows.
	Name string
}

// LogLine is one line of a Log, without its line feed.
type LogLine struct {
	Name string
	At   time.Time
	Text string
}

// Logs lists the logs of all of an app's workloads.
func (c *Cluster) Logs(ctx context.Context, app v1alpha1.App) (logs []Log, err error) {
	key, value := v1alpha1.OwnerLabel(app)
	all, err := c.Core.Pods(app.GetNamespace()).List(ctx, metav1.ListOptions{LabelSelector: labels.Set{key: value}.String()})
	if err != nil {
		return nil, err
	}
	for _, w := range workload.All(app.AppSpec()) {
		pods := withLogs(podsOf(app, w.Label(), all.Items), w.Name)
		for i, pod := range pods {
			log := Log{Pod: &pods[i], Container: ContainerToRead(&pod, w.Name), Name: workload.Shown(app, w.Name)}
			if len(pods) > 1 {
				log.Name += "/" + pod.Name[strings.LastIndex(pod.Name, "-")+1:]
			}
			logs = append(logs, log)
		}
	}
	return logs, nil
}

// AllLogs returns the last lines of each of an app's workloads, up to tail for each pod, in the order in which they were written.
func (c *Cluster) AllLogs(ctx context.Context, app v1alpha1.App, tail int64) ([]LogLine, error) {
	logs, err := c.Logs(ctx, app)
	if err != nil {
		return nil, err
	}
	return MergeLogs(logs, func(log Log) (string, error) {
		return c.Tail(ctx, log.Pod, corev1.PodLogOptions{Container: log.Container.Name, TailLines: &tail, Timestamps: true})
	})
}

// MergeLogs reads logs that have timestamps, and orders their lines by time. If some cannot be read, it returns the others' lines with the error.
func MergeLogs(logs []Log, read func(Log) (string, error)) ([]LogLine, error) {
	lines := make([][]LogLine, len(logs))
	var reading errgroup.Group
	reading.SetLimit(8)
	for i, log := range logs {
		reading.Go(func() error {
			text, err := read(log)
			if apierrors.IsNotFound(err) { // The pod has gone since it was listed.
				return nil
			} else if err != nil {
				return err
			}
			var last time.Time
			for raw := range strings.Lines(text) {
				line := log.Line(raw)
				if line.At.Before(last) { // Whatever the node's clock does, the lines of one log keep their order.
					line.At = last
				}
				last, lines[i] = line.At, append(lines[i], line)
			}
			return nil
		})
	}
	err := reading.Wait()
	merged := slices.Concat(lines...)
	slices.SortStableFunc(merged, func(a, b LogLine) int { return a.At.Compare(b.At) })
	return merged, err
}

// Line splits the kubelet's timestamp from a line of the log.
func (l Log) Line(raw string) LogLine {
	raw = strings.TrimSuffix(raw, "\n")
	stamp, text, _ := strings.Cut(raw, " ")
	if at, err := time.Parse(time.RFC3339Nano, stamp); err == nil {
		return LogLine{Name: l.Name, At: at, Text: text}
	}
	return LogLine{Name: l.Name, Text: raw}
}
