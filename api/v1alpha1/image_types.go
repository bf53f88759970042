package v1alpha1

// ImageConfig is what an image says about how it is run.
type ImageConfig struct {
	// The image's name.
	Image string `json:"image"`
	// True if its registry gave no answer, so that at most its volumes are known, from another tag.
	Unread bool `json:"unread,omitempty"`

	// Its ENTRYPOINT.
	// +listType=atomic
	Entrypoint []string `json:"entrypoint,omitempty"`
	// Its CMD.
	// +listType=atomic
	Cmd []string `json:"cmd,omitempty"`
	// Its SHELL.
	// +listType=atomic
	Shell []string `json:"shell,omitempty"`
	// Its ENV, each as NAME=VALUE, or as NAME alone where the value is withheld.
	// +listType=atomic
	Env []string `json:"env,omitempty"`
	// Its USER.
	User string `json:"user,omitempty"`
	// Its WORKDIR.
	WorkingDir string `json:"workingDir,omitempty"`
	// Its EXPOSE, each as in 53/udp.
	// +listType=atomic
	Ports []string `json:"ports,omitempty"`
	// Its VOLUME.
	// +listType=atomic
	Volumes []string `json:"volumes,omitempty"`
	// True if it has ONBUILD instructions, so that a Dockerfile does not tell all about an image that is built on it.
	OnBuild bool `json:"onBuild,omitempty"`

	// The test of its HEALTHCHECK, which starts with CMD, CMD-SHELL or NONE.
	// +listType=atomic
	HealthTest []string `json:"healthTest,omitempty"`
	// The times of its HEALTHCHECK.
	HealthCheck *HealthCheck `json:"healthCheck,omitempty"`
}
