package console

import (
	"cmp"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

// summary is what both the list and an app's own page say of it.
type summary struct {
	app                        v1alpha1.App
	Name, Path, URL            string
	Phase                      v1alpha1.Phase
	Source, Branch, Author     string
	Request, RequestURL, Topic string
	// Wanted is the request's head commit, and Running is the commit that the URL serves.
	// After expiry, Running is the last commit that every workload ran.
	Wanted, Running string
	Commits         status.Commits
	// Fault says why the head commit was not even tried. The phase is then Failed, although an older commit may run.
	Fault string
	// OfBranch is true for a preview that follows a branch, and IsBaseline if its source's other previews start with its data.
	OfBranch, IsBaseline bool
	BranchURL            string
	// Unstarted is true for a request that has a fault and no preview.
	Unstarted bool
	deadline  time.Time
}

func summarize(app v1alpha1.App, around surroundings) summary {
	annotations := app.GetAnnotations()
	s := summary{
		app: app, Name: app.GetName(), Path: pathOf(app.AppKind(), app.GetName()), URL: app.AppStatus().URL,
		Phase:  cmp.Or(app.AppStatus().Phase, v1alpha1.PhaseProvisioning),
		Source: app.GetLabels()[v1alpha1.LabelSource], Branch: annotations[v1alpha1.AnnotationBranch], Author: cmp.Or(annotations[v1alpha1.AnnotationAuthor], annotations[v1alpha1.AnnotationCreator]),
		Request: app.GetLabels()[v1alpha1.LabelPullRequest], RequestURL: annotations[v1alpha1.AnnotationPullRequestURL], Topic: annotations[v1alpha1.AnnotationTitle],
	}
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		s.Wanted, s.Running, s.deadline = annotations[v1alpha1.AnnotationCommit], status.RunningCommit(preview), lifecycle.KnownDeadline(preview)
		if s.Commits = status.CommitsOf(preview); len(s.Commits) > 0 {
			s.Running = s.Commits.Served()
		}
		if request := around.requests[s.Name]; request.Message != "" {
			if s.Wanted, s.Fault = request.Commit, request.Message; !s.Expired() {
				s.Phase = v1alpha1.PhaseFailed
			}
		}
		baseline := around.baseline(app)
		s.OfBranch, s.BranchURL, s.IsBaseline = status.BranchOf(app) != "", annotations[v1alpha1.AnnotationBranchURL], baseline != nil && baseline.Preview == s.Name
	}
	return s
}

// unstarted has a summary for each request or branch that a fault keeps from getting a preview.
func unstarted(around surroundings) (rows []summary) {
	for _, source := range around.sources {
		for name, request := range status.Requests(source) {
			if request.Preview != "" || request.Skipped != v1alpha1.SkipInvalidFile && request.Skipped != v1alpha1.SkipRefused {
				continue
			}
			row := summary{
				app: &v1alpha1.PreviewApp{}, Name: name, Path: pathOf(v1alpha1.KindPreviewApp, name), Phase: v1alpha1.PhaseFailed, Source: source.Name,
				Branch: request.Branch, OfBranch: request.Branch != "", Wanted: request.Commit, Fault: request.Message, Unstarted: true,
			}
			if !row.OfBranch {
				row.Request = strconv.FormatInt(request.Number, 10)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// Behind reports whether a reviewer who opens the URL would not see the request's head commit.
func (s summary) Behind() bool { return s.Wanted != s.Running && !s.Expired() }

// Partial reports whether the app runs the head commit, but another workload does not.
func (s summary) Partial() bool { return !s.Behind() && s.Commits.Mixed() }

// Groups names the workloads that run each commit.
func (s summary) Groups() []status.CommitGroup { return s.Commits.Shown(s.app).Groups() }

// Expired reports whether only the record of the preview is left.
func (s summary) Expired() bool { return s.Phase == v1alpha1.PhaseExpired }

// Tone is the class that colours the phase.
func (s summary) Tone() string { return webpage.Tone(s.Phase) }

// Left is the time until the deadline, in words.
func (s summary) Left() string { return webpage.TimeLeft(s.deadline, s.Phase) }

// Deadline is empty for a WebApp.
func (s summary) Deadline() string { return instant(s.deadline) }

// EndsAt is the deadline for a form.
func (s summary) EndsAt() string { return s.deadline.Format(time.RFC3339) }

// Trouble is the Ready condition, where that says more than the phase.
func (s summary) Trouble() *metav1.Condition {
	if ready := s.app.AppStatus().ReadyCondition(); ready.Status == metav1.ConditionFalse && !s.Expired() {
		return &ready
	}
	return nil
}

func instant(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.UTC().Format("Mon 2 Jan 2006, 15:04 UTC")
}
