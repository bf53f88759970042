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
	// The failures of one app may take linesEach lines of the log at once, and then one for each lineIntervalEach.
	linesEach, lineIntervalEach = 5, 10 * time.Second
	// Those of all apps together may take linesInAll, and then one for each lineIntervalInAll.
	linesInAll, lineIntervalInAll = 50, time.Second
	// causeLength bounds a cause, which may quote what a pod has sent.
	causeLength = 200
)

var errAnswerBroke = errors.New("the answer broke off")

// failureLog writes a line for a failed request of one app, or of sign-in or the console, at a bounded rate.
type failureLog struct {
	mutex sync.Mutex
	lines *rate.Limiter
	// unlogged counts the failures since the last line.
	unlogged int
}

func (l *failureLog) write(inAll *rate.Limiter, message string, cause error, about ...slog.Attr) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.lines == nil {
		l.lines = rate.NewLimiter(rate.Every(lineIntervalEach), linesEach)
	}
	if !l.lines.Allow() || !inAll.Allow() {
		l.unlogged++
		return
	}
	slog.Warn(message, slog.GroupAttrs("", about...), "cause", fmt.Sprintf("%.*s", causeLength, cause), "unlogged", l.unlogged)
	l.unlogged = 0
}

// logFailure leaves out the request's path and query, either of which may hold a secret.
func (r *Router) logFailure(v *visit, status int, cause error) {
	v.site.failures.write(r.logLines, "A request to an app failed", cause,
		slog.String("app", v.site.name), slog.String("host", v.site.host), slog.String("pod", v.pod), slog.Int("status", status))
}

func (r *Router) logSignInFailure(cause error) {
	r.signInFailures.write(r.logLines, "A request to oauth2-proxy failed", cause)
}
