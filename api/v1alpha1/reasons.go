package v1alpha1

// Phase sums up the state of an app in one word.
type Phase string

// The phases of a PreviewApp or WebApp.
const (
	PhaseProvisioning Phase = "Provisioning"
	PhaseReady        Phase = "Ready"
	PhaseSleeping     Phase = "Sleeping"
	PhaseFailed       Phase = "Failed"
	PhaseExpired      Phase = "Expired"
)

// Condition types. Reconciling and Stalled are present only while true, as kstatus expects.
const (
	ConditionReady       = "Ready"
	ConditionReconciling = "Reconciling"
	ConditionStalled     = "Stalled"
	// ConditionReporting says whether a source can write comments and commit statuses.
	ConditionReporting = "Reporting"
	// ConditionFollowsCommits is False when no image in a source's template names the commit.
	ConditionFollowsCommits = "FollowsCommits"
)

// Reasons of an app's Ready condition.
const (
	ReasonAvailable = "Available"
	ReasonSleeping  = "Sleeping"

	ReasonRollingOut        = "RollingOut"
	ReasonWaitingForImage   = "WaitingForImage"
	ReasonUnschedulable     = "Unschedulable"
	ReasonNotListening      = "NotListening"
	ReasonSettingUp         = "SettingUp"
	ReasonWaitingForStorage = "WaitingForStorage"
	ReasonNodeLost          = "NodeLost"

	ReasonCrashLooping    = "CrashLooping"
	ReasonOutOfMemory     = "OutOfMemory"
	ReasonRunsAsRoot      = "RunsAsRoot"
	ReasonConfigMissing   = "ConfigMissing"
	ReasonQuotaExceeded   = "QuotaExceeded"
	ReasonPodRejected     = "PodRejected"
	ReasonInvalidImage    = "InvalidImage"
	ReasonInvalidSpec     = "InvalidSpec"
	ReasonSetupFailed     = "SetupFailed"
	ReasonNotAllowed      = "NotAllowed"
	ReasonNameConflict    = "NameConflict"
	ReasonSpecTooLarge    = "SpecTooLarge"
	ReasonDataLost        = "DataLost"
	ReasonReconcileFailed = "ReconcileFailed"

	ReasonCleaningUp = "CleaningUp"
	ReasonExpired    = "Expired"
)

// Reasons of a source's conditions, beside NotAllowed and ReconcileFailed.
const (
	ReasonPolled           = "Polled"
	ReasonInvalidSource    = "InvalidSource"
	ReasonInvalidTemplate  = "InvalidTemplate"
	ReasonInvalidSecret    = "InvalidSecret"
	ReasonUnauthorized     = "Unauthorized"
	ReasonForbidden        = "Forbidden"
	ReasonNotFound         = "NotFound"
	ReasonRateLimited      = "RateLimited"
	ReasonForgeUnavailable = "ForgeUnavailable"
	ReasonReported         = "Reported"
	ReasonNoCommitInImages = "NoCommitInImages"
)

// SkipReason says why an open pull request has no preview.
type SkipReason string

// Why an open pull request has no preview.
const (
	SkipFork       SkipReason = "Fork"
	SkipDraft      SkipReason = "Draft"
	SkipLabel      SkipReason = "Label"
	SkipAuthor     SkipReason = "Author"
	SkipBaseBranch SkipReason = "BaseBranch"
	SkipStale      SkipReason = "Stale"
	SkipLimit      SkipReason = "Limit"
	// SkipPaths means that the request changes no file that the filter counts.
	SkipPaths SkipReason = "Paths"
	// SkipInvalidFile means that the files of spec.from have a fault at the head commit, and no earlier version runs.
	SkipInvalidFile SkipReason = "InvalidFile"
	// SkipRefused means that the cluster did not accept the preview; the Ready condition says why.
	SkipRefused SkipReason = "Refused"
)
