package router

import (
	"errors"
	"net/http"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// notice is the router's own answer: a page for a person, and a line of text for a program.
type notice struct {
	status  int
	outcome string
	// Tone picks the colour: busy, bad or quiet.
	Tone        string
	Title, Text string
	// State, if set, makes the page wait for a change from it, and then load again.
	State string
	// Details are for those who are signed in.
	Details *details
}

type details struct {
	Name, Reason, Message, Command string
	Request, RequestURL, Title     string
	Left, Base                     string
}

func detailsOf(s *site) details {
	return details{Name: s.name, Request: s.request, RequestURL: s.requestURL, Title: s.title, Left: timeLeft(s)}
}

func unknown(host string) notice {
	return notice{
		status: http.StatusNotFound, outcome: outcomeUnknown, Tone: "quiet", Title: "No preview here",
		Text: "Nothing is served at " + host + ". The preview may have been deleted, or the name may be misspelt.", Details: &details{},
	}
}

func noSuchPage() notice {
	return notice{
		status: http.StatusNotFound, outcome: outcomeUnknown, Tone: "quiet", Title: "No such page",
		Text: "Each preview has a host of its own, below this one.", Details: &details{},
	}
}

func misdirected(base string) notice {
	return notice{
		status: http.StatusNotFound, outcome: outcomeUnknown, Tone: "quiet", Title: "Unknown host",
		Text: "This router serves the hosts below " + base + ". If it should serve this one, set PREVIEW_BASE_URL.",
	}
}

func refusal(err error) notice {
	n := notice{status: http.StatusForbidden, outcome: outcomeRefused, Tone: "quiet"}
	switch {
	case errors.Is(err, errSignedOut):
		n.status, n.Title = http.StatusUnauthorized, "Sign-in needed"
		n.Text = "Open this address in a browser, or send a token in the header " + tokenHeader + "."
	case errors.Is(err, errDenied):
		n.Title, n.Text = "Not allowed", "Your account may not see these previews."
	case errors.Is(err, errNoSignIn):
		n.Title = "Private"
		n.Text = "No sign-in is set up, so this is served only through a port-forward. An administrator can set PREVIEW_AUTH."
	default:
		n.status, n.outcome, n.Tone, n.Title = http.StatusServiceUnavailable, outcomeSignInError, "bad", "Sign-in is unavailable"
		n.Text = "The sign-in service does not answer as oauth2-proxy would. If this lasts, an administrator should check PREVIEW_AUTH."
	}
	return n
}

// obstacle explains why a request did not reach the app.
func obstacle(s *site, err error) notice {
	n := notice{status: http.StatusServiceUnavailable, outcome: outcomeNotReady, Tone: "busy", State: s.state(), Details: new(detailsOf(s))}
	if s.phase != v1alpha1.PhaseReady && s.phase != v1alpha1.PhaseSleeping && s.phase != v1alpha1.PhaseExpired {
		n.Details.Reason, n.Details.Message = s.reason, s.message
	}
	cause, cannotWake := errors.AsType[cannotWakeError](err)
	port, refused := errors.AsType[notListeningError](err)
	switch {
	case errors.Is(err, errGone):
		return unknown(s.host)
	case cannotWake:
		n.Tone, n.Title, n.State = "bad", "Cannot wake", stateCannotWake
		n.Text = "This preview is asleep, and the router cannot write the ConfigMap " + v1alpha1.ActivityConfigMap + " to wake it. Tell an administrator."
		n.Details.Reason, n.Details.Message = "ActivityUnwritable", cause.Error()
	case errors.Is(err, errTooMany):
		n.outcome, n.State = outcomeOverloaded, ""
		n.Title, n.Text = "Too many are waiting", "The preview is not ready, and no more requests can be held. Try again shortly."
	case refused:
		n.outcome, n.Tone, n.State, n.Title = outcomeTimedOut, "bad", "", "Not listening"
		n.Text = "The preview runs, but accepts no connection on port " + string(port) + ", so the request was not sent. If this lasts, its author should check that port."
	case errors.Is(err, errTooLong):
		n.outcome, n.State = outcomeTimedOut, ""
		n.Title, n.Text = "Not ready in time", "The preview did not accept the request, which was not sent. Try again shortly."
	case !errors.Is(err, errNoPod):
		n.status, n.outcome, n.Tone, n.State = http.StatusBadGateway, outcomeBadGateway, "bad", ""
		n.Title, n.Text = "No answer", "The preview took the request, but did not answer in HTTP. The request was not sent again."
	case s.phase == v1alpha1.PhaseExpired:
		n.status, n.Tone, n.State, n.Title = http.StatusGone, "quiet", "", "Expired"
		if n.Text = "This preview has reached its deadline. Push a commit to start it again."; s.request == "" {
			n.Text, n.Details.Command = "This preview has reached its deadline. It can be started afresh.", "kubectl preview restart "+s.name
		}
	case s.phase == v1alpha1.PhaseFailed && s.oldVersionComing:
		n.Title, n.Text = "Waking up", "The latest version of this preview has failed. The one before it will open here in a moment."
	case s.phase == v1alpha1.PhaseFailed:
		n.Tone, n.Title, n.Text = "bad", "Failed", "This preview cannot start. It will open here once the cause is mended."
	case s.waking || s.phase == v1alpha1.PhaseSleeping:
		n.Title, n.Text = "Waking up", "This preview was asleep. It will open here in a moment."
		n.Details.Reason, n.Details.Message = "", ""
	default:
		n.Title, n.Text = "Starting", "This preview is on its way. It will open here when it is ready."
	}
	return n
}
