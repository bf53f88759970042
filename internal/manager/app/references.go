package app

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// References looks up the objects that specs name. It reads each version's data once, and keeps only a digest and the keys.
type References struct {
	cached, live client.Reader
	settings     settings.Settings
	summaries    *lru.Cache
}

// NewReferences makes one, which the reconcilers of both kinds share.
func NewReferences(cached, live client.Reader, s settings.Settings) *References {
	return &References{cached: cached, live: live, settings: s, summaries: lru.New(32768)}
}

// refusesPod applies the policy to a pod template, which may be older than the spec.
func (c *References) refusesPod(ctx context.Context, app v1alpha1.App, workloadName string, pod *corev1.PodSpec) (bool, error) {
	image, references := workload.OfPod(pod, workloadName)
	generated := workload.Object{Kind: workload.Secret, Name: render.Name(app, v1alpha1.WorkloadApp)}
	references = slices.DeleteFunc(references, func(reference workload.Reference) bool { return reference.Object == generated })
	if revoked, err := c.revoked(ctx, app, workloadName, pod, references); revoked || err != nil {
		return revoked, err
	}
	found, err := c.lookUp(ctx, app, references)
	return err == nil && cmp.Or(
		policy.Private(app, references, found.labels), policy.Pod(image, references, c.settings, found.labels), policy.MountedKeys(references, found.keys),
	) != nil, err
}

// checkSpec applies the policy to an app's spec, and digests what that may read.
func (c *References) checkSpec(ctx context.Context, app v1alpha1.App) (*policy.Refusal, map[workload.Object]string, error) {
	references := workload.References(app.AppSpec())
	found, err := c.lookUp(ctx, app, references)
	if err != nil {
		return nil, nil, err
	}
	return cmp.Or(
		policy.Form(app), policy.Private(app, references, found.labels), policy.Check(app.AppSpec(), c.settings, found.labels), policy.MountedKeys(references, found.keys),
	), found.digests, nil
}

// named is what exists of some references. Only an object that a container reads, and may read, has keys and a digest.
type named struct {
	labels  policy.Existing
	keys    policy.Keys
	digests map[workload.Object]string
}

func (c *References) lookUp(ctx context.Context, app v1alpha1.App, references []workload.Reference) (named, error) {
	all := named{policy.Existing{}, policy.Keys{}, map[workload.Object]string{}}
	for _, reference := range references {
		found, err := index.Metadata(ctx, c.cached, c.settings.Namespace, reference.Object)
		if err != nil {
			return all, err
		}
		if found == nil {
			continue
		}
		all.labels[reference.Object] = found.Labels
		if !reference.Content || cmp.Or(policy.Private(app, []workload.Reference{reference}, all.labels), policy.Reference(reference, c.settings.Namespace, all.labels)) != nil {
			continue
		}
		switch data, err := c.read(ctx, reference.Kind, found); {
		case apierrors.IsNotFound(err):
			delete(all.labels, reference.Object)
		case err != nil:
			return all, err
		default:
			all.digests[reference.Object], all.keys[reference.Object] = data.digest, data.keys
		}
	}
	return all, nil
}

type summary struct {
	digest string
	keys   []string
}

func (c *References) read(ctx context.Context, kind string, of *metav1.PartialObjectMetadata) (summary, error) {
	key := string(of.UID) + "/" + of.ResourceVersion
	if entry, known := c.summaries.Get(key); known {
		data, _ := entry.(summary)
		return data, nil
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
		return summary{}, err
	}
	data := summary{render.Hash(content), slices.AppendSeq(slices.Collect(maps.Keys(content.Text)), maps.Keys(content.Binary))}
	c.summaries.Add(key, data)
	return data, nil
}
