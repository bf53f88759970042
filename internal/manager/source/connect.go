package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/forge/gitea"
	"neuralops.ca/preview-operator/internal/remote/forge/github"
	"neuralops.ca/preview-operator/internal/remote/forge/gitlab"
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

// connect checks the source's Secret, and makes a new connection if that or the repository has changed.
func (p *pass) connect(ctx context.Context) (*previews.Problem, error) {
	named := workload.Object{Kind: workload.Secret, Name: string(p.source.Spec.SecretRef.Name)}
	found, existing, err := p.lookUp(ctx, named)
	if err != nil {
		return nil, err
	}
	if refusal := policy.Labelled(named, p.Settings.Namespace, existing, v1alpha1.LabelForge); refusal != nil {
		return &previews.Problem{Reason: refusal.Reason, Message: refusal.Message}, nil
	}
	provider := providerOf(&p.source.Spec)
	identity := fmt.Sprint(p.source.Spec.Repository, " ", provider, " ", found.UID, " ", found.ResourceVersion)
	if p.connection != nil && p.connection.identity == identity {
		return nil, nil
	}

	var secret corev1.Secret
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(found), &secret); err != nil {
		return nil, err
	}
	remote, err := p.newForge(provider, secret.Data)
	if _, badAddress := errors.AsType[*forge.Error](err); badAddress {
		return &previews.Problem{Reason: v1alpha1.ReasonInvalidSource,
			Message: fmt.Sprintf("spec.repository: %v. If the forge is served below a path, put that path in the Secret's url.", err)}, nil
	} else if err != nil {
		return &previews.Problem{Reason: v1alpha1.ReasonInvalidSecret, Message: fmt.Sprintf("Secret %s: %v.", secret.Name, err)}, nil
	}
	p.disconnect(p.now)
	p.openConnection(remote, identity)
	return nil, nil
}

func (p *pass) newForge(provider v1alpha1.Provider, secret map[string][]byte) (forge.Forge, error) {
	config, err := forge.NewConfig(p.source.Spec.Repository, secret)
	if err != nil {
		return nil, err
	}
	transport, name := forge.NewTransport(providers[provider].api(config), p.Clock), p.source.Name
	transport.OnRemaining = func(remaining int64) { forgeRemaining.WithLabelValues(name).Set(float64(remaining)) }
	return providers[provider].connect(config, transport)
}

func (p *pass) openConnection(remote forge.Forge, identity string) {
	queue, request := p.queue, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(p.source.PreviewSource)}
	p.connection = newConnection(p.running, p.source.PreviewSource, remote, p.Clock, func() { queue.Add(request) })
	p.connection.identity, p.connection.objects = identity, p.objects.Repository(remote)
	_, p.source.HasDeployments = remote.(forge.Deployer)
}
