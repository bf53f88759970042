package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const defaultTimeoutSeconds = 900

// IsCheck reports whether the workload tests the others. It runs to its end as a job does, but is no part of a rollout.
func (w Workload) IsCheck() bool { return w.Role == CheckRole }

// IsCheckLabel reports whether a value of LabelWorkload is a check's.
func IsCheckLabel(label string) bool { return strings.HasSuffix(label, v1alpha1.CheckSuffix) }

// Checks is the part of All that are checks.
func Checks(spec *v1alpha1.AppSpec) []Workload {
	if len(spec.Checks) == 0 {
		return nil
	}
	return slices.DeleteFunc(All(spec), func(w Workload) bool { return !w.IsCheck() })
}

// WithoutChecks is the rest of All: the workloads that are rolled out, and that make an app Ready.
func WithoutChecks(spec *v1alpha1.AppSpec) []Workload {
	return slices.DeleteFunc(All(spec), Workload.IsCheck)
}

// Timeout is how long a check's container may run.
func (w Workload) Timeout() time.Duration {
	return time.Duration(cmp.Or(w.TimeoutSeconds, defaultTimeoutSeconds)) * time.Second
}

// validateCheck has the rules that a job has in the CRD, whose budget for CEL rules is spent, and keeps checks out of the order.
func (w Workload) validateCheck(all []Workload) error {
	for _, name := range w.After {
		if i := indexOf(all, name); i >= 0 && all[i].IsCheck() {
			return w.mistake(w.Path("after"), fmt.Sprintf("%s is a check, and nothing waits for a check", name), "Remove it, or make it a job")
		}
	}
	switch {
	case !w.IsCheck():
		return nil
	case w.HealthPath != "":
		return w.mistake(w.Path("healthPath"), "a check is done when it ends", "Remove it")
	case len(w.HealthCommand) > 0:
		return w.mistake(w.Path("healthCommand"), "a check is done when it ends", "Remove it")
	case w.Own != nil && len(w.Own.Command)+len(w.Own.Args) == 0:
		return w.mistake(pathOfWorkload(w.Role, w.Name), "this check would run the app and never finish", "Give it an image, a command or args")
	default:
		return nil
	}
}
