package source

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/previews"
)

func (p *pass) observePreviews(ctx context.Context) error {
	var owned v1alpha1.PreviewAppList
	if err := p.Client.List(ctx, &owned, client.MatchingFields{index.BySource: string(p.source.UID)}); err != nil {
		return err
	}
	found := map[change.Key]*v1alpha1.PreviewApp{}
	for i := range owned.Items {
		preview := &owned.Items[i]
		key, named := previews.KeyOf(p.source.PreviewSource, preview)
		deletedButCached := preview.DeletionTimestamp == nil && p.Writer.IsTerminating(preview)
		if named && !deletedButCached {
			found[key] = preview
		}
	}
	p.entries.SetPreviews(found)
	return nil
}

// observe gathers the rest of what the plan needs: the snapshots, the state of the Secret and of from.envFrom, and the news from the background.
func (p *pass) observe(ctx context.Context) (err error) {
	if err := p.observeSnapshots(ctx); err != nil {
		return err
	}
	if p.source.SecretProblem, err = p.connect(ctx); err != nil {
		return err
	}
	if p.source.SecretProblem != nil {
		p.disconnect(p.now)
		return nil
	}
	p.source.PollsPausedUntil = p.connection.polls.Until()
	p.collectReads()
	return p.observeEnv(ctx)
}

// observeEnv learns the keys of the objects in from.envFrom. It reads an object once for each resource version, and keeps none of its values.
func (p *pass) observeEnv(ctx context.Context) error {
	var problem *previews.Problem
	keys, versions := policy.Keys{}, map[workload.Object]string{} // Reads in the background share the old keys, so those are not edited.
	for _, reference := range previews.EnvReferences(&p.source.Spec) {
		found, existing, err := p.lookUp(ctx, reference.Object)
		if err != nil {
			return err
		}
		if problem = previews.EnvProblem(reference, p.Settings.Namespace, existing); problem != nil {
			break
		}
		if found == nil {
			continue // The reference is optional.
		}
		keys[reference.Object], versions[reference.Object] = p.source.EnvKeys[reference.Object], found.ResourceVersion
		if p.envVersions[reference.Object] != found.ResourceVersion {
			if keys[reference.Object], err = p.readKeys(ctx, reference.Object); err != nil {
				return err
			}
		}
	}
	if !maps.EqualFunc(keys, p.source.EnvKeys, slices.Equal) || !ptr.Equal(problem, p.source.EnvProblem) {
		p.entries.AllowWrites()
	}
	p.source.EnvKeys, p.source.EnvProblem, p.envVersions = keys, problem, versions
	return nil
}

// lookUp finds an object's metadata in the cache, and also gives it in the form that package policy takes. The metadata is nil if there is no such object.
func (p *pass) lookUp(ctx context.Context, object workload.Object) (*metav1.PartialObjectMetadata, policy.Existing, error) {
	found, err := index.Metadata(ctx, p.Client, p.Settings.Namespace, object)
	if err != nil || found == nil {
		return nil, policy.Existing{}, err
	}
	return found, policy.Existing{object: found.Labels}, nil
}

func (p *pass) readKeys(ctx context.Context, object workload.Object) ([]string, error) {
	name := client.ObjectKey{Namespace: p.Settings.Namespace, Name: object.Name}
	if object.Kind == workload.Secret {
		var secret corev1.Secret
		err := p.Live.Get(ctx, name, &secret)
		return slices.Sorted(maps.Keys(secret.Data)), err
	}
	var configMap corev1.ConfigMap
	err := p.Live.Get(ctx, name, &configMap)
	return slices.Sorted(maps.Keys(configMap.Data)), err // A variable cannot come from binaryData.
}
