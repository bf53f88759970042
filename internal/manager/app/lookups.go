package app

import (
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/sealingkey"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/seal"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/observe"
	"neuralops.ca/preview-operator/internal/plan/render"
)

// Lookups reads the parts of objects that the cache leaves out. It asks the API server once for each version of an object.
type Lookups struct {
	cached, live client.Reader
	namespace    string
	// summaries holds no data of any ConfigMap or Secret, only a digest and the keys.
	summaries, templates, sealingKeys, savedSecrets *lru.Cache
}

// NewLookups makes one, which the reconcilers of both kinds share.
func NewLookups(cached, live client.Reader, namespace string) *Lookups {
	return &Lookups{
		cached: cached, live: live, namespace: namespace,
		summaries: lru.New(32768), templates: lru.New(256), sealingKeys: lru.New(1), savedSecrets: lru.New(64),
	}
}

// remembered returns what a cache holds under a key. If it holds nothing, it calls read and keeps the result.
func remembered[T any, K comparable](cache *lru.Cache, key K, read func() (T, error)) (T, error) {
	if entry, known := cache.Get(key); known {
		value, _ := entry.(T)
		return value, nil
	}
	value, err := read()
	if err == nil {
		cache.Add(key, value)
	}
	return value, err
}

type version struct {
	uid             types.UID
	resourceVersion string
}

func versionOf(object metav1.Object) version {
	return version{object.GetUID(), object.GetResourceVersion()}
}

// addNamed adds what exists of these references. It reads the data only of an object that the app may read.
func (l *Lookups) addNamed(ctx context.Context, app v1alpha1.App, references []workload.Reference, named observe.Named) error {
	for _, reference := range references {
		found, err := index.Metadata(ctx, l.cached, l.namespace, reference.Object)
		if err != nil {
			return err
		} else if found == nil {
			continue
		}
		named.Labels[reference.Object] = found.Labels
		if !reference.Content || !policy.MayRead(app, reference, named.Labels) {
			continue
		}
		switch data, err := remembered(l.summaries, versionOf(found), func() (summary, error) { return l.summarize(ctx, reference.Object) }); {
		case apierrors.IsNotFound(err):
			delete(named.Labels, reference.Object)
		case err != nil:
			return err
		default:
			named.Digests[reference.Object], named.Keys[reference.Object] = data.digest, data.keys
		}
	}
	return nil
}

type summary struct {
	digest string
	keys   []string
}

func (l *Lookups) summarize(ctx context.Context, object workload.Object) (summary, error) {
	var content struct {
		Salt   types.UID         `json:"salt,omitempty"`
		Text   map[string]string `json:"text,omitempty"`
		Binary map[string][]byte `json:"binary,omitempty"`
	}
	var err error
	if key := (client.ObjectKey{Namespace: l.namespace, Name: object.Name}); object.Kind == workload.Secret {
		// Without the salt, whoever reads a pod's annotation could test guesses at a password.
		var secret corev1.Secret
		err = l.live.Get(ctx, key, &secret)
		content.Salt, content.Binary = secret.UID, secret.Data
	} else {
		var configMap corev1.ConfigMap
		err = l.live.Get(ctx, key, &configMap)
		content.Text, content.Binary = configMap.Data, configMap.BinaryData
	}
	return summary{render.Hash(content), slices.AppendSeq(slices.Collect(maps.Keys(content.Text)), maps.Keys(content.Binary))}, err
}

// fromSecret returns what parse makes of one of the operator's own Secrets. One that is missing is parsed as empty.
func fromSecret[T any](ctx context.Context, l *Lookups, cache *lru.Cache, name string, parse func(*corev1.Secret) T) (none T, err error) {
	read := func() (T, error) {
		var secret corev1.Secret
		if err := l.live.Get(ctx, client.ObjectKey{Namespace: l.namespace, Name: name}, &secret); client.IgnoreNotFound(err) != nil {
			return none, err
		}
		return parse(&secret), nil
	}
	switch found, err := index.Metadata(ctx, l.cached, l.namespace, workload.Object{Kind: workload.Secret, Name: name}); {
	case err != nil:
		return none, err
	case found == nil:
		return read() // The cache may not have seen one that has just been made.
	default:
		return remembered(cache, versionOf(found), read)
	}
}

// sealingKey is nil if its Secret is missing or damaged.
func (l *Lookups) sealingKey(ctx context.Context) (*seal.Key, error) {
	return fromSecret(ctx, l, l.sealingKeys, v1alpha1.SealingKeyName, func(secret *corev1.Secret) *seal.Key {
		key, _ := sealingkey.FromSecret(secret) // The key's own reconciler logs the damage.
		return key
	})
}

// wholeTemplate reads the pod template of a Deployment that the cache has stripped. It is nil if the Deployment has gone.
func (l *Lookups) wholeTemplate(ctx context.Context, cached *appsv1.Deployment) (*corev1.PodTemplateSpec, error) {
	template, err := remembered(l.templates, versionOf(cached), func() (*corev1.PodTemplateSpec, error) {
		var whole appsv1.Deployment
		return &whole.Spec.Template, l.live.Get(ctx, client.ObjectKeyFromObject(cached), &whole)
	})
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return template, nil
}
