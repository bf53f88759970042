// Package ecr signs in to Amazon ECR with the role of the pod's ServiceAccount, which EKS Pod Identity or IRSA announces in variables.
// It makes the two requests itself. AWS's own chain of credentials would go on to the node's metadata address, and its clients are large.
package ecr

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/google/go-containerregistry/pkg/authn"
	"k8s.io/utils/clock"
)

const (
	// A token lasts 12 hours, but no longer than the role's rights do.
	tokenKept, failureKept = time.Hour, time.Minute
	patience               = 3 * time.Second
)

// Role is the pod's role, if it has one.
type Role struct {
	getenv func(string) string
	clock  clock.PassiveClock

	mutex sync.Mutex
	// logins holds the last answer for each region.
	logins map[string]answer
}

type answer struct {
	login authn.Authenticator
	err   error
	until time.Time
}

// NewRole reads no variable and asks nobody until a login is needed.
func NewRole(getenv func(string) string, now clock.PassiveClock) *Role {
	return &Role{getenv: getenv, clock: now, logins: map[string]answer{}}
}

var registryHost = regexp.MustCompile(`^\d{12}\.dkr\.ecr\.([a-z0-9-]+)\.(amazonaws\.com(?:\.cn)?)$`)

// Login gives a login for a registry. It is nil, with no error, if the host is not ECR's or the pod has no role.
func (r *Role) Login(ctx context.Context, host string) (authn.Authenticator, error) {
	parts := registryHost.FindStringSubmatch(host)
	if parts == nil || r.getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI")+r.getenv("AWS_WEB_IDENTITY_TOKEN_FILE") == "" {
		return nil, nil
	}
	region, domain := parts[1], parts[2]
	r.mutex.Lock()
	defer r.mutex.Unlock()
	last := r.logins[region]
	if now := r.clock.Now(); !now.Before(last.until) {
		// The answer is kept for other callers, so it must not depend on this one's patience.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		last.until = now.Add(tokenKept)
		if last.login, last.err = r.signIn(ctx, region, domain); last.err != nil {
			last.until = now.Add(failureKept)
		}
		r.logins[region] = last
	}
	return last.login, last.err
}

func (r *Role) signIn(ctx context.Context, region, domain string) (authn.Authenticator, error) {
	keys, err := r.keys(ctx, region, domain)
	if err != nil {
		return nil, err
	}
	const body = "{}"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, cmp.Or(r.getenv("AWS_ENDPOINT_URL_ECR"), "https://api.ecr."+region+"."+domain), strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-amz-json-1.1")
	request.Header.Set("X-Amz-Target", "AmazonEC2ContainerRegistry_V20150921.GetAuthorizationToken")
	if err := signer.NewSigner().SignHTTP(ctx, keys, request, fmt.Sprintf("%x", sha256.Sum256([]byte(body))), "ecr", region, r.clock.Now()); err != nil {
		return nil, err
	}
	var tokens struct {
		AuthorizationData []struct{ AuthorizationToken string }
	}
	content, err := send(http.DefaultClient, request)
	if err != nil || json.Unmarshal(content, &tokens) != nil || len(tokens.AuthorizationData) == 0 {
		return nil, cmp.Or(err, errors.New("ECR gave no token"))
	}
	return authn.FromConfig(authn.AuthConfig{Auth: tokens.AuthorizationData[0].AuthorizationToken}), nil
}

// keys prefers IRSA to Pod Identity, as AWS's libraries do.
func (r *Role) keys(ctx context.Context, region, domain string) (aws.Credentials, error) {
	if file := r.getenv("AWS_WEB_IDENTITY_TOKEN_FILE"); file != "" {
		return r.keysFromWebIdentity(ctx, file, cmp.Or(r.getenv("AWS_ENDPOINT_URL_STS"), "https://sts."+region+"."+domain))
	}
	return r.keysFromAgent(ctx)
}

func (r *Role) keysFromWebIdentity(ctx context.Context, file, address string) (aws.Credentials, error) {
	token, err := os.ReadFile(file) //nolint:gosec // EKS names the file.
	if err != nil {
		return aws.Credentials{}, err
	}
	form := url.Values{
		"Action": {"AssumeRoleWithWebIdentity"}, "Version": {"2011-06-15"}, "RoleArn": {r.getenv("AWS_ROLE_ARN")},
		"RoleSessionName": {"preview-operator"}, "WebIdentityToken": {strings.TrimSpace(string(token))},
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(form.Encode()))
	if err != nil {
		return aws.Credentials{}, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	var given struct {
		ID     string `xml:"AssumeRoleWithWebIdentityResult>Credentials>AccessKeyId"`
		Secret string `xml:"AssumeRoleWithWebIdentityResult>Credentials>SecretAccessKey"`
		Token  string `xml:"AssumeRoleWithWebIdentityResult>Credentials>SessionToken"`
	}
	content, err := send(http.DefaultClient, request)
	err = cmp.Or(err, xml.Unmarshal(content, &given))
	return aws.Credentials{AccessKeyID: given.ID, SecretAccessKey: given.Secret, SessionToken: given.Token}, err
}

// agentClient uses no proxy, since Pod Identity's agent is on the node.
var agentClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func (r *Role) keysFromAgent(ctx context.Context) (aws.Credentials, error) {
	token, err := os.ReadFile(r.getenv("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"))
	if err != nil {
		return aws.Credentials{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI"), nil)
	if err != nil {
		return aws.Credentials{}, err
	}
	request.Header.Set("Authorization", strings.TrimSpace(string(token)))
	var given struct{ AccessKeyID, SecretAccessKey, Token string }
	content, err := send(agentClient, request)
	err = cmp.Or(err, json.Unmarshal(content, &given))
	return aws.Credentials{AccessKeyID: given.AccessKeyID, SecretAccessKey: given.SecretAccessKey, SessionToken: given.Token}, err
}

func send(client *http.Client, request *http.Request) ([]byte, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s: %.300s", request.URL.Host, response.Status, content)
	}
	return content, err
}
