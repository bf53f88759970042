package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/policy"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/workload"
)

// configs looks up the objects that specs name. It reads each version's data once, and keeps only a digest.
type configs struct {
	shared
	digests *lru.Cache
}

func newConfigs(base shared) *configs { return &configs{shared: base, digests: lru.New(32768)} }

// metadata returns nil for an object that does not exist.
func (s shared) metadata(ctx context.Context, object workload.Object) (*metav1.PartialObjectMetadata, error) {
	found := converge.Metadata(object.Kind)
	if err := s.client.Get(ctx, client.ObjectKey{Namespace: s.settings.Namespace, Name: object.Name}, found); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return found, nil
}

// check applies the policy to a spec, and digests what it may read.
func (c *configs) check(ctx context.Context, spec *v1alpha1.AppSpec) (*policy.Refusal, map[workload.Object]string, error) {
	existing, digests := policy.Existing{}, map[workload.Object]string{}
	for _, reference := range workload.References(spec) {
		found, err := c.metadata(ctx, reference.Object)
		if err != nil {
			return nil, nil, err
		}
		if found == nil {
			continue
		}
		existing[reference.Object] = found.Labels
		if !reference.Content || policy.Reference(reference, c.settings.Namespace, existing) != nil {
			continue
		}
		if digests[reference.Object], err = c.digest(ctx, reference.Kind, found); apierrors.IsNotFound(err) {
			delete(existing, reference.Object)
		} else if err != nil {
			return nil, nil, err
		}
	}
	return policy.Check(spec, c.settings, existing), digests, nil
}

func (c *configs) digest(ctx context.Context, kind string, of *metav1.PartialObjectMetadata) (string, error) {
	key := string(of.UID) + "/" + of.ResourceVersion
	if entry, known := c.digests.Get(key); known {
		digest, _ := entry.(string)
		return digest, nil
	}
	var content struct {
		Salt   types.UID         `json:"salt,omitempty"`
		Text   map[string]string `json:"text,omitempty"`
		Binary map[string][]byte `json:"binary,omitempty"`
	}
	var err error
	if kind == workload.Secret {
		// Without the salt, whoever reads a pod's annotation could test guesses at a password.
		var secret corev1.Secret
		err = c.live.Get(ctx, client.ObjectKeyFromObject(of), &secret)
		content.Salt, content.Binary = secret.UID, secret.Data
	} else {
		var configMap corev1.ConfigMap
		err = c.live.Get(ctx, client.ObjectKeyFromObject(of), &configMap)
		content.Text, content.Binary = configMap.Data, configMap.BinaryData
	}
	if err != nil {
		return "", err
	}
	digest := render.Hash(content)
	c.digests.Add(key, digest)
	return digest, nil
}
