package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AppStatus is the observed state of a PreviewApp or WebApp.
type AppStatus struct {
	// Provisioning, Ready, Sleeping, Failed or Expired.
	Phase Phase `json:"phase,omitempty"`
	// Where the router serves the app.
	URL string `json:"url,omitempty"`
	// The URL of each entry in spec.hosts.
	// +listType=atomic
	URLs []HostURL `json:"urls,omitempty"`
	// The app's Service.
	ServiceName string `json:"serviceName,omitempty"`
	// The app's Deployment.
	DeploymentName string `json:"deploymentName,omitempty"`
	// The number of app pods.
	// +optional
	Replicas int32 `json:"replicas"`
	// The number of app pods that are ready.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`
	// Selects the app's pods, for the scale subresource.
	Selector string `json:"selector,omitempty"`
	// The last image that became fully ready.
	Image string `json:"image,omitempty"`
	// The generation that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Ready; Reconciling while Provisioning; Stalled when Failed or Expired.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// The state of each workload.
	// +listType=atomic
	Workloads []WorkloadStatus `json:"workloads,omitempty"`
	// The state of each check.
	// +listType=atomic
	Checks []CheckStatus `json:"checks,omitempty"`
	// The paths that the router sends to components.
	// +listType=atomic
	Routes []RouteStatus `json:"routes,omitempty"`
	// Where the router sends the requests for each entry in urls.
	// +listType=atomic
	HostRoutes []HostRoute `json:"hostRoutes,omitempty"`
	// Identifies the last image and setup whose Job succeeded.
	CompletedSetup string `json:"completedSetup,omitempty"`
	// The last version of each Deployment that became fully ready, and of each job that succeeded.
	// +listType=atomic
	ReadyRevisions []ReadyRevision `json:"readyRevisions,omitempty"`
	// The wanted versions that have been rolled back, because they failed after the previous version had stopped for them.
	// +listType=atomic
	FailedVersions []FailedVersion `json:"failedVersions,omitempty"`

	// The data that the preview began with.
	Restore *RestoreStatus `json:"restore,omitempty"`
	// The snapshots for which the preview has stopped, until each has recorded its result.
	// +listType=atomic
	Saves []SaveStatus `json:"saves,omitempty"`

	// True while a workload has been stopped for a rollout, and some version of it is about to serve. The router holds requests meanwhile.
	Interrupted bool `json:"interrupted,omitempty"`

	// For a pull request's preview, the commit of each revision that is wanted, runs or was last ready.
	Commits map[string]string `json:"commits,omitempty"`

	// What each revision that is wanted, runs or was last ready is made from.
	// +listType=atomic
	Revisions []RevisionRecord `json:"revisions,omitempty"`

	// Has no effect on pods, and is not set on a new app. Where it is set, the app's children have a label that repeats it.
	TemplateVersion int32 `json:"templateVersion,omitempty"`
	// When this generation last became Ready, for an app that may sleep.
	ReadySince *metav1.Time `json:"readySince,omitempty"`
	// When the last start or job ended, well or badly. Idle time counts from here at the earliest.
	IdleSince *metav1.Time `json:"idleSince,omitempty"`
	// Present while the app is asleep, whatever its phase.
	Sleep *SleepStatus `json:"sleep,omitempty"`
	// Since when the app's pods have been stopped for sleep.
	AsleepSince *metav1.Time `json:"asleepSince,omitempty"`
	// How long the app slept before asleepSince, in all.
	SleptSeconds int64 `json:"sleptSeconds,omitempty"`
	// For each workload that has been asked to run again, the last such request.
	Reruns map[string]string `json:"reruns,omitempty"`
	// Since when an image has been missing.
	WaitingForImageSince *metav1.Time `json:"waitingForImageSince,omitempty"`
	// What the operator last wrote to each child, so that it can tell an edit from an admission webhook.
	// +listType=atomic
	Children []ChildStatus `json:"children,omitempty"`
}

// WorkloadStatus is the state of one workload.
type WorkloadStatus struct {
	// The workload's name.
	Name string `json:"name"`
	// One of the Ready condition's reasons.
	Reason string `json:"reason"`
	// The cause and the way out, where something is wrong.
	Message string `json:"message,omitempty"`
	// The message without the workload's name in front.
	Detail string `json:"detail,omitempty"`
	// How a job failed, without the advice that needs kubectl.
	JobFailure string `json:"jobFailure,omitempty"`
	// True if the failed job's container started, and so has a log.
	JobHasLog bool `json:"jobHasLog,omitempty"`

	// True if it has exited with code 0, and is not to run again.
	Completed bool `json:"completed,omitempty"`
	// True for a job with when: Empty that has not run, since the preview began with data.
	PassedOver bool `json:"passedOver,omitempty"`
	// True if it runs, and its health check fails.
	Unhealthy bool `json:"unhealthy,omitempty"`
	// True if it does not roll out, because a workload before it has failed.
	Held bool `json:"held,omitempty"`

	// For a pull request's preview, the commit of the version that serves, or of the job's last success.
	Commit string `json:"commit,omitempty"`
}

