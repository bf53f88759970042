package router

import (
	"net/http"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/webpage"
)

// visit is one request on its way to a pod.
type visit struct {
	site    *site
	request *http.Request
	w       http.ResponseWriter
	// signedIn is true once the gate has let the visitor pass.
	signedIn bool
	// share is the token that has let the visitor in instead, if any.
	share string
	// passive marks a health check, which neither wakes nor waits.
	passive bool
	// delayed is true if sign-in took so long that the client may have left.
	delayed bool
	// upload is nil for a request with no body.
	upload *upload
	// charged is what the visit has taken beyond its header's weight, and hasWindow whether that covers an answer over HTTP/2.
	charged   int64
	hasWindow bool
	// pod is the address that the request was last sent to, and status that of the answer, once it has begun.
	pod    string
	status int
	// renewed holds the cookies of a session that sign-in has renewed.
	renewed []string
}

// patient reports whether the visitor would rather wait than see a page that says to. A browser that sends a token is CI's.
func (v *visit) patient() bool {
	return !webpage.Navigation(v.request) || v.request.Header.Get(auth.TokenHeader) != ""
}

type visitKey struct{}

func visitOf(request *http.Request) *visit {
	v, _ := request.Context().Value(visitKey{}).(*visit)
	return v
}
