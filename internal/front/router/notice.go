package router

import (
	"errors"
	"fmt"
	"net"
	"net/http"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/internal/http1"
	"neuralops.ca/preview-operator/internal/front/webpage"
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
	// Next is where to go from here, if anywhere.
	Next *link
	// Details are for those who are signed in.
	Details *details
}

type link struct{ Label, URL string }

type details struct {
	Name, Reason, Message, Command string
	Request, RequestURL, Title     string
	Left, Base                     string
}

func detailsOf(s *site) details {
	return details{Name: s.name, Request: s.request, RequestURL: s.requestURL, Title: s.title, Left: webpage.TimeLeft(s.expires, s.phase)}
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

func consoleAway() notice {
	return notice{
		status: http.StatusServiceUnavailable, outcome: outcomeNotReady, Tone: "bad", Title: "The console is away", Details: &details{},
		Text: "The previews are served as usual. If this lasts, an administrator should look at the Deployment " + v1alpha1.ConsoleName + ".",
	}
}

func overloaded(limit string) notice {
	return notice{
		status: http.StatusServiceUnavailable, outcome: outcomeOverloaded, Tone: "bad", Title: "Too busy",
		Text: "The router is at its limit of " + limit + ", so the request was not sent. Try again shortly.",
	}
}

func shareEnded() notice {
	return notice{
		status: http.StatusUnauthorized, outcome: outcomeRefused, Tone: "quiet", Title: "This link has ended",
		Text: "It has expired, has been revoked, or is not for this preview. Ask whoever shared it for a new one.",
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
	cookie, misnamed := errors.AsType[auth.CookieNameError](err)
	switch {
	case misnamed:
		n.status, n.outcome, n.Tone, n.Title = http.StatusServiceUnavailable, outcomeSignInError, "bad", "Sign-in is set up wrongly"
		n.Text = cookie.Error() + "."
	case errors.Is(err, auth.ErrSignedOut):
		n.status, n.Title = http.StatusUnauthorized, "Sign-in needed"
		n.Text = "Open this address in a browser, or send a token in the header " + auth.TokenHeader + "."
	case errors.Is(err, auth.ErrDenied):
		n.Title, n.Text = "Not allowed", "Your account may not see these previews."
	case errors.Is(err, auth.ErrNoSignIn):
		n.Title = "Private"
		n.Text = "No sign-in is set up, so this is served only through a port-forward. An administrator can set PREVIEW_AUTH."
	default:
		n.status, n.outcome, n.Tone, n.Title = http.StatusServiceUnavailable, outcomeSignInError, "bad", "Sign-in is unavailable"
		n.Text = "The sign-in service does not answer as oauth2-proxy would. If this lasts, an administrator should check PREVIEW_AUTH."
	}
	return n
}

// obstacle explains why a request did not reach the app.
func (r *Router) obstacle(s *site, err error) notice {
	n := notice{status: http.StatusServiceUnavailable, outcome: outcomeNotReady, Tone: "busy", State: s.state(), Details: new(detailsOf(s))}
	if s.phase != v1alpha1.PhaseReady && s.phase != v1alpha1.PhaseSleeping && s.phase != v1alpha1.PhaseExpired {
		n.Details.Reason, n.Details.Message = s.reason, s.message
	}
	cause, cannotWake := errors.AsType[cannotWakeError](err)
	port, refused := errors.AsType[notListeningError](err)
	switch {
	case errors.Is(err, errGone):
		return unknown(s.host)
	case errors.Is(err, errShareEnded):
		return shareEnded()
	case errors.Is(err, errNoRoom):
		return overloaded(limitOfMemory)
	case errors.Is(err, errNoRoomForAnswer):
		n = overloaded(limitOfMemory)
		n.Text = "The preview took the request, but the router has no memory left for the header of its answer."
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
		n.outcome = outcomeTimedOut
		n.Title, n.Text = "Not ready in time", "The preview did not accept the request, which was not sent. Try again shortly."
	case timedOut(err):
		n.status, n.outcome, n.Tone, n.State = http.StatusGatewayTimeout, outcomeTimedOut, "bad", ""
		n.Title, n.Text = "No answer in time", "The preview took the request, but did not begin to answer within "+r.limits.FirstByte.String()+"."
	case errors.Is(err, http1.ErrHeaderTooLarge):
		n.status, n.outcome, n.Tone, n.State = http.StatusBadGateway, outcomeBadGateway, "bad", ""
		n.Title, n.Text = "Header too large", fmt.Sprintf("The preview answered with a header of more than %d KiB.", headerBytes>>10)
	case !errors.Is(err, errNoPod):
		n.status, n.outcome, n.Tone, n.State = http.StatusBadGateway, outcomeBadGateway, "bad", ""
		n.Title, n.Text = "No answer", "The preview took the request, but did not answer in HTTP. The request was not sent again."
	case s.phase == v1alpha1.PhaseExpired:
		n.status, n.Tone, n.State, n.Title = http.StatusGone, "quiet", "", "Expired"
		n.Text, n.Next = "This preview has reached its deadline. It can be started afresh.", &link{"Restart it", r.pageOf(s)}
		if s.request == "" {
			n.Details.Command = "kubectl preview restart " + s.name
		}
	case s.phase == v1alpha1.PhaseFailed && s.oldVersionComing:
		n.Title, n.Text = "Waking up", "The latest version of this preview has failed. The one before it will open here in a moment."
	case s.phase == v1alpha1.PhaseFailed:
		n.Tone, n.Title, n.Text = "bad", "Failed", "This preview cannot start. It will open here once the cause is mended."
		n.Next = &link{"See why, with the logs", r.pageOf(s)}
	case s.waking || s.phase == v1alpha1.PhaseSleeping:
		n.Title, n.Text = "Waking up", "This preview was asleep. It will open here in a moment."
		n.Details.Reason, n.Details.Message = "", ""
	default:
		n.Title, n.Text = "Starting", "This preview is on its way. It will open here when it is ready."
	}
	return n
}

func timedOut(err error) bool {
	failure, is := errors.AsType[net.Error](err)
	return is && failure.Timeout()
}
