package console

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/webpage"
)

// Visitor is whoever looks at a page.
type Visitor struct {
	// Who is empty where there is no sign-in.
	Who       string
	Namespace string
	// Operator is true for a visitor who may read logs and act. WhyNot tells any other visitor how to get that right.
	Operator bool
	WhyNot   string
}

func (c *Console) forAll(serve func(*visit)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		v := &visit{Request: request, w: w}
		switch err := c.identify(v); {
		case err == nil:
			v.Namespace = c.settings.Namespace
			serve(v)
		case errors.Is(err, auth.ErrSignedOut) && webpage.Navigation(request) && request.Host == c.settings.BaseURL.Host:
			http.Redirect(w, request, c.gate.SignInURL(request, request.URL.RequestURI()), http.StatusFound) //nolint:gosec // It leads to the base host.
		case errors.Is(err, auth.ErrSignedOut) && webpage.Submission(request) && request.Host == c.settings.BaseURL.Host:
			render(v, http.StatusUnauthorized, "message.html", message{
				frame: frame{Title: webpage.TitleSessionEnded}, Text: webpage.TextSessionEnded, Back: c.gate.SignInURL(request, webpage.PageOfForm(request)), Button: "Sign in",
			})
		case errors.Is(err, auth.ErrSignedOut):
			v.tell(http.StatusUnauthorized, "Sign-in needed", "Open "+c.settings.BaseURL.String()+" in a browser.")
		case errors.Is(err, auth.ErrDenied):
			v.tell(http.StatusForbidden, "Not allowed", "Your account may not see these previews.")
		case errors.Is(err, auth.ErrNoSignIn):
			v.tell(http.StatusForbidden, "Private", "No sign-in is set up, so this is served only through a port-forward. Run kubectl preview open.")
		default:
			v.tell(http.StatusServiceUnavailable, "Sign-in is unavailable", "If this lasts, an administrator should check PREVIEW_AUTH.")
		}
	})
}

func (c *Console) forOperators(serve func(*visit)) http.Handler {
	return c.forAll(func(v *visit) {
		if !v.Operator {
			v.tell(http.StatusForbidden, "Not allowed", v.WhyNot)
			return
		}
		serve(v)
	})
}

// identify trusts no header of the request: any pod can call the console directly.
func (c *Console) identify(v *visit) error {
	if c.settings.Auth.Proxy != nil {
		who, err := c.gate.Identify(v.w, v.Request)
		if err != nil {
			return err
		}
		v.Who, v.Operator = cmp.Or(who.Email, who.User), c.settings.Operators.Include(who.Email, who.Groups)
		v.WhyNot = "Logs and actions are for operators. An administrator can add " + cmp.Or(who.Email, "your group") + " to PREVIEW_OPERATORS."
		return nil
	}
	// With DNS rebinding, another site's page could reach a port-forward too. Its requests would have that site's name as their host.
	host := (&url.URL{Host: v.Host}).Hostname()
	v.Operator = auth.PortForwarded(v.Request) && (host == "localhost" || host == "127.0.0.1" || host == "::1")
	v.WhyNot = "No sign-in is set up, so logs and actions need a port-forward to the console. Run kubectl preview open."
	if v.Operator || c.settings.Auth.Open || c.fromRouter(v) {
		return nil
	}
	return auth.ErrNoSignIn
}

// fromRouter reports whether the request comes from a router's pod. A router passes on only the requests that it has admitted.
func (c *Console) fromRouter(v *visit) bool {
	var routers corev1.PodList
	peer, err := netip.ParseAddrPort(v.RemoteAddr)
	return err == nil && c.cache.List(v.Context(), &routers, client.UnsafeDisableDeepCopy) == nil &&
		slices.ContainsFunc(routers.Items, func(pod corev1.Pod) bool {
			return pod.Status.Phase == corev1.PodRunning && slices.Contains(pod.Status.PodIPs, corev1.PodIP{IP: peer.Addr().Unmap().String()})
		})
}
