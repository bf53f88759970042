package v1alpha1

// Process says how a container's program is started, checked and stopped, where that is to differ from a pod's default.
type Process struct {
	// Gives it a terminal.
	TTY bool `json:"tty,omitempty"`
	// Keeps its standard input open.
	Stdin bool `json:"stdin,omitempty"`
	// Runs it below a process 1 that reaps orphans.
	Init bool `json:"init,omitempty"`

	// The signal that stops it, such as SIGINT. Without it, the image's.
	// +kubebuilder:validation:MaxLength=16
	StopSignal string `json:"stopSignal,omitempty"`

	// How long it has to stop before it is killed; 30 unless it is given.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=600
	StopSeconds *int32 `json:"stopSeconds,omitempty"`

	// Makes the image's own files read-only.
	ReadOnlyRoot bool `json:"readOnlyRoot,omitempty"`

	// The user to run as, by a name in the image, as in www-data or www-data:staff. It needs a command, and the baseline Pod Security level.
	// +kubebuilder:validation:MaxLength=256
	RunAsName string `json:"runAsName,omitempty"`

	// More groups that it is in, by number or, with runAsName, by name.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=256
	// +listType=atomic
	Groups []string `json:"groups,omitempty"`

	// Kernel settings, among those that the baseline Pod Security level allows.
	// +kubebuilder:validation:MaxProperties=32
	Sysctls map[string]string `json:"sysctls,omitempty"`

	// Capabilities to add or drop, within the baseline Pod Security level.
	Capabilities *Capabilities `json:"capabilities,omitempty"`

	// What an exit with code 0 means. Without it, that is a crash. With no command, Complete cannot prevent one more run.
	OnSuccess OnSuccess `json:"onSuccess,omitempty"`

	// Runs healthCommand as Docker does: only once the port is open, and with no effect on who can reach it.
	HealthCheck *HealthCheck `json:"healthCheck,omitempty"`

	// Those in after whose port need only be open, whatever their healthCheck says.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	AfterStarted []string `json:"afterStarted,omitempty"`
}

// Capabilities changes the Linux capabilities of a container.
type Capabilities struct {
	// Those to add, such as CHOWN.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=32
	// +listType=set
	Add []string `json:"add,omitempty"`

	// Those to drop first, or ALL.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=32
	// +listType=set
	Drop []string `json:"drop,omitempty"`
}

// OnSuccess is what follows when a workload that is no job exits with code 0.
// +kubebuilder:validation:Enum=Complete;Restart
type OnSuccess string

// What can follow an exit with code 0.
const (
	// OnSuccessComplete leaves the workload done until its next version.
	OnSuccessComplete OnSuccess = "Complete"
	// OnSuccessRestart starts it again.
	OnSuccessRestart OnSuccess = "Restart"
)

// HealthCheck says when a healthCommand runs, and what waits for it.
type HealthCheck struct {
	// The workload is ready only once the command has succeeded. Otherwise the result is only shown.
	Awaited bool `json:"awaited,omitempty"`

	// The time between two checks; 30 unless it is given.
	// +kubebuilder:validation:Minimum=1
	IntervalSeconds int32 `json:"intervalSeconds,omitempty"`

	// A check that takes longer fails; 30 unless it is given.
	// +kubebuilder:validation:Minimum=1
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`

	// Failures do not count for this long after the start.
	// +kubebuilder:validation:Minimum=0
	StartPeriodSeconds int32 `json:"startPeriodSeconds,omitempty"`

	// This many failures in a row make it unhealthy; 3 unless it is given.
	// +kubebuilder:validation:Minimum=1
	Retries int32 `json:"retries,omitempty"`
}
