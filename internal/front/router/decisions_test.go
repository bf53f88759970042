package router

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

var _ = Describe("The decision", func() {
	const long = time.Hour
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	// request takes pairs of a header's name and its value.
	request := func(method, target string, headers ...string) *http.Request {
		r := httptest.NewRequestWithContext(context.Background(), method, target, nil)
		for ; len(headers) > 0; headers = headers[2:] {
			r.Header.Add(headers[0], headers[1])
		}
		return r
	}
	var (
		ready     = &site{phase: v1alpha1.PhaseReady}
		extraHost = &site{phase: v1alpha1.PhaseReady, label: "mail"}
		starting  = &site{phase: v1alpha1.PhaseProvisioning, reason: "RollingOut"}
		sleeping  = &site{phase: v1alpha1.PhaseSleeping, asleep: true}
		waking    = &site{phase: v1alpha1.PhaseProvisioning, waking: true, reason: "RollingOut"}
		failed    = &site{phase: v1alpha1.PhaseFailed, reason: "CrashLooping"}
		fallback  = &site{phase: v1alpha1.PhaseFailed, oldVersionComing: true}
		expired   = &site{phase: v1alpha1.PhaseExpired, name: "shop"}
	)

	DescribeTable("where a host leads that is no app's", func(host, path string, want destination) {
		Expect(destinationOf(hostname(host), path, "preview.test")).To(Equal(want))
	},
		Entry(nil, "Preview.test.:8443", "/", toBaseHost), Entry(nil, "shop.preview.test", "/", toUnknownPreview), Entry(nil, "mypreview.test", "/", toForeignHost),
		Entry(nil, "192.0.2.1:8080", "/healthz", toHealthCheck), Entry(nil, "preview.test", "/healthz", toHealthCheck), Entry(nil, "shop.preview.test", "/healthz", toUnknownPreview),
	)

	Describe("who may pass", func() {
		shares := auth.SharesOf(&metav1.ObjectMeta{UID: "shop"}, now)
		live, ended := shares.Add(now.Add(time.Second)), shares.Add(now)
		private := &site{uid: "shop", access: v1alpha1.AccessPrivate, publicPaths: []v1alpha1.PublicPath{"/hooks/"}, shares: shares}
		public := &site{uid: "shop", access: v1alpha1.AccessPublic}

		DescribeTable("at first", func(s *site, r *http.Request, sharing bool, want admission) {
			Expect(admissionOf(s, r, sharing, now)).To(Equal(want))
		},
			Entry("anyone, to a Public app", public, request("GET", "/admin"), true, admission{ground: byPublicAccess}),
			Entry("nobody without sign-in, to a Private app", private, request("GET", "/"), true, admission{ground: bySignIn}),
			Entry("nor to an app with no access set", &site{}, request("GET", "/"), true, admission{ground: bySignIn}),
			Entry("anyone at a public path, which is cleaned", private, request("POST", "/x/../hooks//a"), true, admission{ground: byPublicPath, path: "/hooks/a"}),
			Entry("nobody beside it", private, request("GET", "/hooksmith"), true, admission{ground: bySignIn}),
			Entry("nobody at a path that may lead out of it", private, request("GET", "/hooks/%2e%2e/admin"), true, admission{ground: bySignIn}),
			Entry("a guest with a token in the header", private, request("GET", "/", auth.TokenHeader, live), true, admission{ground: byShare, token: live}),
			Entry("a guest with one live cookie among others", private, request("GET", "/", "Cookie", "preview_share="+ended+"; preview_share="+live), true, admission{ground: byShare, token: live}),
			Entry("no guest whose share has ended", private, request("GET", "/", auth.TokenHeader, ended), true, admission{ground: bySignIn}),
			Entry("no guest while sharing is off", private, request("GET", "/", auth.TokenHeader, live), false, admission{ground: bySignIn}),
		)

		DescribeTable("after the app has changed", func(g ground, path string, latest *site, want bool) {
			Expect(staysAdmitted(g, &url.URL{Path: path}, public, latest)).To(Equal(want))
		},
			Entry("nobody, if it is gone", bySignIn, "/", nil, false),
			Entry("nobody, if another app has its host", bySignIn, "/", &site{uid: "other", access: v1alpha1.AccessPublic}, false),
			Entry("one who has signed in", bySignIn, "/", private, true),
			Entry("a guest", byShare, "/", private, true),
			Entry("a stranger, if it is still Public", byPublicAccess, "/", public, true),
			Entry("no stranger, if it has turned Private", byPublicAccess, "/", private, false),
			Entry("a stranger at a path that is still public", byPublicAccess, "/hooks/a", private, true),
			Entry("no stranger at a path that was public", byPublicPath, "/old", private, false),
		)
	})

	DescribeTable("who has sent a request", func(r *http.Request, want sender) { Expect(senderOf(r)).To(Equal(want)) },
		Entry("curl", request("GET", "/"), fromProgram),
		Entry("a person", request("GET", "/", "Sec-Fetch-Mode", "navigate"), fromBrowser),
		Entry("a form, which a page could not send again", request("POST", "/", "Sec-Fetch-Mode", "navigate"), fromProgram),
		Entry("a browser in CI", request("GET", "/", "Sec-Fetch-Mode", "navigate", auth.TokenHeader, "token"), fromProgram),
		Entry("the kubelet", request("GET", "/", "User-Agent", "kube-probe/1.34"), fromHealthCheck),
	)

	DescribeTable("to hold a request", func(u undelivered, want time.Duration) {
		Expect(decideHold(u, DefaultLimits)).To(Equal(want))
	},
		Entry("a program's, for a wake", undelivered{site: sleeping, podlessFor: long}, 50*time.Second),
		Entry("a program's, for what is left of the wait", undelivered{site: starting, podlessFor: long, heldFor: 20 * time.Second}, 30*time.Second),
		Entry("a program's, for the version before a failed one", undelivered{site: fallback, podlessFor: long}, 50*time.Second),
		Entry("a browser's, in a rollout", undelivered{site: starting, sender: fromBrowser, podlessFor: 9 * time.Second}, retryInterval),
		Entry("anyone's, just after a failed app has lost its pod", undelivered{site: failed, podlessFor: time.Second}, retryInterval),
		Entry("a browser's, for a ready pod that refuses", undelivered{site: ready, sender: fromBrowser, refusedPort: "80", refusedFor: 40 * time.Second}, retryInterval),
		Entry("a browser's, briefly, for an unprobed port", undelivered{site: extraHost, sender: fromBrowser, refusedPort: "80", refusedFor: 4 * time.Second}, retryInterval),
		Entry("a program's, for longer there", undelivered{site: extraHost, refusedPort: "80", refusedFor: 40 * time.Second}, retryInterval),
	)

	DescribeTable("to answer with a notice", func(u undelivered, want error) {
		Expect(decideHold(u, DefaultLimits)).Error().To(MatchError(want))
	},
		Entry("a browser, while the app starts", undelivered{site: starting, sender: fromBrowser, podlessFor: 10 * time.Second}, errNoPod),
		Entry("a browser, although the app has only just gone to sleep", undelivered{site: sleeping, sender: fromBrowser}, errNoPod),
		Entry("a browser, while it wakes", undelivered{site: waking, sender: fromBrowser}, errNoPod),
		Entry("a health check, even in a rollout", undelivered{site: starting, sender: fromHealthCheck}, errNoPod),
		Entry("anyone, once a failed app has had no pod for 2 s", undelivered{site: failed, podlessFor: 2 * time.Second}, errNoPod),
		Entry("anyone, at once, if the app has expired", undelivered{site: expired}, errNoPod),
		Entry("anyone, if the wake cannot be reported", undelivered{site: sleeping, wakeFailure: io.EOF}, io.EOF),
		Entry("a program, after the whole wait", undelivered{site: starting, heldFor: 50 * time.Second}, errHeldTooLong),
		Entry("a program, after the whole wait for a port", undelivered{site: ready, heldFor: 50 * time.Second, refusedPort: "80"}, notListeningError("80")),
		Entry("a browser, after 5 s at an unprobed port", undelivered{site: extraHost, sender: fromBrowser, refusedPort: "80", refusedFor: 5 * time.Second}, notListeningError("80")),
	)

	// summary has the status, the outcome, and all that a page shows or does.
	summary := func(n notice) string {
		text := fmt.Sprint(n.status, " ", n.outcome, " ", n.Title, n.redirectTo, ": ", n.Text)
		if n.Details != nil {
			text += " [" + n.Details.Reason + n.Details.Command + "]"
		}
		if n.Next != nil {
			text += " → " + n.Next.URL
		}
		if n.State != "" {
			text += " (polls)"
		}
		return text
	}

	DescribeTable("which page explains a request that got no answer", func(s *site, err error, want string) {
		Expect(summary(noticeFor(s, err, "console", DefaultLimits))).To(MatchRegexp("^" + want + "$"))
	},
		Entry(nil, starting, errNoPod, `503 not_ready Starting: .* \[RollingOut\] \(polls\)`),
		Entry(nil, sleeping, errNoPod, `503 not_ready Waking up: .* \[\] \(polls\)`),
		Entry(nil, waking, errNoPod, `503 not_ready Waking up: .* \[\] \(polls\)`),
		Entry(nil, &site{phase: v1alpha1.PhaseProvisioning, reason: v1alpha1.ReasonSnapshotting}, errNoPod, `503 not_ready Taking a snapshot: .* \(polls\)`),
		Entry(nil, &site{phase: v1alpha1.PhaseProvisioning, reason: v1alpha1.ReasonRestoring}, errNoPod, `503 not_ready Copying its data: .* \(polls\)`),
		Entry(nil, failed, errNoPod, `503 not_ready Failed: .* \[CrashLooping\] → console \(polls\)`),
		Entry(nil, fallback, errNoPod, `503 not_ready Waking up: .*The one before it.* → console \(polls\)`),
		Entry(nil, expired, errNoPod, `410 not_ready Expired: .* \[kubectl preview restart shop\] → console`),
		Entry(nil, &site{phase: v1alpha1.PhaseExpired, request: "12"}, errNoPod, `410 not_ready Expired: .* \[\] → console`),
		Entry(nil, sleeping, cannotWakeError{io.EOF}, `503 not_ready Cannot wake: .* \[ActivityUnwritable\] \(polls\)`),
		Entry(nil, starting, errHeldTooLong, `503 timed_out Not ready in time: .* \(polls\)`),
		Entry(nil, starting, errTooManyHeld, `503 overloaded Too many are waiting: .*\]`),
		Entry(nil, ready, notListeningError("8025"), `503 timed_out Not listening: .*port 8025.*\]`),
		Entry(nil, ready, errAppGone, `404 unknown No preview here: .*\]`),
		Entry(nil, ready, errShareEnded, `401 refused This link has ended: .*\.`),
		Entry(nil, ready, proxy.ErrNoMemory, `503 overloaded Too busy: .*memory.*was not sent.*\.`),
		Entry(nil, ready, proxy.ErrNoMemoryForAnswer, `503 overloaded Too busy: .*took the request.*\.`),
		Entry(nil, ready, os.ErrDeadlineExceeded, `504 timed_out No answer in time: .*within 5m0s.*\]`),
		Entry(nil, ready, proxy.ErrHeaderTooLarge, `502 bad_gateway Header too large: .*64 KiB.*\]`),
		Entry(nil, ready, io.EOF, `502 bad_gateway No answer: .*not sent again.*\]`),
	)

	DescribeTable("which page a visitor gets who may not pass", func(r *http.Request, err error, want string) {
		signInURL := func(_ *http.Request, path string) string { return "sign-in" + path }
		Expect(summary(refusalFor(r, err, signInURL))).To(MatchRegexp("^" + want + "$"))
	},
		Entry("a person", request("GET", "/a", "Sec-Fetch-Mode", "navigate"), auth.ErrSignedOut, `302 refused sign-in/a: `),
		Entry("a program", request("GET", "/a"), auth.ErrSignedOut, `401 refused Sign-in needed: .*`),
		Entry("a former guest", request("GET", "/a?preview-share=pvs_1", "Sec-Fetch-Mode", "navigate"), auth.ErrSignedOut, `401 refused This link has ended: .* → sign-in/a`),
		Entry("a former guest, with no sign-in to offer", request("GET", "/", "Cookie", "preview_share=pvs_1"), auth.ErrNoSignIn, `401 refused This link has ended: .*\.`),
		Entry("an account that is not allowed", request("GET", "/", "Sec-Fetch-Mode", "navigate"), auth.ErrDenied, `403 refused Not allowed: .*`),
		Entry("anyone, with no sign-in", request("GET", "/"), auth.ErrNoSignIn, `403 refused Private: .*`),
		Entry("anyone, if oauth2-proxy is down", request("GET", "/"), errors.Join(auth.ErrUnreachable, io.EOF), `503 sign_in_error Sign-in is unavailable: .*`),
	)

	DescribeTable("to renew a lease", func(s site, left, want time.Duration) {
		until, renew := nextLease(&s, now.Add(left), now, time.Second)
		if Expect(renew).To(Equal(want != 0)); renew {
			Expect(until).To(Equal(now.Add(want)))
		}
	},
		Entry("for a tenth of the idle time, once it has run out", site{idleTime: 10 * time.Minute}, time.Duration(0), time.Minute),
		Entry("for at least the interval", site{idleTime: time.Second}, -long, time.Second),
		Entry("for at most five minutes", site{idleTime: 10 * long}, -long, 5*time.Minute),
		Entry("not while it lasts", site{idleTime: 10 * time.Minute}, time.Second, time.Duration(0)),
		Entry("not just after a wake was asked for", site{idleTime: 10 * time.Minute, asleep: true}, 59*time.Second, time.Duration(0)),
		Entry("to repeat a wake after two intervals", site{idleTime: 10 * time.Minute, asleep: true}, 58*time.Second, time.Minute),
		Entry("never for an app that does not sleep", site{}, -long, time.Duration(0)),
		Entry("never for an expired app", site{idleTime: long, phase: v1alpha1.PhaseExpired}, -long, time.Duration(0)),
	)
})
