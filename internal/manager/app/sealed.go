package app

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/sealingkey"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/seal"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// openSealed opens an app's sealed values, and returns them by their fingerprints. In the app, which must be this pass's
// own copy, each sealed text becomes that fingerprint: the text is new at every sealing, and no revision may depend on it.
func (c *References) openSealed(ctx context.Context, app v1alpha1.App) (map[string][]byte, *policy.Refusal, error) {
	values := workload.SealedValues(app.AppSpec())
	// A spec that is malformed or too large stays as it is, so that it is refused for that.
	if len(values) == 0 || policy.Form(app) != nil {
		return nil, nil, nil
	}
	key, err := c.sealingKey(ctx)
	if err != nil {
		return nil, nil, err
	}
	opened, to := map[string][]byte{}, seal.Recipient{Kind: app.AppKind(), Namespace: app.GetNamespace(), Name: app.GetName()}
	var refusal *policy.Refusal
	for _, sealed := range values {
		switch value, err := key.Open(to, *sealed.Text); {
		case err == nil:
			*sealed.Text = key.Fingerprint(to, value)
			opened[*sealed.Text] = value
		case refusal == nil:
			refusal = unopened(app, sealed.Field, err)
		}
	}
	return opened, refusal, nil
}

func unopened(app v1alpha1.App, field string, cause error) *policy.Refusal {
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

// sealingKey reads each version of the key's Secret once. It is nil if there is no such Secret, or a damaged one.
func (c *References) sealingKey(ctx context.Context) (*seal.Key, error) {
	found, err := index.Metadata(ctx, c.cached, c.settings.Namespace, workload.Object{Kind: workload.Secret, Name: v1alpha1.SealingKeyName})
	if err != nil {
		return nil, err
	}
	type keyVersion string
	if found != nil {
		if entry, known := c.summaries.Get(keyVersion(found.ResourceVersion)); known {
			key, _ := entry.(*seal.Key)
			return key, nil
		}
	}
	// The cache may not have seen a key that has just been made.
	var secret corev1.Secret
	if err := c.live.Get(ctx, client.ObjectKey{Namespace: c.settings.Namespace, Name: v1alpha1.SealingKeyName}, &secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	key, _ := sealingkey.FromSecret(&secret) // The key's own reconciler logs the damage.
	c.summaries.Add(keyVersion(secret.ResourceVersion), key)
	return key, nil
}

// ensureSealed writes a workload's sealed values to their Secret. The spec holds all of them, so deleting that loses nothing.
func (p *provider) ensureSealed(ctx context.Context, w workload.Workload) {
	if secret := p.renderer.SealedSecret(w); secret != nil {
		p.pass.MarkUnused(converge.KeyOf(secret))
		p.ensure(ctx, w, secret)
	}
}

// holdsSpecContent selects the children that hold inline files or sealed values, which go once no revision needs them.
func holdsSpecContent(child client.Object) bool {
	kind := converge.KindOf(child)
	return kind == workload.ConfigMap || kind == workload.Secret && child.GetLabels()[v1alpha1.LabelSealed] != ""
}
