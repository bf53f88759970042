package doctor

import (
	"context"
	"crypto/tls"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/internal/process/settings"
)

const certificateAdvice = "Put the wildcard certificate in a TLS Secret of this namespace, and name that in PREVIEW_TLS_SECRET. See Calling its own URL in docs/urls.md."

func (e *exam) checkOwnURLs(ctx context.Context) ([]Finding, error) {
	switch {
	case e.settings == nil:
		return nil, nil
	case e.settings.BaseURL.Scheme != "https" || e.settings.TLSSecret == "":
		return judgeOwnURLs(*e.settings, nil, e.Now()), nil
	}
	secret := &corev1.Secret{}
	if err := e.get(ctx, e.settings.TLSSecret, secret); apierrors.IsNotFound(err) {
		secret = nil
	} else if err != nil {
		return nil, err
	}
	return judgeOwnURLs(*e.settings, secret, e.Now()), nil
}

// judgeOwnURLs is given the Secret that PREVIEW_TLS_SECRET names, or nil if there is none.
func judgeOwnURLs(s settings.Settings, secret *corev1.Secret, now time.Time) []Finding {
	const canCall = "A preview's servers can call its own URLs."
	switch {
	case !s.ServesOwnURLs():
		return found(Warning, certificateAdvice, "The router has no certificate, so a preview's servers cannot call its own https URLs from inside the cluster.")
	case s.BaseURL.Scheme == "https" && secret == nil:
		return found(Failed, certificateAdvice, "PREVIEW_TLS_SECRET names the Secret %s, which does not exist.", s.TLSSecret)
	case s.BaseURL.Scheme == "https":
		pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
		switch {
		case err != nil:
			return found(Failed, certificateAdvice, "The Secret %s has no certificate and key in tls.crt and tls.key: %v", s.TLSSecret, err)
		case pair.Leaf.VerifyHostname(probeHost+"."+s.BaseURL.Hostname()) != nil:
			return found(Failed, certificateAdvice, "The certificate in the Secret %s does not cover *.%s.", s.TLSSecret, s.BaseURL.Hostname())
		case now.After(pair.Leaf.NotAfter):
			return found(Failed, "Renew it. The router needs no restart.", "The certificate in the Secret %s expired on %s.", s.TLSSecret, pair.Leaf.NotAfter.Format(time.DateOnly))
		}
	}
	if isLocalhost(s.BaseURL) {
		return ok("%s With curl or libcurl they cannot, since that never looks up a name below localhost.", canCall)
	}
	return ok(canCall)
}