// ReadyRevision is the last version of a workload that became fully ready.
type ReadyRevision struct {
	// The workload's name.
	Name string `json:"name"`
	// The revision annotation of its pods.
	Revision string `json:"revision"`
	// True if another version has been written since, so that a return to this one is a rollout too.
	Displaced bool `json:"displaced,omitempty"`
	// True if the workload has stopped for another, which has become ready on its volume.
	Replaced bool `json:"replaced,omitempty"`

	// Where a dependency keeps its data.
	Data *DataStatus `json:"data,omitempty"`

	// Present if this version has exited with code 0, and is not to run again.
	Completion *Completion `json:"completion,omitempty"`

	// True for a dependency. That decides how the workload sleeps and stops once the spec has dropped it.
	Dependency bool `json:"dependency,omitempty"`
	// The ConfigMaps of its inline files, which are kept until another version is ready.
	// +listType=atomic
	InlineFiles []string `json:"inlineFiles,omitempty"`
}

// Completion records that a workload with onSuccess: Complete has run to its end.
type Completion struct {
	// Identifies the last rerun and the losses of data that came before. The workload runs again for a new one.
	Run string `json:"run,omitempty"`

	// The pod that exited.
	Pod string `json:"pod"`
}

// DataStatus follows a dependency's data, so that the jobs after it run again when that is lost.
type DataStatus struct {
	// The UIDs of the dependency's claims. If it has none, its pod's UID and number of restarts.
	// +listType=atomic
	Stores []string `json:"stores"`

	// Identifies the last loss.
	Loss string `json:"loss,omitempty"`

	// When the last loss was noticed.
	LostAt *metav1.Time `json:"lostAt,omitempty"`
}

// FailedVersion is a version of a workload that has been rolled back.
type FailedVersion struct {
	// The workload's name.
	Name string `json:"name"`

	// Identifies the attempt. A change to the spec, or a rerun, starts a new one.
	Attempt string `json:"attempt"`

	// When it failed.
	Time metav1.Time `json:"time"`

	// One of the Ready condition's reasons.
	Reason string `json:"reason"`

	// The cause.
	Message string `json:"message"`

	// The message without the workload's name in front.
	Detail string `json:"detail,omitempty"`
}

// SleepStatus keeps what an app's pods showed before they were stopped for sleep.
type SleepStatus struct {
	// A hash of the pod templates that have been tried. When they change, the app wakes to try the new ones.
	Tried string `json:"tried,omitempty"`
	// True while some workloads are awake to try new pod templates.
	Trying bool `json:"trying,omitempty"`
	// True if no request can wake the app, because what it would run is refused.
	Refused bool `json:"refused,omitempty"`
	// What was wrong when it fell asleep.
	// +listType=atomic
	Problems []WorkloadStatus `json:"problems,omitempty"`
}

// RouteStatus is a path that a component serves.
type RouteStatus struct {
	// The path, without a trailing slash.
	Path string `json:"path"`
	// The component's Service.
	ServiceName string `json:"serviceName"`
}

// HostURL is where the router serves one of spec.hosts.
type HostURL struct {
	// The host's name.
	Name string `json:"name"`
	// Its URL.
	URL string `json:"url"`
}

// HostRoute is what serves one of spec.hosts.
type HostRoute struct {
	// The host's name.
	Name string `json:"name"`
	// The workload's Service.
	ServiceName string `json:"serviceName"`
	// The name of that Service's port.
	PortName string `json:"portName"`
}

// ChildStatus records the last write to a child.
type ChildStatus struct {
	// The child's kind.
	Kind string `json:"kind"`
	// The child's name.
	Name string `json:"name"`
	// A hash of what was sent.
	Rendered string `json:"rendered,omitempty"`
	// A hash of what the API server answered.
	Observed string `json:"observed,omitempty"`
	// For a Deployment, a hash of that answer without the fields that restart no pod.
	Template string `json:"template,omitempty"`
	// A Service's address, asked for again if the Service has to be recreated.
	ClusterIP string `json:"clusterIP,omitempty"`
	// True once a volume, or a generated secret, has been deleted.
	Lost bool `json:"lost,omitempty"`
}

// ReadyCondition returns the Ready condition, which is empty until the operator has seen the app.
func (s *AppStatus) ReadyCondition() metav1.Condition {
	if ready := meta.FindStatusCondition(s.Conditions, ConditionReady); ready != nil {
		return *ready
	}
	return metav1.Condition{}
}

// LastReady returns a workload's entry in ReadyRevisions, which is empty if it has never been ready.
// Setup's revision is in CompletedSetup, and is listed in ReadyRevisions only while it is displaced.
func (s *AppStatus) LastReady(workload string) ReadyRevision {
	for _, ready := range s.ReadyRevisions {
		if ready.Name == workload {
			return ready
		}
	}
	if workload == WorkloadSetup {
		return ReadyRevision{Name: workload, Revision: s.CompletedSetup}
	}
	return ReadyRevision{}
}

// FailedVersion returns a workload's entry in FailedVersions.
func (s *AppStatus) FailedVersion(workload string) (failure FailedVersion, found bool) {
	for _, failure := range s.FailedVersions {
		if failure.Name == workload {
			return failure, true
		}
	}
	return FailedVersion{}, false
}
