package settings

import (
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

func validLabel(key, value string) bool {
	return validation.IsQualifiedName(key) == nil && validation.IsValidLabelValue(value) == nil
}

func parseNodeSelector(value string) (map[string]string, error) {
	entries, err := splitList(value)
	if entries == nil {
		return nil, err
	}
	selector := map[string]string{}
	for _, entry := range entries {
		key, value, found := strings.Cut(entry, "=")
		if !found || !validLabel(key, value) {
			return nil, fmt.Errorf("%q is not a label such as karpenter.sh/capacity-type=spot", entry)
		}
		selector[key] = value
	}
	return selector, nil
}

// parseTolerations reads taints as `kubectl taint` writes them. The value and the effect are optional.
func parseTolerations(value string) ([]corev1.Toleration, error) {
	entries, err := splitList(value)
	var tolerations []corev1.Toleration
	for _, entry := range entries {
		label, effect, _ := strings.Cut(entry, ":")
		key, value, hasValue := strings.Cut(label, "=")
		if !validLabel(key, value) {
			return nil, fmt.Errorf("%q is not a taint such as dedicated=previews:NoSchedule", entry)
		}
		toleration := corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffect(effect)}
		if hasValue {
			toleration.Operator, toleration.Value = corev1.TolerationOpEqual, value
		}
		switch toleration.Effect {
		case "", corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute:
		default:
			return nil, fmt.Errorf("the effect in %q must be NoSchedule, PreferNoSchedule or NoExecute", entry)
		}
		tolerations = append(tolerations, toleration)
	}
	return tolerations, err
}

func parsePriorityClass(value string) (string, error) {
	if value != "" && validation.IsDNS1123Subdomain(value) != nil {
		return "", errors.New("not the name of a PriorityClass")
	}
	return value, nil
}
