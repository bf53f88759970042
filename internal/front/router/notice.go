package router

import (
	"errors"
	"fmt"
	"net"
	"net/http"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/internal/front/webpage"
)

// notice is the router's own answer: a page for a person, and a line of text for a program.
type notice struct {
	status int
	// outcome is the label under which the request is counted.
	outcome string
	// redirectTo, if set, makes the answer a redirect with no page.
	redirectTo string
	// Tone picks the colour: busy, bad or quiet.
	Tone        string
	Title, Text string
	// State, if set, makes the page poll until the app's state differs from it, and then reload.
	State string
	// Next is a button, if there is somewhere to go from here.
	Next *link
	// Details are shown only to a visitor who has signed in.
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

// jobAdvice suits every reader, since the router does not know who is an operator.
func jobAdvice(v1alpha1.WorkloadStatus) string {
	return "Tell the preview's author. A new image or a change to the job tries again."
}

// noticeFor decides which page explains why a request to an app got no answer.
func noticeFor(s *site, err error, consolePage string, limits Limits) notice {
	n := notice{status: http.StatusServiceUnavailable, outcome: outcomeNotReady, Tone: "busy", State: s.state(), Details: new(detailsOf(s))}
	if s.phase != v1alpha1.PhaseReady && s.phase != v1alpha1.PhaseSleeping && s.phase != v1alpha1.PhaseExpired {
		n.Details.Reason, n.Details.Message = s.reason, s.message
	}
	wakeFailure, cannotWake := errors.AsType[cannotWakeError](err)
	port, notListening := errors.AsType[notListeningError](err)
	switch {
	case errors.Is(err, errNoPod):
		n.describePhase(s, consolePage)
	case errors.Is(err, errAppGone):
		return unknownPreview(s.host)
	case errors.Is(err, errShareEnded):
		return shareEnded()
	case errors.Is(err, proxy.ErrNoMemory):
		return overloaded(proxy.LimitOfMemory)
	case errors.Is(err, proxy.ErrNoMemoryForAnswer):
		n = overloaded(proxy.LimitOfMemory)
		n.Text = "The preview took the request, but the router has no memory left for the header of its answer."
	case cannotWake:
		n.Tone, n.Title, n.State = "bad", "Cannot wake", stateCannotWake
		n.Text = "This preview is asleep, and the router cannot write the ConfigMap " + v1alpha1.ActivityConfigMap + " to wake it. Tell an administrator."
		n.Details.Reason, n.Details.Message = "ActivityUnwritable", wakeFailure.Error()
	case errors.Is(err, errTooManyHeld):
		n.outcome, n.State = outcomeOverloaded, ""
		n.Title, n.Text = "Too many are waiting", "The preview is not ready, and no more requests can be held. Try again shortly."
	case notListening:
		n.outcome, n.Tone, n.State, n.Title = outcomeTimedOut, "bad", "", "Not listening"
		n.Text = "The preview runs, but accepts no connection on port " + string(port) + ", so the request was not sent. If this lasts, its author should check that port."
	case errors.Is(err, errUnreachable):
		n.outcome, n.Tone, n.State, n.Title = outcomeTimedOut, "bad", "", "Unreachable"
		n.Text = "The preview's pod cannot be reached, so the request was not sent. Try again shortly. If this lasts, an administrator should look at its node and the network."
	case errors.Is(err, proxy.ErrWentSilent):
		n.status, n.outcome, n.Tone, n.State = http.StatusBadGateway, outcomeBadGateway, "bad", ""
		n.Title, n.Text = "No answer", "The preview's node stopped answering. The request may have arrived, so it was not sent again."
	case errors.Is(err, errHeldTooLong):
		n.outcome = outcomeTimedOut
		n.Title, n.Text = "Not ready in time", "The preview did not accept the request, which was not sent. Try again shortly."
	case isTimeout(err):
		n.status, n.outcome, n.Tone, n.State = http.StatusGatewayTimeout, outcomeTimedOut, "bad", ""
		n.Title, n.Text = "No answer in time", "The preview took the request, but did not begin to answer within "+limits.Proxy.FirstByte.String()+"."
	case errors.Is(err, proxy.ErrHeaderTooLarge):
		n.status, n.outcome, n.Tone, n.State = http.StatusBadGateway, outcomeBadGateway, "bad", ""
		n.Title, n.Text = "Header too large", fmt.Sprintf("The preview answered with a header of more than %d KiB.", proxy.MaxHeaderBytes>>10)
	default:
		n.status, n.outcome, n.Tone, n.State = http.StatusBadGateway, outcomeBadGateway, "bad", ""
		n.Title, n.Text = "No answer", "The preview took the request, but did not answer in HTTP. The request was not sent again."
	}
	return n
}

// describePhase says why an app has no ready pod.
func (n *notice) describePhase(s *site, consolePage string) {
	switch {
	case s.phase == v1alpha1.PhaseExpired:
		n.status, n.Tone, n.State, n.Title = http.StatusGone, "quiet", "", "Expired"
		n.Text, n.Next = "This preview has reached its deadline. It can be started afresh.", &link{"Restart it", consolePage}
		if s.request == "" {
			n.Details.Command = "kubectl preview restart " + s.name
		}
	case s.phase == v1alpha1.PhaseFailed && s.oldVersionComing:
		n.Title, n.Text = "Waking up", "The latest version of this preview has failed. The one before it will open here in a moment."
		n.Next = &link{"See it in the console", consolePage}
	case s.phase == v1alpha1.PhaseFailed:
		n.Tone, n.Title, n.Text = "bad", "Failed", "This preview cannot start. It will open here once the cause is mended."
		n.Next = &link{"See it in the console", consolePage}
	case s.reason == v1alpha1.ReasonNodeLost:
		n.Title, n.Text = "Waiting for its node", "The machine that runs this preview has stopped answering. It will open here when it is back."
	case s.reason == v1alpha1.ReasonSnapshotting:
		n.Title, n.Text = "Taking a snapshot", "This preview has stopped while its data is copied. It will open here when it is back."
	case s.reason == v1alpha1.ReasonRestoring:
		n.Title, n.Text = "Copying its data", "This preview starts with the data of a snapshot. It will open here when it is ready."
	case s.waking || s.phase == v1alpha1.PhaseSleeping:
		n.Title, n.Text = "Waking up", "This preview was asleep. It will open here in a moment."
		n.Details.Reason, n.Details.Message = "", ""
	default:
		n.Title, n.Text = "Starting", "This preview is on its way. It will open here when it is ready."
	}
}

func isTimeout(err error) bool {
	failure, ok := errors.AsType[net.Error](err)
	return ok && failure.Timeout()
}

// refusalFor decides what a visitor gets whom the gate has not let pass. signInURL starts a sign-in that ends at a path.
func refusalFor(request *http.Request, err error, signInURL func(request *http.Request, path string) string) notice {
	switch signedOut := errors.Is(err, auth.ErrSignedOut); {
	case signedOut && hasShareToken(request):
		n := shareEnded()
		n.Next = &link{"Sign in instead", signInURL(request, withoutShareToken(request.URL).RequestURI())}
		return n
	case errors.Is(err, auth.ErrNoSignIn) && hasShareToken(request):
		return shareEnded()
	case signedOut && webpage.Navigation(request):
		return notice{status: http.StatusFound, outcome: outcomeRefused, redirectTo: signInURL(request, request.URL.RequestURI())}
	case signedOut && webpage.Submission(request):
		// A redirect would lose the form in silence, and a page's form-action policy may forbid it.
		return notice{
			status: http.StatusUnauthorized, outcome: outcomeRefused, Tone: "quiet", Title: webpage.TitleSessionEnded, Text: webpage.TextSessionEnded,
			Next: &link{"Sign in", signInURL(request, webpage.PageOfForm(request))},
		}
	default:
		return signInFailure(err)
	}
}

func afterSignOut(signInURL string) notice {
	return notice{
		status: http.StatusOK, outcome: outcomeRefused, Tone: "quiet", Title: "You have signed out", Next: &link{"Sign in", signInURL},
		Text: "This browser no longer opens the console or a Private preview. It may still be signed in to your identity provider.",
	}
}

func signInFailure(err error) notice {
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

func unknownPreview(host string) notice {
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

func consoleUnavailable(request *http.Request) notice {
	n := notice{
		status: http.StatusServiceUnavailable, outcome: outcomeNotReady, Tone: "bad", Title: "The console is away", Details: &details{},
		Text: "The previews are served as usual. If this lasts, an administrator should look at the Deployment " + v1alpha1.ConsoleName + ".",
	}
	if request.Method == http.MethodPost {
		n.Text = "Your action may have been taken all the same, so look at its page before you try again. " + n.Text
	}
	return n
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

func foreignHost(base string) notice {
	return notice{
		status: http.StatusNotFound, outcome: outcomeUnknown, Tone: "quiet", Title: "Unknown host",
		Text: "This router serves the hosts below " + base + ". If it should serve this one, set PREVIEW_BASE_URL.",
	}
}

// notOwnURL is the same whether or not the host is an app's.
func notOwnURL() notice {
	return notice{
		status: http.StatusForbidden, outcome: outcomeRefused, Tone: "quiet", Title: "Not your preview",
		Text: "This way in is only for the pods of a preview that has callsOwnURL, and leads only to that preview.",
	}
}
