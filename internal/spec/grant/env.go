package grant

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Services holds the name of each workload's Compose service, by the workload's name.
type Services map[string]string

// ParseServices reads the value of AnnotationServices.
func ParseServices(annotation string) Services {
	services := Services{}
	for line := range strings.SplitSeq(annotation, "\n") {
		if workloadName, service, found := strings.Cut(line, " "); found {
			services[workloadName] = service
		}
	}
	return services
}

// String gives the value of AnnotationServices.
func (s Services) String() string {
	var lines []string
	for _, workloadName := range slices.Sorted(maps.Keys(s)) {
		lines = append(lines, workloadName+" "+s[workloadName])
	}
	return strings.Join(lines, "\n")
}

// EnvFrom lists the entries of from.envFrom of which a service gets every key. An entry that lists no services
// goes to it only if byDefault is true, as for a service that is built.
func EnvFrom(from *v1alpha1.From, service string, byDefault bool) (sources []v1alpha1.EnvFromSource) {
	for _, entry := range from.EnvFrom {
		if entry.Services == nil && byDefault || slices.Contains(entry.Services, service) {
			sources = append(sources, *entry.EnvFromSource.DeepCopy())
		}
	}
	return sources
}

// AddEnvFrom gives a manifest's workloads the source's entries, before their own.
func AddEnvFrom(from *v1alpha1.From, spec *v1alpha1.AppSpec) {
	for _, c := range workload.Declarations(spec) {
		given := EnvFrom(from, c.Name, c.Name == v1alpha1.WorkloadApp)
		c.EnvFrom = slices.Concat(given, slices.DeleteFunc(c.EnvFrom, func(own v1alpha1.EnvFromSource) bool {
			return slices.ContainsFunc(given, func(other v1alpha1.EnvFromSource) bool { return equality.Semantic.DeepEqual(own, other) })
		}))
	}
}

// Variables says where each variable that the source provides is to be read. As in a pod, a later entry wins over an earlier one.
func Variables(from *v1alpha1.From, keys map[workload.Object][]string) map[string]v1alpha1.EnvVarSource {
	variables := map[string]v1alpha1.EnvVarSource{}
	for _, entry := range from.EnvFrom {
		for _, key := range keys[ObjectOf(entry.EnvFromSource)] {
			if entry.SecretRef != nil {
				variables[entry.Prefix+key] = v1alpha1.EnvVarSource{SecretKeyRef: &v1alpha1.KeySelector{ConfigReference: *entry.SecretRef, Key: key}}
			} else {
				variables[entry.Prefix+key] = v1alpha1.EnvVarSource{ConfigMapKeyRef: &v1alpha1.KeySelector{ConfigReference: *entry.ConfigMapRef, Key: key}}
			}
		}
	}
	return variables
}
