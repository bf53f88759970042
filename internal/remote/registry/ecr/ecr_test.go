package ecr_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"

	"neuralops.ca/preview-operator/internal/remote/registry/ecr"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestECR(t *testing.T) {
	RegisterFailHandler(Fail)
	StayOffline()
	RunSpecs(t, "ECR")
}

const host = "123456789012.dkr.ecr.ca-central-1.amazonaws.com"

var signed = regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=KEY/\d{8}/ca-central-1/ecr/aws4_request, SignedHeaders=.*x-amz-target`)

// aws answers as Pod Identity's agent, STS and ECR do.
func aws(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == "/agent" && r.Header.Get("Authorization") == "pod-token":
		fmt.Fprint(w, `{"AccessKeyId": "KEY", "SecretAccessKey": "SECRET", "Token": "SESSION"}`)
	case r.URL.Path == "/sts" && r.FormValue("WebIdentityToken") == "pod-token" && r.FormValue("RoleArn") == "role":
		fmt.Fprint(w, `<AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><AssumeRoleWithWebIdentityResult><Credentials>
			<AccessKeyId>KEY</AccessKeyId><SecretAccessKey>SECRET</SecretAccessKey><SessionToken>SESSION</SessionToken>
			</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`)
	case r.URL.Path == "/ecr" && signed.MatchString(r.Header.Get("Authorization")) && r.Header.Get("X-Amz-Security-Token") == "SESSION":
		fmt.Fprint(w, `{"authorizationData": [{"authorizationToken": "QVdTOnBhc3N3b3Jk"}]}`)
	default:
		http.Error(w, "not allowed", http.StatusForbidden)
	}
}

var _ = Describe("A pod's role", func() {
	var (
		env      map[string]string
		requests atomic.Int32
		role     *ecr.Role
		clock    *clocktesting.FakePassiveClock
		agent    string
	)
	ctx := context.Background()
	withPodIdentity := func() { env["AWS_CONTAINER_CREDENTIALS_FULL_URI"] = agent }
	withIRSA := func() {
		env["AWS_WEB_IDENTITY_TOKEN_FILE"], env["AWS_ROLE_ARN"] = env["AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"], "role"
	}
	BeforeEach(func() {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { requests.Add(1); aws(w, r) }))
		DeferCleanup(server.Close)
		file := filepath.Join(GinkgoT().TempDir(), "token")
		Expect(os.WriteFile(file, []byte("pod-token\n"), 0o600)).To(Succeed())
		env = map[string]string{"AWS_ENDPOINT_URL_STS": server.URL + "/sts", "AWS_ENDPOINT_URL_ECR": server.URL + "/ecr", "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE": file}
		agent, clock = server.URL+"/agent", clocktesting.NewFakePassiveClock(time.Now())
		role = ecr.NewRole(func(name string) string { return env[name] }, clock)
		requests.Store(0)
	})

	DescribeTable("gives a login, and keeps it for an hour", func(giveRole func()) {
		giveRole()
		for _, step := range [][2]int32{{0, 2}, {59, 2}, {1, 4}} {
			clock.SetTime(clock.Now().Add(time.Duration(step[0]) * time.Minute))
			Expect(Must(role.Login(ctx, host)).Authorization()).To(HaveField("Auth", "QVdTOnBhc3N3b3Jk"))
			Expect(requests.Load()).To(Equal(step[1]))
		}
	},
		Entry("with Pod Identity", withPodIdentity),
		Entry("with IRSA", withIRSA),
	)

	It("asks nobody if the pod has none", func() {
		Expect(role.Login(ctx, host)).To(BeNil())
		Expect(requests.Load()).To(BeZero())
	})

	It("asks nobody for a host that only looks like ECR's", func() {
		withPodIdentity()
		Expect(role.Login(ctx, host+".example.com")).To(BeNil())
		Expect(requests.Load()).To(BeZero())
	})

	It("says why it was refused, and tries again only after a minute", func() {
		withIRSA()
		env["AWS_ROLE_ARN"] = "another"
		Expect(role.Login(ctx, host)).Error().To(MatchError(ContainSubstring("403 Forbidden: not allowed")))
		withIRSA()
		Expect(role.Login(ctx, host)).Error().To(HaveOccurred())
		clock.SetTime(clock.Now().Add(time.Minute))
		Expect(role.Login(ctx, host)).NotTo(BeNil())
	})
})
