// Package registries says with which logins, and at which addresses, the manager may ask about an image.
package registries

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"runtime"
	"sync"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/internal/remote/registry"
	"neuralops.ca/preview-operator/internal/remote/registry/ecr"
)

// Logins holds the manager's ways to sign in: the namespace's pull Secrets, and its own role on ECR.
type Logins struct {
	live     client.Reader
	settings settings.Settings
	role     *ecr.Role
}

// NewLogins reads Secrets past the cache, which has only their metadata.
func NewLogins(live client.Reader, s settings.Settings, now clock.PassiveClock) *Logins {
	return &Logins{live: live, settings: s, role: ecr.NewRole(os.Getenv, now)}
}

// Access reads the Secrets only once a login is needed. The role is used only for a registry that the reach names.
func (l *Logins) Access(ctx context.Context, reach previews.Reach, pullSecrets []v1alpha1.Reference) registry.Access {
	secrets := sync.OnceValue(func() []*corev1.Secret { return l.usable(ctx, pullSecrets) })
	login := func(ctx context.Context, image name.Reference) authn.Authenticator {
		if login := loginIn(secrets(), image); login != nil || !reach.Names(image.Context().RegistryStr()) {
			return login
		}
		login, err := l.role.Login(ctx, image.Context().RegistryStr())
		if err != nil {
			log.FromContext(ctx).Info("Cannot sign in to ECR", "image", image.String(), "error", err.Error())
		}
		return login
	}
	return registry.Access{Login: login, MayBePrivate: reach.Names, Architecture: cmp.Or(l.settings.NodeSelector[corev1.LabelArchStable], runtime.GOARCH)}
}

// usable reads those of the Secrets that a preview may use.
func (l *Logins) usable(ctx context.Context, pullSecrets []v1alpha1.Reference) (usable []*corev1.Secret) {
	for _, named := range pullSecrets {
		secret, object := &corev1.Secret{}, workload.Object{Kind: workload.Secret, Name: string(named.Name)}
		err := l.live.Get(ctx, client.ObjectKey{Namespace: l.settings.Namespace, Name: object.Name}, secret)
		if err == nil && policy.Reference(workload.Reference{Object: object}, l.settings.Namespace, policy.Existing{object: secret.Labels}) == nil {
			usable = append(usable, secret)
		}
	}
	return usable
}

// loginIn gives the first login that the kubelet would offer for an image, or nil.
func loginIn(secrets []*corev1.Secret, image name.Reference) authn.Authenticator {
	for _, secret := range secrets {
		var config struct{ Auths map[string]authn.AuthConfig }
		if narrowed := render.NarrowedPullSecret(secret, image.String()); narrowed != nil && json.Unmarshal(narrowed.Data[corev1.DockerConfigJsonKey], &config) == nil {
			for _, login := range config.Auths {
				return authn.FromConfig(login)
			}
		}
	}
	return nil
}
