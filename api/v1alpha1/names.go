package v1alpha1

// Labels that an administrator sets to "true".
const (
	// LabelUsable lets workloads name a Secret or ServiceAccount.
	LabelUsable = "platform.neuralops.ca/usable"
	// LabelForge lets sources, and no workload, name a Secret.
	LabelForge = "platform.neuralops.ca/forge"
)

// Labels on children and their pods.
const (
	// LabelManagedBy has the value ManagedBy.
	LabelManagedBy = "app.kubernetes.io/managed-by"
	// LabelPreview is the PreviewApp's name, shortened to fit a label. It is for people; no selector has it.
	LabelPreview = "platform.neuralops.ca/preview"
	// LabelPreviewUID is the PreviewApp's UID.
	LabelPreviewUID = "platform.neuralops.ca/preview-uid"
	// LabelWebApp is the WebApp's name.
	LabelWebApp = "platform.neuralops.ca/webapp"
	// LabelWorkload is WorkloadApp, WorkloadImageCheck, the name of a component or dependency, or that of a job or check with JobSuffix or CheckSuffix.
	LabelWorkload = "platform.neuralops.ca/workload"
	// LabelSetup identifies the image and the fields of the setup or job that a Job runs.
	LabelSetup = "platform.neuralops.ca/setup"
	// LabelVolumes marks the pods that mount a lasting entry of spec.volumes, with VolumesShared or VolumesExclusive.
	LabelVolumes = "platform.neuralops.ca/volumes"
	// LabelVolumePrefix, with a volume's name, marks the pods that must be on that volume's node.
	LabelVolumePrefix = "volume.platform.neuralops.ca/"
	// LabelTemplateVersion repeats status.templateVersion, where that is above 1.
	LabelTemplateVersion = "platform.neuralops.ca/template-version"
	// LabelSealed marks a Secret into which the manager has opened a workload's sealed values.
	LabelSealed = "platform.neuralops.ca/sealed"
	// LabelExcludeFromBackup keeps Velero from restoring a child without its owner.
	LabelExcludeFromBackup = "velero.io/exclude-from-backup"
)

// Annotations on pods.
const (
	// AnnotationRevision tells the pods of the wanted template from older ones.
	AnnotationRevision = "platform.neuralops.ca/revision"
	// AnnotationConfig changes with the ConfigMaps and Secrets that the pod names.
	AnnotationConfig = "platform.neuralops.ca/config"
	// AnnotationLimitRange lists the requests that are left to the namespace's LimitRange.
	AnnotationLimitRange = "platform.neuralops.ca/limit-range"
)

// Annotations that the plugin and the console put on a preview. A source leaves them alone.
const (
	// AnnotationFromCompose marks a preview that kubectl preview up made from a Compose file.
	AnnotationFromCompose = "platform.neuralops.ca/from-compose"
	// AnnotationProject identifies the Compose project from which kubectl preview up made the preview.
	AnnotationProject = "platform.neuralops.ca/project"
	// AnnotationCreator is the user who created the preview with kubectl preview up.
	AnnotationCreator = "platform.neuralops.ca/creator"
	// AnnotationAwakeUntil is a time, in RFC 3339, until which the preview counts as in use.
	AnnotationAwakeUntil = "platform.neuralops.ca/awake-until"
	// AnnotationPinnedImages lists the images of a pod that got their digests when they arrived in the registry.
	// AnnotationPinnedAt is the last time that one did, in RFC 3339.
	AnnotationPinnedImages = "platform.neuralops.ca/pinned-images"
	AnnotationPinnedAt     = "platform.neuralops.ca/pinned-at"
	// AnnotationShares has a line for each share: the hash of its token, a space, and its end in RFC 3339.
	AnnotationShares = "platform.neuralops.ca/shares"
	// AnnotationRerunPrefix, followed by a job's or check's name, may hold any value. That runs again whenever that value changes.
	AnnotationRerunPrefix = "rerun.platform.neuralops.ca/"
)

// Labels and annotations on the previews of a PreviewSource.
const (
	// LabelSource is the source's name.
	LabelSource = "platform.neuralops.ca/source"
	// LabelPullRequest is the request's number.
	LabelPullRequest = "platform.neuralops.ca/pull-request"
	// AnnotationPullRequestURL is the request's page on the forge.
	AnnotationPullRequestURL = "platform.neuralops.ca/pull-request-url"
	// AnnotationTitle is the request's title.
	AnnotationTitle = "platform.neuralops.ca/title"
	// AnnotationBranch is the request's branch.
	AnnotationBranch = "platform.neuralops.ca/branch"
	// AnnotationAuthor is the request's author.
	AnnotationAuthor = "platform.neuralops.ca/author"
	// AnnotationCommit is the commit that the spec asks for.
	AnnotationCommit = "platform.neuralops.ca/commit"
	// AnnotationRunningCommit is never written. Where a stored preview has it, it stands in for an empty status.runningCommit.
	AnnotationRunningCommit = "platform.neuralops.ca/running-commit"
	// AnnotationTemplate identifies the filled-in template that the source last wrote, or the spec.from and commit that it read.
	AnnotationTemplate = "platform.neuralops.ca/template"
	// AnnotationNotes says, one to a line, what the conversion of the request's Compose files changed or left out.
	AnnotationNotes = "platform.neuralops.ca/notes"
)

const (
	// ManagedBy is the value of LabelManagedBy.
	ManagedBy = "preview-operator"
	// WorkloadApp names the workload that runs spec.image, and its container.
	WorkloadApp = "app"
	// JobSuffix ends the workload label of each job. A component's name may hold no dot, so the two cannot collide.
	JobSuffix = ".job"
	// CheckSuffix ends the workload label of each check.
	CheckSuffix = ".check"
	// WorkloadSetup labels the setup Job.
	WorkloadSetup = "setup.job"
	// WorkloadImageCheck labels the Job that waits for the new images of a sleeping app.
	WorkloadImageCheck = "image-check.job"
	// PortName names a workload's own port, in its container and in its Service.
	PortName = "main"
	// AppProtocolH2CName is what Kubernetes calls AppProtocolH2C in a Service.
	AppProtocolH2CName = "kubernetes.io/h2c"
	// VolumesExclusive is the value of LabelVolumes for a dependency that writes to a volume.
	VolumesExclusive = "exclusive"
	// VolumesShared is the value of LabelVolumes for any other workload that mounts a volume.
	VolumesShared = "shared"
	// ManagerName names the manager's Deployment and its Lease.
	ManagerName = "preview-operator"
	// RouterName names the router's Deployment and Service.
	RouterName = "preview-router"
	// ConsoleName names the console's Deployment and Service.
	ConsoleName = "preview-console"
	// SealingKeyName names the Secret that holds the key for sealed values, and the ConfigMap that holds its public half.
	SealingKeyName = "preview-sealing-key"
	// SealingPublicKey is the key in that ConfigMap's data.
	SealingPublicKey = "publicKey"
	// ActivityConfigMap maps an app's UID to the time, in RFC 3339, until which it counts as in use.
	ActivityConfigMap = "preview-activity"
)
