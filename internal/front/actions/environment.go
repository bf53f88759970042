package actions

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Environment is what Kubernetes gives a container, which leaves out what its image sets.
type Environment struct {
	Values map[string]string
	// Unknown says, for each variable whose value cannot be told, why not.
	Unknown map[string]string
	// Unstarted is true if the workload has no pod template yet, so that only the generated secrets are known.
	Unstarted bool
}

// reference is $(NAME), or the $$ that escapes one.
var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// Environment returns a workload's variables. It reads the Secrets and ConfigMaps itself, so it needs neither a running pod nor a shell in the image.
func (c *Cluster) Environment(ctx context.Context, preview *v1alpha1.PreviewApp, w workload.Workload) (Environment, error) {
	container, err := c.container(ctx, preview, w)
	if err != nil {
		return Environment{}, err
	}
	env, err := ReadEnvironment(ctx, c.Client, preview.Namespace, *cmp.Or(container, withGeneratedSecrets(preview)))
	env.Unstarted = container == nil
	return env, err
}

// withGeneratedSecrets returns a container that has only the variables which every workload of the preview gets.
func withGeneratedSecrets(preview *v1alpha1.PreviewApp) *corev1.Container {
	container := &corev1.Container{}
	for _, child := range preview.Status.Children {
		// The preview's other Secrets hold sealed values, whose keys are not the names of variables.
		if child.Kind == workload.Secret && !strings.Contains(child.Name, ".values.") {
			container.EnvFrom = []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: child.Name}}}}
		}
	}
	return container
}

// ReadEnvironment resolves a container's env and envFrom as the kubelet would.
func ReadEnvironment(ctx context.Context, reader client.Reader, namespace string, container corev1.Container) (Environment, error) {
	env := Environment{Values: map[string]string{}, Unknown: map[string]string{}}
	data := dataReader{reader: reader, namespace: namespace, read: map[workload.Object]map[string]string{}}
	for _, from := range container.EnvFrom {
		var object workload.Object
		if ref := from.SecretRef; ref != nil {
			object = workload.Object{Kind: workload.Secret, Name: ref.Name}
		} else if ref := from.ConfigMapRef; ref != nil {
			object = workload.Object{Kind: workload.ConfigMap, Name: ref.Name}
		}
		values, err := data.of(ctx, object)
		if err != nil {
			return env, err
		}
		for key, value := range values {
			env.Values[from.Prefix+key] = value
		}
	}
	for _, variable := range container.Env {
		var object workload.Object
		var key string
		switch from := variable.ValueFrom; {
		case from == nil:
			env.Values[variable.Name] = env.expand(variable.Value)
			continue
		case from.SecretKeyRef != nil:
			object, key = workload.Object{Kind: workload.Secret, Name: from.SecretKeyRef.Name}, from.SecretKeyRef.Key
		case from.ConfigMapKeyRef != nil:
			object, key = workload.Object{Kind: workload.ConfigMap, Name: from.ConfigMapKeyRef.Name}, from.ConfigMapKeyRef.Key
		default:
			delete(env.Values, variable.Name)
			env.Unknown[variable.Name] = "it is a field of each pod, which kubectl preview exec can show"
			continue
		}
		values, err := data.of(ctx, object)
		if err != nil {
			return env, err
		}
		if value, has := values[key]; has {
			env.Values[variable.Name] = value
		} else if _, earlier := env.Values[variable.Name]; !earlier {
			env.Unknown[variable.Name] = fmt.Sprintf("there is no %s %s with the key %s", object.Kind, object.Name, key)
		}
	}
	return env, nil
}

func (e Environment) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		} else if value, known := e.Values[match[2:len(match)-1]]; known {
			return value
		}
		return match
	})
}

// container returns the workload's container as its Deployment or Job has it, or nil if there is neither.
func (c *Cluster) container(ctx context.Context, preview *v1alpha1.PreviewApp, w workload.Workload) (*corev1.Container, error) {
	var deployments appsv1.DeploymentList
	var jobs batchv1.JobList
	var list client.ObjectList = &deployments
	if w.IsJob() {
		list = &jobs
	}
	if err := c.Client.List(ctx, list, client.InNamespace(preview.Namespace), client.MatchingLabels(Selector(preview, w.Label()))); err != nil {
		return nil, err
	}
	var containers []corev1.Container
	for _, deployment := range deployments.Items {
		containers = deployment.Spec.Template.Spec.Containers
	}
	for _, job := range jobs.Items {
		containers = job.Spec.Template.Spec.Containers
	}
	switch i := slices.IndexFunc(containers, func(container corev1.Container) bool { return container.Name == w.Name }); {
	case i >= 0:
		return &containers[i], nil
	case status.Expired(preview):
		return nil, ExpiredError(preview.Name)
	default:
		return nil, nil
	}
}

// dataReader reads each Secret or ConfigMap once. One that is missing has no data.
type dataReader struct {
	reader    client.Reader
	namespace string
	read      map[workload.Object]map[string]string
}

func (r dataReader) of(ctx context.Context, object workload.Object) (map[string]string, error) {
	if data, known := r.read[object]; known {
		return data, nil
	}
	key := client.ObjectKey{Namespace: r.namespace, Name: object.Name}
	var err error
	if object.Kind == workload.Secret {
		var secret corev1.Secret
		err, r.read[object] = r.reader.Get(ctx, key, &secret), map[string]string{}
		for name, value := range secret.Data {
			r.read[object][name] = string(value)
		}
	} else {
		var configMap corev1.ConfigMap
		err = r.reader.Get(ctx, key, &configMap)
		r.read[object] = configMap.Data
	}
	return r.read[object], client.IgnoreNotFound(err)
}
