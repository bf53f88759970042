package router

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// One app's failures may take a burst of lines in the log, and then one line in each interval.
	appLogBurst, appLogInterval = 5, 10 * time.Second
	// These are the same limits for all apps together.
	totalLogBurst, totalLogInterval = 50, time.Second
	// maxCauseLength bounds a cause, which may quote what a pod has sent.
	maxCauseLength = 200
)

var errAnswerBrokeOff = errors.New("the answer broke off")

// failureLog logs the failed requests to one app, to oauth2-proxy or to the console, at a bounded rate.
type failureLog struct {
	mutex sync.Mutex
	rate  *rate.Limiter
	// unlogged counts the failures since the last line.
	unlogged int
}

func (l *failureLog) write(totalRate *rate.Limiter, message string, cause error, about ...slog.Attr) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.rate == nil {
		l.rate = rate.NewLimiter(rate.Every(appLogInterval), appLogBurst)
	}
	if !l.rate.Allow() || !totalRate.Allow() {
		l.unlogged++
		return
	}
	slog.Warn(message, slog.GroupAttrs("", about...), "cause", fmt.Sprintf("%.*s", maxCauseLength, cause), "unlogged", l.unlogged)
	l.unlogged = 0
}

// logFailure leaves out the request's path and query, either of which may hold a secret.
func (v *visit) logFailure(status int, cause error) {
	v.site.failures.write(v.router.logRate, "A request to an app failed", cause,
		slog.String("app", v.site.name), slog.String("host", v.site.host), slog.String("pod", v.pod), slog.Int("status", status))
}

func (r *Router) logSignInFailure(cause error) {
	r.signInFailures.write(r.logRate, "A request to oauth2-proxy failed", cause)
}
