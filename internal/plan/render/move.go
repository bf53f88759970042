package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// These labels go on pods that exist, and never into a template.
const (
	// releasedPrefix takes the place of LabelVolumePrefix while a pod's group looks for another node. The value is since when, in Unix seconds.
	releasedPrefix = "released.platform.neuralops.ca/"
	// moveKey marks the first pod of a group on its new node, with the app's generation and the number of the move.
	moveKey = "platform.neuralops.ca/move"
)

// LabelChange gives the new value of each label of a pod that changes, or nil for one that goes.
type LabelChange map[string]*string

// SharedVolumes names the volumes on whose node a pod must be, and says since when it has been released, if it has.
func SharedVolumes(pod *corev1.Pod) (volumes []string, releasedAt time.Time) {
	for key, value := range pod.Labels {
		if volume, is := strings.CutPrefix(key, v1alpha1.LabelVolumePrefix); is {
			volumes = append(volumes, volume)
		} else if volume, is := strings.CutPrefix(key, releasedPrefix); is {
			seconds, _ := strconv.ParseInt(value, 10, 64)
			volumes, releasedAt = append(volumes, volume), time.Unix(seconds, 0)
		}
	}
	slices.Sort(volumes)
	return volumes, releasedAt
}

// Release keeps a pod from attracting those that share its volumes.
func Release(pod *corev1.Pod, now time.Time) LabelChange {
	return relabel(pod, v1alpha1.LabelVolumePrefix, releasedPrefix, strconv.FormatInt(now.Unix(), 10))
}

// Tie undoes Release.
func Tie(pod *corev1.Pod) LabelChange {
	return relabel(pod, releasedPrefix, v1alpha1.LabelVolumePrefix, "true")
}

func relabel(pod *corev1.Pod, from, to, value string) LabelChange {
	change := LabelChange{}
	volumes, _ := SharedVolumes(pod)
	for _, volume := range volumes {
		change[from+volume], change[to+volume] = nil, &value
	}
	return change
}

// Lead marks a pod as the first of a move.
func Lead(app v1alpha1.App, move int) LabelChange {
	return LabelChange{moveKey: new(fmt.Sprint(app.GetGeneration(), ".", move))}
}

// MoveLedBy returns the number that Lead has given a pod for the app's present spec, or zero.
func MoveLedBy(app v1alpha1.App, pod *corev1.Pod) int {
	generation, number, _ := strings.Cut(pod.Labels[moveKey], ".")
	if move, err := strconv.Atoi(number); err == nil && generation == strconv.FormatInt(app.GetGeneration(), 10) {
		return move
	}
	return 0
}
