package policy

import (
	"fmt"
	"regexp"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// inlineFilesName matches the name of any app's ConfigMap for inline files.
var inlineFilesName = regexp.MustCompile(`\.files\.[0-9a-f]{16}$`)

// Private refuses the first reference to an object that belongs to another app, or to the operator. No label can allow that.
func Private(app v1alpha1.App, references []workload.Reference, existing Existing) *Refusal {
	ownerKey, ownerValue := v1alpha1.OwnerLabel(app)
	for _, ref := range references {
		labels := existing[ref.Object]
		if labels[ownerKey] == ownerValue && ownerValue != "" || !isMadeByOperator(ref.Object, labels) {
			continue
		}
		return &Refusal{v1alpha1.ReasonNotAllowed, fmt.Sprintf("%s: %s %s belongs to another app or to the operator, so no workload may use it. Put what apps share in a %s of its own, and name that.",
			ref.Workload, ref.Kind, ref.Name, ref.Kind)}
	}
	return nil
}

// MayRead reports whether an app may have the data of an object that it names.
func MayRead(app v1alpha1.App, ref workload.Reference, existing Existing) bool {
	return Private(app, []workload.Reference{ref}, existing) == nil && Reference(ref, app.GetNamespace(), existing) == nil
}

// isMadeByOperator goes by labels, which an orphan keeps. It knows a ConfigMap by its name too: a pod with an
// optional reference could start before that exists, and would read it when its container restarts.
func isMadeByOperator(object workload.Object, labels map[string]string) bool {
	if object.Kind == workload.ConfigMap && (object.Name == v1alpha1.ActivityConfigMap || inlineFilesName.MatchString(object.Name)) {
		return true
	}
	return labels[v1alpha1.LabelManagedBy] == v1alpha1.ManagedBy || object.Kind == workload.Secret && strings.HasPrefix(object.Name, workload.LentPullSecret)
}
