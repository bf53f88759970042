// Package diagnose reads an app's children and pods, says how the app is doing and what would help, and writes that into its status.
// No message holds text that changes by itself, which would cause a status write at each pass, or a container's output, which may hold secrets.
package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Finding is the state of one workload, or of a whole app.
type Finding struct {
	Reason  string
	Message string
	// Detail, JobFailure and JobHasLog are the fields of those names in a workload's status.
	Detail     string
	JobFailure string
	JobHasLog  bool
	// Completed, PassedOver and Unhealthy are such fields too.
	Completed, PassedOver, Unhealthy bool
	// RecheckAt is when the finding may change although no object has.
	RecheckAt time.Time
	// Stuck lists the pods that show this reason.
	Stuck []*corev1.Pod
	// QuotaFull is true if a quota is used up, so that removing something else would make room.
	QuotaFull bool
}

func found(reason, workloadName, format string, args ...any) Finding {
	detail := fmt.Sprintf(format, args...)
	return Finding{Reason: reason, Message: workloadName + ": " + detail, Detail: detail}
}

// entry returns the finding as the status lists it. Detail is never left empty beside a message: status.Upgrade
// would fill it at the next read, and the status would then differ at every pass.
func (f Finding) entry(label string) v1alpha1.WorkloadStatus {
	return v1alpha1.WorkloadStatus{
		Name: label, Reason: f.Reason, Message: f.Message, Detail: cmp.Or(f.Detail, f.Message), JobFailure: f.JobFailure, JobHasLog: f.JobHasLog,
		Completed: f.Completed, PassedOver: f.PassedOver, Unhealthy: f.Unhealthy,
	}
}

// findingOf is the inverse of Finding.entry.
func findingOf(entry v1alpha1.WorkloadStatus) Finding {
	return Finding{Reason: entry.Reason, Message: entry.Message, Detail: entry.Detail, JobFailure: entry.JobFailure, JobHasLog: entry.JobHasLog}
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

// Hidden is the finding of an anyPort workload that has the name of a Service in the namespace. DNS would answer with that Service.
func Hidden(w workload.Workload) Finding {
	return found(v1alpha1.ReasonNameConflict, w.Name,
		"the namespace has a Service named %s, which the other workloads would reach in its place. Replace %s with port and extraPorts, or rename one of the two.",
		w.Name, w.Field("anyPort"))
}

// DataLost is the finding of an app whose volume or generated Secret has been deleted.
func DataLost(app v1alpha1.App, workloadName, kind, name string) Finding {
	loss := "so its data is gone"
	if kind == workload.Secret {
		loss = "so its new values do not open the data that the old ones did"
	}
	wayOut := "Start afresh with: kubectl preview restart " + app.GetName()
	if app.AppKind() == v1alpha1.KindWebApp {
		wayOut = "To restart with empty data, delete the WebApp and apply it again; to keep what it has now, delete it with --cascade=orphan."
	}
	return found(v1alpha1.ReasonDataLost, workloadName, "%s %s was deleted or emptied, %s. %s", kind, name, loss, wayOut)
}

// CleaningUp is the finding of a preview whose children are about to be deleted.
func CleaningUp() Finding {
	return Finding{Reason: v1alpha1.ReasonCleaningUp, Message: "The deadline has passed, and the workloads are being removed."}
}

// CleanedUp is the finding of an expired preview, given the result of deleting its children.
func CleanedUp(err error) Finding {
	if err != nil {
		return Finding{Reason: v1alpha1.ReasonReconcileFailed, Message: quotable(err.Error()) + ". The operator keeps trying."}
	}
	return Finding{Reason: v1alpha1.ReasonExpired, Message: "The deadline has passed. To start again, delete this PreviewApp and create it anew."}
}

// Phase is the phase that the finding's reason belongs to.
func (f Finding) Phase() v1alpha1.Phase { return status.PhaseOf(f.Reason) }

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

// quotable makes another program's text fit into one of our messages: one line of bounded length, with no final full stop.
func quotable(text string) string {
	const longest = 700
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.TrimRight(text, ".")
}

// knownCause pairs the signs of a cause in another program's text, in lower case, with our advice.
// A field in braces in the advice is replaced by its path in the spec.
type knownCause struct {
	signs  []string
	advice string
}

var fieldInBraces = regexp.MustCompile(`\{[a-zA-Z.-]+\}`)

// adviceFor returns the advice of the first cause that the text shows a sign of, or "".
func adviceFor(w workload.Workload, causes []knownCause, text string) string {
	text = strings.ToLower(text)
	for _, c := range causes {
		if slices.ContainsFunc(c.signs, func(sign string) bool { return strings.Contains(text, sign) }) {
			return fieldInBraces.ReplaceAllStringFunc(c.advice, func(field string) string { return w.Field(strings.Trim(field, "{}")) })
		}
	}
	return ""
}
