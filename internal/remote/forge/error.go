package forge

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Kind sorts failures by what would help.
type Kind int

// The kinds of failure.
const (
	Unavailable Kind = iota
	Unauthorized
	Forbidden
	NotFound
	RateLimited
)

// Error is a failed request. It never quotes a reply's body, which could echo the token. Nor does it hold
// anything that differs from one try to the next, since each new message would be a write of the source's status.
type Error struct {
	Kind   Kind
	Detail string
	// Code is the HTTP status, if there was one.
	Code int
	// RetryAt is the time before which the forge wants no further request. It is zero if the forge named none.
	RetryAt time.Time
	// Advice is the way out, where the Kind alone would suggest a wrong one.
	Advice string

	cause error
}

func (e *Error) Error() string { return e.Detail }

func (e *Error) Unwrap() error { return e.cause }

// Refused reports whether the same request would fail again until someone changes something.
func (e *Error) Refused() bool {
	return e.Kind != RateLimited && (e.Kind != Unavailable || e.Code/100 == 4)
}

func tooLarge(detail string) *Error {
	return &Error{Kind: Unavailable, Detail: detail, cause: change.ErrTooLarge}
}

// ErrTooManyChanges is a list of changed files that the forge has cut short.
var ErrTooManyChanges = tooLarge("the request changes more than the forge lists")

// ErrIncomplete is a list of changed files that the forge may not have finished.
var ErrIncomplete = &Error{Kind: Unavailable, Detail: "it does not list all of the request's changes yet"}

// ErrMoved is a write to a repository's old address.
var ErrMoved = &Error{Kind: NotFound, Detail: "it says that the repository has moved", Advice: "Set spec.repository to its new address; the previews stay."}

// ErrMalformed is a successful reply that does not hold what was asked for.
var ErrMalformed = &Error{Kind: Unavailable, Detail: "the reply is not what this kind of forge sends"}

// Explain finds the *Error in a Forge's failure. It never returns nil: any other error is a client library's complaint about the reply, and gives ErrMalformed.
func Explain(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return errorOfConnection(err)
	}
	return ErrMalformed
}

func errorOfConnection(err error) *Error {
	detail := "the connection failed"
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		detail = "its certificate is not trusted or not valid for that host"
		if len(certificate.UnverifiedCertificates) > 0 {
			detail += fmt.Sprintf(" (issuer %q)", certificate.UnverifiedCertificates[0].Issuer.CommonName)
		}
	} else if _, ok := errors.AsType[*net.DNSError](err); ok {
		detail = "its host name does not resolve"
	} else if errors.Is(err, syscall.ECONNREFUSED) {
		detail = "the connection was refused"
	} else if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		detail = "it did not answer in time"
	}
	return &Error{Kind: Unavailable, Detail: detail}
}

var (
	permissionList = regexp.MustCompile(`^([a-z_]{1,40}=(read|write|admin)[,; ]*){1,8}$`)
	limitWords     = regexp.MustCompile(`(?i)rate limit`)
)

// errorOfReply explains a reply of 400 or above.
func errorOfReply(response *http.Response, body []byte, now time.Time) *Error {
	code, header := response.StatusCode, response.Header
	e := &Error{Code: code, Detail: fmt.Sprintf("it answered %d %s", code, http.StatusText(code)), RetryAt: retryAfter(header, now)}
	remaining, limited := headerNumber(header, "X-RateLimit-Remaining", "RateLimit-Remaining")
	usedUp := limited && remaining == 0
	switch {
	case code == http.StatusTooManyRequests, code == http.StatusForbidden && (usedUp || !e.RetryAt.IsZero() || limitWords.Match(body)):
		e.Kind = RateLimited
		if reset, known := headerNumber(header, "X-RateLimit-Reset", "RateLimit-Reset"); e.RetryAt.IsZero() && usedUp && known {
			e.RetryAt = time.Unix(reset, 0)
		}
		if !e.RetryAt.After(now) {
			e.RetryAt = now.Add(time.Minute)
		}
	case code == http.StatusUnauthorized:
		e.Kind = Unauthorized
	case code == http.StatusForbidden:
		e.Kind = Forbidden
		if needed := header.Get("X-Accepted-GitHub-Permissions"); permissionList.MatchString(needed) {
			e.Detail += " and asks for " + needed
		}
	case code == http.StatusNotFound:
		e.Kind = NotFound
	}
	// No forge's rate limit lasts longer than an hour, so a later time is a mistake that would stop a source for good.
	if latest := now.Add(time.Hour + time.Minute); e.RetryAt.After(latest) {
		e.RetryAt = latest
	}
	return e
}

func retryAfter(header http.Header, now time.Time) time.Time {
	if seconds, given := headerNumber(header, "Retry-After"); given {
		return now.Add(time.Duration(min(seconds, 86400)) * time.Second)
	}
	at, _ := http.ParseTime(header.Get("Retry-After"))
	return at
}

// headerNumber reads the first of the headers that holds one.
func headerNumber(header http.Header, names ...string) (int64, bool) {
	for _, name := range names {
		if value, err := strconv.ParseInt(header.Get(name), 10, 64); err == nil {
			return value, true
		}
	}
	return 0, false
}
