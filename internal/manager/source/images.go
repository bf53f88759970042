package source

import (
	"cmp"
	"context"
	"encoding/json"
	"runtime"
	"sync"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/remote/registry"
)

// readConfigs looks up a conversion's images, and gives up the conversion's slot meanwhile.
func (r *Reconciler) readConfigs(ctx context.Context, from *v1alpha1.From, images []string) []v1alpha1.ImageConfig {
	conversionSlots.Release(1)
	defer acquireConversionSlot()
	reach := previews.ReachOf(from, r.Settings)
	secrets := sync.OnceValue(func() []*corev1.Secret { return r.pullSecrets(ctx, from) })
	login := func(ctx context.Context, image name.Reference) authn.Authenticator {
		if login := loginIn(secrets(), image); login != nil || !reach.Names(image.Context().RegistryStr()) {
			return login
		}
		login, err := r.role.Login(ctx, image.Context().RegistryStr())
		if err != nil {
			log.FromContext(ctx).Info("Cannot sign in to ECR", "image", image.String(), "error", err.Error())
		}
		return login
	}
	access := registry.Access{Login: login, MayBePrivate: reach.Names, Architecture: cmp.Or(r.Settings.NodeSelector[corev1.LabelArchStable], runtime.GOARCH)}
	configs, failures := r.images.Read(ctx, access, reach.Allowed(images))
	for image, err := range failures { // The cause could tell a branch's author about the cluster's network, so it goes only to the log.
		log.FromContext(ctx).Info("Cannot read an image's config", "image", image, "error", err.Error())
	}
	return configs
}

// pullSecrets reads those of a source's pull Secrets that its previews may use.
func (r *Reconciler) pullSecrets(ctx context.Context, from *v1alpha1.From) (usable []*corev1.Secret) {
	for _, named := range from.ImagePullSecrets {
		secret, object := &corev1.Secret{}, workload.Object{Kind: workload.Secret, Name: string(named.Name)}
		err := r.Live.Get(ctx, client.ObjectKey{Namespace: r.Settings.Namespace, Name: object.Name}, secret)
		if err == nil && policy.Reference(workload.Reference{Object: object}, r.Settings.Namespace, policy.Existing{object: secret.Labels}) == nil {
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
