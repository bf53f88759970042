package actions

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// checkLog passes on each line of one run's log once, although the connection may break and be made again.
type checkLog struct {
	pods  corev1client.PodInterface
	check v1alpha1.CheckStatus
	line  func(check, line string)
	// stop ends the following, and waits for that.
	stop func()
	// newest is the time of the newest line that was passed on.
	newest time.Time
}

func (c *Cluster) followCheckLog(ctx context.Context, namespace string, check v1alpha1.CheckStatus, line func(check, line string)) *checkLog {
	following, cancel := context.WithCancel(ctx)
	var running wait.Group
	log := &checkLog{pods: c.Core.Pods(namespace), check: check, line: line, stop: func() { cancel(); running.Wait() }}
	if !check.Phase.Ended() {
		// A load balancer ends a connection that has been quiet for some minutes, which looks the same as the end of the log.
		running.Start(func() {
			wait.UntilWithContext(following, func(ctx context.Context) { _ = log.read(ctx, true) }, time.Second)
		})
	}
	return log
}

// finish passes on the rest. It does not follow the log to its end, since a check that has run out of time may be slow to stop.
func (l *checkLog) finish(ctx context.Context) {
	l.stop()
	if err := l.read(ctx, false); err != nil && ctx.Err() == nil {
		l.line(l.check.Name, "(The rest of the log cannot be read: "+err.Error()+")")
	}
}

func (l *checkLog) read(ctx context.Context, follow bool) error {
	pods, err := l.pods.List(ctx, metav1.ListOptions{LabelSelector: labels.Set{batchv1.JobNameLabel: l.check.Job}.String()})
	if err != nil {
		return err
	} else if len(pods.Items) == 0 {
		return errors.New("its pod has gone")
	}
	options, since := &corev1.PodLogOptions{Container: l.check.Name, Follow: follow, Timestamps: true}, l.newest
	if !since.IsZero() {
		options.SinceTime = &metav1.Time{Time: since} // The server goes by whole seconds, so some lines come again.
	}
	stream, err := l.pods.GetLogs(pods.Items[0].Name, options).Stream(ctx)
	if err != nil {
		return err
	}
	defer stream.Close()
	for reader := bufio.NewReader(stream); ; {
		text, err := reader.ReadString('\n')
		// A line that was cut short comes whole with the next read, unless this read is the last.
		if err == nil || !follow && text != "" {
			l.pass(strings.TrimSuffix(text, "\n"), since)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (l *checkLog) pass(stamped string, since time.Time) {
	stamp, text, _ := strings.Cut(stamped, " ")
	switch at, err := time.Parse(time.RFC3339Nano, stamp); {
	case err != nil:
		text = stamped // The kubelet writes its own complaints into the stream.
	case !at.After(since):
		return
	case at.After(l.newest):
		l.newest = at
	}
	l.line(l.check.Name, PlainLog(text))
}
