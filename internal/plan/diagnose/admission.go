package diagnose

import (
	"cmp"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// WriteFailure explains why a workload's Deployment or Job could not be written.
func WriteFailure(w workload.Workload, err error) Finding {
	if text := err.Error(); apierrors.IsInvalid(err) || strings.Contains(text, "denied the request") || strings.Contains(text, "denied request") {
		return rejection(w, text)
	}
	return SupportFailure(w, err)
}

// SupportFailure explains why a child that has no pods could not be written.
func SupportFailure(w workload.Workload, err error) Finding {
	if overQuota(err.Error()) {
		return rejection(w, err.Error())
	}
	return found(v1alpha1.ReasonReconcileFailed, w.Name, "%s. The operator keeps trying.", quotable(err.Error()))
}

// podName matches the start of an admission error. That names a pod which was never made, and differs at each attempt.
var podName = regexp.MustCompile(`^(\(combined from similar events\): )?(Error creating: )?(pods|Pod) "[^"]*" is (forbidden|invalid): `)

func overQuota(text string) bool {
	return strings.Contains(text, "exceeded quota") || strings.Contains(text, "failed quota")
}

// quotaUsage matches the part of a quota's refusal that changes whenever another preview starts or stops.
var quotaUsage = regexp.MustCompile(`, used: \S+,`)

// podRules maps the words of the cluster's refusal to the way out. The first row that matches is used.
var podRules = []knownCause{
	{[]string{"podsecurity"}, "Set {runAsUser} to a user other than 0, or ask an administrator for the baseline level"},
	{[]string{"minimum cpu", "minimum memory", "minimum ephemeral-storage"}, "Raise {resources.requests}"},
	{[]string{"maximum cpu", "maximum memory", "maximum ephemeral-storage", "limit to request ratio", "less than or equal to"}, "Adjust {resources}"},
	{[]string{"invalid value", "required value", "unsupported value", "duplicate value"}, "Change the spec to comply"},
	{[]string{"priorityclass"}, "An administrator creates that class, or changes PREVIEW_PRIORITY_CLASS"},
	{[]string{"label"}, "No field sets a pod's labels: an administrator adds them with PREVIEW_POD_LABELS, or with PREVIEW_COPIED_LABELS from the app's own"},
	{[]string{"annotation"}, "No field sets a pod's annotations: an administrator adds them with PREVIEW_POD_ANNOTATIONS"},
	{[]string{"nodeselector", "node selector", "toleration"}, "An administrator places pods with PREVIEW_NODE_SELECTOR and PREVIEW_TOLERATIONS"},
	{[]string{"failed calling webhook"}, "That webhook is not answering; tell an administrator"},
}

func rejection(w workload.Workload, text string) Finding {
	text = quotable(podName.ReplaceAllString(text, ""))
	switch {
	case strings.Contains(text, "exceeded quota"):
		finding := found(v1alpha1.ReasonQuotaExceeded, w.Name,
			"%s. Remove another preview, adjust resources, or ask for a larger ResourceQuota.", quotaUsage.ReplaceAllString(text, ","))
		finding.QuotaFull = true
		return finding
	case overQuota(text):
		return found(v1alpha1.ReasonQuotaExceeded, w.Name, "%s. The ResourceQuota needs those amounts: set %s, or ask for a LimitRange with defaults.",
			text, w.Field("resources"))
	}
	if !w.MayBeRoot() && strings.Contains(text, "PodSecurity") && (strings.Contains(text, workload.FilesContainer) || strings.Contains(text, workload.CopyContainer)) {
		return found(v1alpha1.ReasonPodRejected, w.Name, "another workload may run as root, so the helper that copies files does too, and the namespace forbids both. "+
			"Give every workload a runAsUser other than 0, or ask an administrator for the baseline Pod Security level.")
	}
	if w.AsImageUser() && strings.Contains(text, "PodSecurity") {
		return found(v1alpha1.ReasonPodRejected, w.Name, "%s needs the baseline Pod Security level, and the namespace enforces more. Replace it with a runAsUser other than 0, or ask an administrator for that level.",
			w.Field("runAsImageUser"))
	}
	advice := cmp.Or(adviceFor(w, podRules, text), "Change the spec to comply or, if no field can, ask an administrator")
	return found(v1alpha1.ReasonPodRejected, w.Name, "the cluster refuses its pod: %s. %s.", text, advice)
}
