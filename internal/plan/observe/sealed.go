package observe

import (
	"errors"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/seal"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// openSealed opens an app's sealed values, and returns them by their fingerprints. In the app, each sealed text
// becomes that fingerprint. The text is new at every sealing, so a revision that depended on it would roll for nothing.
func openSealed(app v1alpha1.App, key *seal.Key) (opened map[string][]byte, refusal *policy.Refusal) {
	opened = map[string][]byte{}
	to := seal.Recipient{Kind: app.AppKind(), Namespace: app.GetNamespace(), Name: app.GetName()}
	for _, sealed := range workload.SealedValues(app.AppSpec()) {
		switch value, err := key.Open(to, *sealed.Text); {
		case err == nil:
			*sealed.Text = key.Fingerprint(to, value)
			opened[*sealed.Text] = value
		case refusal == nil:
			refusal = cannotOpen(app, sealed.Field, err)
		}
	}
	return opened, refusal
}

func cannotOpen(app v1alpha1.App, field string, cause error) *policy.Refusal {
	advice := fmt.Sprintf("Run kubectl preview up %s in the project's folder, which seals it anew", app.GetName())
	if preview, is := app.(*v1alpha1.PreviewApp); !is {
		advice = "Only a PreviewApp can have sealed values. Put this one in a Secret, and name that"
	} else if lifecycle.SourceOf(preview) != "" {
		advice = "The request's next commit seals it anew"
	}
	if errors.Is(cause, seal.ErrOtherKey) {
		advice += fmt.Sprintf(". If the Secret %s was lost, an administrator can also restore it", v1alpha1.SealingKeyName)
	}
	return &policy.Refusal{Reason: v1alpha1.ReasonConfigMissing, Message: fmt.Sprintf("%s cannot be opened: %v. %s.", field, cause, advice)}
}
