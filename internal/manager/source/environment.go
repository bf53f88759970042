package source

import (
	"context"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// environment is what is known of the objects in from.envFrom. Their values are not kept. Readings share it, so it is never changed in place.
type environment struct {
	keys policy.Keys
	// versions holds the resource version at which each object's keys were read.
	versions map[workload.Object]string
	// refusal is why no workload may use one of the objects.
	refusal *problem
}

// readEnv brings the session's environment up to date, and reports whether that could change a preview.
func (p *pass) readEnv(ctx context.Context) (changed bool, _ error) {
	old, env := p.remembered.env, environment{keys: policy.Keys{}, versions: map[workload.Object]string{}}
	for _, reference := range envReferences(p.seen.Source.Spec.From) {
		found, err := index.Metadata(ctx, p.Client, p.Settings.Namespace, reference.Object)
		if err != nil {
			return false, err
		}
		existing := policy.Existing{}
		if found != nil {
			existing[reference.Object] = found.Labels
		}
		if refusal := p.refusal(reference, existing); refusal != nil {
			env.refusal = &problem{refusal.Reason, refusal.Message}
			break
		}
		if found == nil {
			continue // It is optional.
		}
		keys := old.keys[reference.Object]
		if old.versions[reference.Object] != found.ResourceVersion {
			if keys, err = p.readKeys(ctx, reference.Object); err != nil {
				return false, err
			}
		}
		env.keys[reference.Object], env.versions[reference.Object] = keys, found.ResourceVersion
	}
	p.remembered.env = env
	return !maps.EqualFunc(old.keys, env.keys, slices.Equal) || !reflect.DeepEqual(old.refusal, env.refusal), nil
}

// refusal is why no preview may name an object, or nil.
func (p *pass) refusal(reference workload.Reference, existing policy.Existing) *policy.Refusal {
	reference.Workload = "spec.from.envFrom"
	if refusal := policy.Reference(reference, p.Settings.Namespace, existing); refusal != nil {
		return &policy.Refusal{Reason: refusal.Reason, Message: reference.Workload + ": " + refusal.Message}
	}
	return policy.Private(&v1alpha1.PreviewApp{}, []workload.Reference{reference}, existing)
}

func envReferences(from *v1alpha1.From) []workload.Reference {
	if from == nil {
		return nil
	}
	var reader workload.Workload
	for _, entry := range from.EnvFrom {
		reader.EnvFrom = append(reader.EnvFrom, entry.EnvFromSource)
	}
	return reader.References()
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

// awaitEnv holds a request back while an object's keys cannot be known, since its files would get empty values in their place.
func (p *pass) awaitEnv(request change.Change) (done outcome) {
	preview := p.seen.Previews[request.Number]
	if preview == nil || preview.Annotations[v1alpha1.AnnotationCommit] != request.Commit {
		done.message = change.OneLine(p.remembered.env.refusal.message)
	}
	if !p.seen.Live(preview) {
		done.skipped = v1alpha1.SkipRefused
	}
	return done
}
