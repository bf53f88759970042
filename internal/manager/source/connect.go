package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/forge/gitea"
	"neuralops.ca/preview-operator/internal/remote/forge/github"
	"neuralops.ca/preview-operator/internal/remote/forge/gitlab"
	"neuralops.ca/preview-operator/internal/spec/branch"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

var providers = map[v1alpha1.Provider]struct {
	api     func(forge.Config) *url.URL
	connect func(forge.Config, *forge.Transport) (forge.Forge, error)
}{
	v1alpha1.ProviderGitHub: {github.API, github.New},
	v1alpha1.ProviderGitLab: {gitlab.API, gitlab.New},
	v1alpha1.ProviderGitea:  {gitea.API, gitea.New},
}

func providerOf(spec *v1alpha1.PreviewSourceSpec) v1alpha1.Provider {
	switch {
	case spec.Provider != "":
		return spec.Provider
	case strings.HasPrefix(strings.ToLower(spec.Repository), "https://gitlab.com/"):
		return v1alpha1.ProviderGitLab
	default: // The schema admits no other address without a provider.
		return v1alpha1.ProviderGitHub
	}
}

// checkSpec finds the faults that every preview of the source would have.
func (p *pass) checkSpec() *problem {
	spec := &p.seen.Source.Spec
	if field, follows := placeholder.FollowsCommits(spec); follows {
		meta.RemoveStatusCondition(&p.seen.Source.Status.Conditions, v1alpha1.ConditionFollowsCommits)
	} else {
		p.setCondition(v1alpha1.ConditionFollowsCommits, metav1.ConditionFalse, problem{v1alpha1.ReasonNoCommitInImages,
			"No image in " + field + " holds {{sha}} or {{shortSha}}, so a new commit brings no new image."})
	}
	if err := pullrequest.CheckPatterns(spec.Filter); err != nil {
		return &problem{v1alpha1.ReasonInvalidSource, err.Error() + "."}
	}
	if spec.From != nil {
		if err := branch.CheckFrom(spec.From); err != nil {
			return &problem{v1alpha1.ReasonInvalidSource, err.Error()}
		}
		return nil
	}
	example, err := placeholder.FillTemplate(&spec.Template, placeholder.Example)
	if err != nil {
		return &problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("spec.template, as a preview's spec: %v.", err)}
	}
	if err := workload.Check(&example.AppSpec); err != nil {
		return &problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("spec.template, as a preview's spec: %v.", err)}
	}
	for _, w := range workload.All(&example.AppSpec) {
		if refusal := policy.Image(w.Image, nil); refusal != nil {
			return &problem{v1alpha1.ReasonInvalidTemplate, "spec.template, with example values: " + refusal.Message}
		}
	}
	return nil
}

// connect checks the source's Secret, and makes a new connection if that or the repository has changed.
func (p *pass) connect(ctx context.Context) (*problem, error) {
	named := workload.Object{Kind: workload.Secret, Name: string(p.seen.Source.Spec.SecretRef.Name)}
	found, err := index.Metadata(ctx, p.Client, p.Settings.Namespace, named)
	if err != nil {
		return nil, err
	}
	existing := policy.Existing{}
	if found != nil {
		existing[named] = found.Labels
	}
	if refusal := policy.Labelled(named, p.Settings.Namespace, existing, v1alpha1.LabelForge); refusal != nil {
		return &problem{refusal.Reason, refusal.Message}, nil
	}
	provider := providerOf(&p.seen.Source.Spec)
	credentials := fmt.Sprint(p.seen.Source.Spec.Repository, " ", provider, " ", found.UID, " ", found.ResourceVersion)
	if old := p.remembered.connection; old != nil && old.credentials == credentials {
		return nil, nil
	}

	var secret corev1.Secret
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(found), &secret); err != nil {
		return nil, err
	}
	connected, err := p.dial(provider, secret.Data)
	if _, address := errors.AsType[*forge.Error](err); address {
		return &problem{v1alpha1.ReasonInvalidSource,
			fmt.Sprintf("spec.repository: %v. If the forge is served below a path, put that path in the Secret's url.", err)}, nil
	} else if err != nil {
		return &problem{v1alpha1.ReasonInvalidSecret, fmt.Sprintf("Secret %s: %v.", secret.Name, err)}, nil
	}
	p.remembered.disconnect(p.seen.Now)
	p.remembered.connection = p.newConnection(connected, credentials)
	return nil, nil
}

func (p *pass) dial(provider v1alpha1.Provider, secret map[string][]byte) (forge.Forge, error) {
	config, err := forge.NewConfig(p.seen.Source.Spec.Repository, secret)
	if err != nil {
		return nil, err
	}
	transport, name := forge.NewTransport(providers[provider].api(config), p.Clock), p.seen.Source.Name
	transport.OnRemaining = func(remaining int64) { forgeRemaining.WithLabelValues(name).Set(float64(remaining)) }
	return providers[provider].connect(config, transport)
}
