package settings

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// isReservedKey reports whether a key on a pod is the operator's or a Kubernetes controller's, or is
// one that the Services and NetworkPolicies of an install select by.
func isReservedKey(key string) bool {
	return strings.HasPrefix(key, "platform.neuralops.ca/") || strings.HasPrefix(key, "batch.kubernetes.io/") || slices.Contains([]string{
		"app.kubernetes.io/name", "app.kubernetes.io/managed-by", "velero.io/exclude-from-backup", "pod-template-hash", "job-name", "controller-uid",
	}, key)
}

func checkKey(key string) error {
	switch {
	case validation.IsQualifiedName(key) != nil:
		return fmt.Errorf("%q is not a key such as team or example.com/cost-centre", key)
	case isReservedKey(key):
		return fmt.Errorf("the key %s is reserved for the operator and Kubernetes", key)
	default:
		return nil
	}
}

// parsePodAnnotations reads key=value pairs. One whose value has a comma or a quote is quoted, as in CSV.
func parsePodAnnotations(value string) (map[string]string, error) {
	reader := csv.NewReader(strings.NewReader(value))
	reader.TrimLeadingSpace, reader.FieldsPerRecord = true, -1
	lines, err := reader.ReadAll()
	if err != nil {
		return nil, errors.New(`put a pair that holds a comma or a quote in quotes, and double its own, as in "a=1,2","b=[""x""]"`)
	}
	pairs := map[string]string{}
	for _, entry := range slices.Concat(lines...) {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		key, value, found := strings.Cut(entry, "=")
		if !found {
			return nil, fmt.Errorf(`%q is not a pair such as team=web; if it belongs to the one before, quote both, as in "a=1,2"`, entry)
		}
		if err := checkKey(key); err != nil {
			return nil, err
		}
		pairs[key] = value
	}
	return pairs, nil
}

func parsePodLabels(value string) (map[string]string, error) {
	pairs, err := parsePodAnnotations(value)
	for key, value := range pairs {
		if !validLabel(key, value) {
			return nil, fmt.Errorf("the value of %s must be at most 63 letters, digits and inner dashes, dots or underscores", key)
		}
	}
	return pairs, err
}

func parseCopiedLabels(value string) ([]string, error) {
	keys, err := splitList(value)
	for _, key := range keys {
		if err := checkKey(key); err != nil {
			return nil, err
		}
	}
	return keys, err
}
