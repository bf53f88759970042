package workload

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// The variables by which development servers allow more hosts. The converter gives them to every service that is built.
const (
	ViteHosts  = "__VITE_ADDITIONAL_SERVER_ALLOWED_HOSTS"
	RailsHosts = "RAILS_DEVELOPMENT_HOSTS"
	// ReactHostCheck is Create React App's, which takes no list. Its check guards nothing here, since the router passes only a preview's own hosts.
	ReactHostCheck = "DANGEROUSLY_DISABLE_HOST_CHECK"
)

// WithoutHostVariables leaves out those variables, which say nothing of what a service is.
func WithoutHostVariables(env []v1alpha1.EnvVar) []v1alpha1.EnvVar {
	return slices.DeleteFunc(slices.Clone(env), func(variable v1alpha1.EnvVar) bool {
		return variable.Name == ViteHosts || variable.Name == RailsHosts || variable.Name == ReactHostCheck
	})
}
