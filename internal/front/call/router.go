package call

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/front/auth"
)

// waitHeader marks the poll of the router's waiting page. The router answers it with 204 once it has let the visitor in, and never passes it on.
const waitHeader = "X-Preview-Wait"

// Router is a router at the end of a tunnel.
type Router struct {
	Address string
	// Patience is how long it may take to learn of a new preview or share.
	Patience time.Duration
}

// Share makes a share of the preview, which end revokes.
type Share func() (token string, end func(), err error)

// Call sends the request once, and follows no redirect. It makes a share only if the router asks for sign-in.
func (r Router) Call(ctx context.Context, request *http.Request, share Share, read func(*http.Response) error) error {
	request = request.Clone(ctx)
	request.URL.Scheme, request.URL.Host = "http", r.Address
	// An app's own 401 looks like the router's, so the request itself cannot be the test of whether it may pass.
	hasToken := request.Header.Get(auth.TokenHeader) != ""
	for began := time.Now(); ; {
		code, text, err := knock(request)
		if err != nil {
			return err
		}
		if code == http.StatusNoContent {
			break
		}
		if !hasToken && code != http.StatusNotFound {
			token, end, err := share()
			if err != nil {
				return err
			}
			defer end()
			request.Header.Set(auth.TokenHeader, token)
			hasToken, began = true, time.Now()
		} else if time.Since(began) > r.Patience {
			return fmt.Errorf("the router does not let the request through, and answers %d: %s", code, text)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
	answer, err := send(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	return read(answer)
}

// knock asks the router whether it would let the request in.
func knock(request *http.Request) (code int, text string, err error) {
	poll := request.Clone(request.Context())
	poll.Method, poll.Body, poll.GetBody, poll.ContentLength = http.MethodGet, nil, nil, 0
	poll.Header.Set(waitHeader, "none")
	poll.Header.Set("Accept", "text/plain")
	answer, err := send(poll)
	if err != nil {
		return 0, "", err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, 1<<10))
	return answer.StatusCode, strings.TrimSpace(string(body)), err
}

// send uses a new connection, because Go sends a request again if one that it has reused breaks.
func send(request *http.Request) (*http.Response, error) {
	answer, err := (&http.Transport{DisableKeepAlives: true, DisableCompression: true}).RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("the tunnel to the router gave no answer: %w", err)
	}
	return answer, nil
}
