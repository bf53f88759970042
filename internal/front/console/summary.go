package console

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/usage"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// summary is what both the list and an app's own page say of it.
type summary struct {
	app                        v1alpha1.App
	Name, Path, URL            string
	Phase                      v1alpha1.Phase
	Source, Branch, Author     string
	Request, RequestURL, Topic string
	// Wanted is the request's head commit, and Running the one that the URL serves. For a record, that is the last one that every workload ran.
	Wanted, Running string
	Commits         status.Commits
	// Fault says why the head commit was not even tried.
	Fault    string
	deadline time.Time
}

func summarize(app v1alpha1.App, around surroundings) summary {
	notes := app.GetAnnotations()
	s := summary{
		app: app, Name: app.GetName(), Path: pathOf(app.AppKind(), app.GetName()), URL: app.AppStatus().URL,
		Phase:  cmp.Or(app.AppStatus().Phase, v1alpha1.PhaseProvisioning),
		Source: app.GetLabels()[v1alpha1.LabelSource], Branch: notes[v1alpha1.AnnotationBranch], Author: cmp.Or(notes[v1alpha1.AnnotationAuthor], notes[v1alpha1.AnnotationCreator]),
		Request: app.GetLabels()[v1alpha1.LabelPullRequest], RequestURL: notes[v1alpha1.AnnotationPullRequestURL], Topic: notes[v1alpha1.AnnotationTitle],
	}
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		s.Wanted, s.Running, s.deadline = notes[v1alpha1.AnnotationCommit], status.RunningCommit(preview), lifecycle.KnownDeadline(preview)
		if s.Commits = status.CommitsOf(preview); len(s.Commits) > 0 {
			s.Running = s.Commits.Served()
		}
		if request := around.requests[s.Name]; request.Message != "" {
			s.Wanted, s.Fault = request.Commit, request.Message
		}
	}
	return s
}

// Behind reports whether a reviewer who opens the URL would not see the request's head commit.
func (s summary) Behind() bool { return s.Wanted != s.Running && !s.Expired() }

// Partial reports whether the app runs the head commit, but another workload does not.
func (s summary) Partial() bool { return !s.Behind() && s.Commits.Mixed() }

// Expired is true for a record.
func (s summary) Expired() bool { return s.Phase == v1alpha1.PhaseExpired }

// Tone is the class that colours the phase.
func (s summary) Tone() string { return webpage.Tone(s.Phase) }

// Left is the time until the deadline, in words.
func (s summary) Left() string { return webpage.TimeLeft(s.deadline, s.Phase) }

// Deadline is empty for a WebApp.
func (s summary) Deadline() string { return instant(s.deadline) }

// Trouble is the Ready condition, where that says more than the phase.
func (s summary) Trouble() *metav1.Condition {
	if ready := s.app.AppStatus().ReadyCondition(); ready.Status == metav1.ConditionFalse && !s.Expired() {
		ready.Message = forReviewers(ready.Message)
		return &ready
	}
	return nil
}

// readLog is a failed job's advice for those who have kubectl.
var readLog = regexp.MustCompile(`Read why with: kubectl logs \S+`)

// forReviewers gives a failed job the ways out that the console has.
func forReviewers(message string) string {
	return strings.Replace(readLog.ReplaceAllString(message, "Its log says why."), "deleting the Job", "“Run again”", 1)
}

func instant(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.UTC().Format("Mon 2 Jan 2006, 15:04 UTC")
}

// spending is the time and the estimates of one app, or the sums over several.
type spending struct {
	Source       string
	Count        int
	awake, slept time.Duration
	cost, saved  float64
}

func (s *spending) add(used usage.Usage, prices *settings.Prices) {
	s.Count, s.awake, s.slept = s.Count+1, s.awake+used.Awake, s.slept+used.Slept
	if prices != nil {
		s.cost, s.saved = s.cost+used.Cost(*prices), s.saved+used.Saved(*prices)
	}
}

// Awake is in words.
func (s spending) Awake() string { return duration.HumanDuration(s.awake) }

// Slept is in words.
func (s spending) Slept() string { return duration.HumanDuration(s.slept) }

// Cost is in the prices' currency.
func (s spending) Cost() string { return money(s.cost) }

// Saved is what sleep has saved.
func (s spending) Saved() string { return money(s.saved) }

func money(sum float64) string {
	if sum > 0 && sum < .005 {
		return "under 0.01"
	}
	return strconv.FormatFloat(sum, 'f', 2, 64)
}

// amount has at most three decimals, and no trailing zero.
func amount(number float64) string {
	return strconv.FormatFloat(math.Round(number*1000)/1000, 'f', -1, 64)
}
