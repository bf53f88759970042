package status

import (
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// ExplainOldCRD explains the refusal of a write that asked for strict field validation. It is "" for any other error.
// Without that validation, the API server would drop the fields that its CRD lacks, and the preview would run without them.
func ExplainOldCRD(err error) string {
	if !apierrors.IsBadRequest(err) {
		return ""
	}
	_, fields, isStrict := strings.Cut(err.Error(), "strict decoding error: ")
	if !isStrict {
		return ""
	}
	first, _, _ := strings.Cut(fields, ", ")
	return fmt.Sprintf("the cluster's CRDs are too old for this preview (%s). Ask an administrator to upgrade the install and apply its crds.yaml, which Helm never does", first)
}
