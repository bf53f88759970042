// Package diagnose reads an app's children and pods, and says how it is and what would help.
// No message holds text that changes by itself, or a container's output.
package diagnose

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Finding is the state of one workload, or of a whole app.
type Finding struct {
	Reason  string
	Message string
	// RecheckAt is when the finding may change although no object has.
	RecheckAt time.Time
	// Stuck lists the pods that are waiting for their image.
	Stuck []*corev1.Pod
}

func found(reason, workloadName, format string, args ...any) Finding {
	return Finding{Reason: reason, Message: workloadName + ": " + fmt.Sprintf(format, args...)}
}

// Available is the finding of a workload with nothing left to do.
func Available() Finding { return Finding{Reason: v1alpha1.ReasonAvailable} }

// Waiting is the finding of a workload whose rollout is held.
func Waiting(workloadName string) Finding {
	return found(v1alpha1.ReasonRollingOut, workloadName, "waiting for its turn to roll out.")
}

// NameConflict is the finding of a workload whose child's name is taken.
func NameConflict(workloadName, kind, name string) Finding {
	return found(v1alpha1.ReasonNameConflict, workloadName,
		"%s %s already exists and belongs to something else, so it is left alone. Delete it, or choose another name.", kind, name)
}

// CleaningUp is the finding of a preview whose children are about to be deleted.
func CleaningUp() Finding {
	return Finding{Reason: v1alpha1.ReasonCleaningUp, Message: "The deadline has passed, and the workloads are being removed."}
}

// CleanedUp is the finding of a preview after a try at deleting its children.
func CleanedUp(err error) Finding {
	if err != nil {
		return Finding{Reason: v1alpha1.ReasonReconcileFailed, Message: sentence(err.Error()) + ". The operator keeps trying."}
	}
	return Finding{Reason: v1alpha1.ReasonExpired, Message: "The deadline has passed. To start again, delete this PreviewApp and create it anew."}
}

// Phase is the phase that the finding's reason belongs to.
func (f Finding) Phase() v1alpha1.Phase {
	switch f.Reason {
	case v1alpha1.ReasonAvailable:
		return v1alpha1.PhaseReady
	case v1alpha1.ReasonSleeping:
		return v1alpha1.PhaseSleeping
	case v1alpha1.ReasonRollingOut, v1alpha1.ReasonWaitingForImage, v1alpha1.ReasonUnschedulable,
		v1alpha1.ReasonNotListening, v1alpha1.ReasonSettingUp, v1alpha1.ReasonWaitingForStorage:
		return v1alpha1.PhaseProvisioning
	default:
		return v1alpha1.PhaseFailed
	}
}

// Fine reports whether the finding calls for no waiting and no action.
func (f Finding) Fine() bool { return f.severity() == 0 }

func (f Finding) severity() int {
	switch {
	case f.Phase() == v1alpha1.PhaseFailed:
		return 3
	case f.Reason == v1alpha1.ReasonRollingOut:
		return 1
	case f.Phase() == v1alpha1.PhaseProvisioning:
		return 2
	default:
		return 0
	}
}

// Worst returns the first of the most serious findings.
func Worst(findings ...Finding) Finding {
	worst := Available()
	for _, finding := range findings {
		if finding.severity() > worst.severity() {
			worst = finding
		}
	}
	return worst
}

// WriteFailure explains why a child could not be written.
func WriteFailure(workloadName string, hasPods bool, err error) Finding {
	text := err.Error()
	rejected := apierrors.IsInvalid(err) || strings.Contains(text, "denied the request") || strings.Contains(text, "denied request")
	if overQuota(text) || hasPods && rejected {
		return rejection(workloadName, text)
	}
	return found(v1alpha1.ReasonReconcileFailed, workloadName, "%s. The operator keeps trying.", sentence(text))
}

// podName matches the start of an admission error, which names a pod that was never made.
var podName = regexp.MustCompile(`^(\(combined from similar events\): )?(Error creating: )?(pods|Pod) "[^"]*" is (forbidden|invalid): `)

func overQuota(text string) bool {
	return strings.Contains(text, "exceeded quota") || strings.Contains(text, "failed quota")
}

// quotaUsage changes whenever a neighbour starts or stops.
var quotaUsage = regexp.MustCompile(`, used: \S+,`)

func rejection(workloadName, text string) Finding {
	text = sentence(podName.ReplaceAllString(text, ""))
	if overQuota(text) {
		return found(v1alpha1.ReasonQuotaExceeded, workloadName,
			"%s. Remove another preview, adjust resources, or ask for a larger ResourceQuota.", quotaUsage.ReplaceAllString(text, ","))
	}
	return found(v1alpha1.ReasonPodRejected, workloadName, "the cluster refuses its pod: %s. Change the spec to comply.", text)
}

// sentence fits another component's words into one of our messages.
func sentence(text string) string {
	const longest = 700
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.TrimRight(text, ".")
}
