package registry_test

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/remote/registry"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestRegistry(t *testing.T) {
	RegisterFailHandler(Fail)
	StayOffline()
	RunSpecs(t, "Registry")
}

var patient = registry.Patience{Answer: time.Minute, Total: time.Minute}

var _ = Describe("A Reader", func() {
	var fake *Registry
	var reader *registry.Reader
	var access registry.Access
	BeforeEach(func() {
		fake, reader = StartRegistry(), registry.NewReader(registry.InMemory(), patient)
		access = registry.Access{MayBePrivate: func(host string) bool { return host == fake.Host }, Architecture: "arm64"}
	})
	read := func(image string) (v1alpha1.ImageConfig, error) {
		configs, failures := reader.Read(context.Background(), access, []string{image})
		Expect(len(configs) + len(failures)).To(Equal(1))
		return append(configs, v1alpha1.ImageConfig{})[0], failures[image]
	}
	signIn := func(password string) {
		access.Login = func(context.Context, name.Reference) authn.Authenticator {
			return &authn.Basic{Username: "me", Password: password}
		}
	}

	It("gives all that an image says about how it is run", func() {
		image := fake.Push("db:1", `{"Entrypoint": ["start"], "Cmd": ["serve"], "Shell": ["bash", "-c"], "Env": ["A=1"], "User": "db", "WorkingDir": "/w",
			"ExposedPorts": {"80/tcp": {}, "53/udp": {}}, "Volumes": {"/data": {}}, "OnBuild": ["COPY . ."],
			"Healthcheck": {"Test": ["CMD", "ok"], "Interval": 1500000000, "Timeout": 3000000000, "StartPeriod": -1, "Retries": 5}}`)
		Expect(read(image)).To(Equal(v1alpha1.ImageConfig{
			Image: image, Entrypoint: []string{"start"}, Cmd: []string{"serve"}, Shell: []string{"bash", "-c"}, Env: []string{"A=1"}, User: "db", WorkingDir: "/w",
			Ports: []string{"53/udp", "80/tcp"}, Volumes: []string{"/data"}, OnBuild: true,
			HealthTest: []string{"CMD", "ok"}, HealthCheck: &v1alpha1.HealthCheck{IntervalSeconds: 2, TimeoutSeconds: 3, Retries: 5},
		}))
	})

	DescribeTable("chooses among an image's platforms", func(want string, platforms ...string) {
		Expect(read(fake.PushIndex("db:1", platforms...))).To(HaveField("User", want))
	},
		Entry("the nodes' own", "linux/arm64", "linux/amd64", "windows/arm64", "linux/arm64"),
		Entry("or else one for Linux", "linux/amd64", "unknown/unknown", "windows/arm64", "linux/amd64"),
	)

	It("has no config for an image that is only for Windows", func() {
		Expect(read(fake.PushIndex("db:1", "windows/arm64"))).Error().To(MatchError(ContainSubstring("no image for Linux")))
	})

	DescribeTable("asks for a manifest only when the tag has moved, since that counts as a pull", func(cache func() registry.Cache) {
		reader = registry.NewReader(cache(), patient)
		image := fake.Push("db:1", `{"User": "old"}`)
		Expect(read(image)).To(HaveField("User", "old"))
		fake.Requests()
		Expect(read(image)).To(And(HaveField("User", "old"), HaveField("Image", image)))
		Expect(fake.Requests()).To(Equal([]string{"GET /v2/", "HEAD /v2/db/manifests/1"}))
		Expect(read(fake.Push("db:1", `{"User": "new"}`))).To(HaveField("User", "new"))
	},
		Entry("with a cache in memory", registry.InMemory),
		Entry("with a cache in a folder", func() registry.Cache { return registry.Folder(GinkgoT().TempDir() + "/new") }),
	)

	It("does without a folder for its cache", func() {
		GinkgoT().Chdir(GinkgoT().TempDir())
		reader = registry.NewReader(registry.Folder(""), patient)
		Expect(read(fake.Push("db:1", `{"User": "db"}`))).To(HaveField("User", "db"))
		Expect(os.ReadDir(".")).To(BeEmpty())
	})

	It("gives a private image's config to its login alone, even from the cache", func() {
		image := fake.Push("db:1", `{"User": "db"}`)
		fake.RequireLogin("me", "right")
		signIn("right")
		Expect(read(image)).To(HaveField("User", "db"))
		signIn("wrong")
		Expect(read(image)).Error().To(MatchError(ContainSubstring("401")))
	})

	It("gives the configs that it got beside the causes for the others, up to a limit", func() {
		images := []string{fake.Host + "/absent", fake.Push("db:1", `{}`)}
		for i := range 63 {
			images = append(images, fmt.Sprint(fake.Host, "/absent:", i))
		}
		configs, failures := reader.Read(context.Background(), access, images)
		Expect(configs).To(ConsistOf(HaveField("Image", images[1])))
		Expect(failures).To(And(HaveLen(64), HaveKeyWithValue(images[0], MatchError(ContainSubstring("404"))), HaveKeyWithValue(images[64], MatchError(ContainSubstring("only 64")))))
	})

	It("looks images up side by side", func() {
		images, met := []string{fake.Push("one:1", `{}`), fake.Push("two:1", `{}`)}, make(chan bool)
		fake.Intercept("HEAD", func(_ http.ResponseWriter, r *http.Request) bool {
			select {
			case met <- true:
			case <-met:
			case <-r.Context().Done():
			}
			return false
		})
		configs, _ := reader.Read(context.Background(), access, images)
		Expect(configs).To(HaveLen(2))
	})

	It("leaves a registry that gave no answer alone for a while", func() {
		reader = registry.NewReader(registry.InMemory(), registry.Patience{Answer: 50 * time.Millisecond, Total: time.Minute})
		fake.Intercept("GET /v2/", func(_ http.ResponseWriter, r *http.Request) bool { <-r.Context().Done(); return true })
		Expect(read(fake.Host + "/one")).Error().To(MatchError(ContainSubstring("no answer in time")))
		Expect(read(fake.Push("two:1", `{}`))).Error().To(MatchError("its registry gave no answer in time"))
		Expect(fake.Requests()).NotTo(ContainElement(ContainSubstring("two")))
	})

	It("does not wait for a credential helper that hangs", func() {
		reader = registry.NewReader(registry.InMemory(), registry.Patience{Answer: time.Minute, Total: 50 * time.Millisecond})
		release := make(chan bool)
		defer close(release)
		access.Login = func(context.Context, name.Reference) authn.Authenticator { <-release; return nil }
		Expect(read(fake.Push("db:1", `{}`))).Error().To(MatchError(ContainSubstring("no answer in time")))
	})

	DescribeTable("refuses a config", func(config, cause string) {
		Expect(read(fake.Push("db:1", config))).Error().To(MatchError(ContainSubstring(cause)))
	},
		Entry("that is too large to fetch", `{"Labels": {"a": "`+strings.Repeat("x", 600<<10)+`"}}`, "too large"),
		Entry("that is too large to keep", `{"User": "`+strings.Repeat("x", 40<<10)+`"}`, "too large"),
		Entry("that has too many entries", `{"OnBuild": [`+strings.Repeat(`"",`, 20_000)+`""]}`, "too large"),
		Entry("with a value of another kind", `{"Cmd": 1}`, "cannot unmarshal"),
	)

	It("refuses a config that has another digest than the manifest gives", func() {
		fake.Intercept("GET /v2/db/blobs/", func(w http.ResponseWriter, _ *http.Request) bool { fmt.Fprint(w, `{"os": "linux"}`); return true })
		Expect(read(fake.Push("db:1", `{}`))).Error().To(MatchError(ContainSubstring("something else")))
	})

	DescribeTable("dials no private address that is not named", func(lead func(other *Registry) (image string)) {
		other := StartRegistry()
		other.Push("db:1", `{}`)
		Expect(read(lead(other))).Error().To(MatchError(ContainSubstring("has a private address")))
		Expect(other.Connections()).To(BeZero())
	},
		Entry("in the image's name", func(other *Registry) string { return other.Host + "/db:1" }),
		Entry("behind a host's name", func(other *Registry) string {
			return strings.Replace(other.Host, "127.0.0.1", "localhost", 1) + "/db:1"
		}),
		Entry("in a redirect", func(other *Registry) string {
			fake.Intercept("GET /v2/db/blobs/", func(w http.ResponseWriter, r *http.Request) bool {
				http.Redirect(w, r, "http://"+other.Host+r.URL.Path, http.StatusFound)
				return true
			})
			return fake.Push("db:1", `{}`)
		}),
		Entry("as the server of its tokens", func(other *Registry) string {
			fake.Intercept("GET /v2/", func(w http.ResponseWriter, _ *http.Request) bool {
				w.Header().Set("WWW-Authenticate", `Bearer realm="http://`+strings.Replace(other.Host, "127.0.0.1", "localhost", 1)+`/token"`)
				w.WriteHeader(http.StatusUnauthorized)
				return true
			})
			return fake.Push("db:1", `{}`)
		}),
	)
})

var _ = DescribeTable("A registry may be at an address", func(unnamed, named bool, addresses ...string) {
	for _, text := range addresses {
		address := netip.MustParseAddr(text)
		Expect([]bool{registry.MayDial(address, false), registry.MayDial(address, true)}).To(Equal([]bool{unnamed, named}), text)
	}
},
	Entry("that is public", true, true, "203.0.113.1", "2001:db8::1", "64:ff9b::203.0.113.1"),
	Entry("that is private only if it is named", false, true, "10.0.0.1", "172.16.0.1", "192.168.0.1", "100.64.0.1", "127.0.0.1", "::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1"),
	Entry("but never at one that is link-local, or no machine's", false, false, "169.254.0.1", "fe80::1%eth0", "64:ff9b::169.254.0.1", "0.0.0.0", "::", "224.0.0.1"),
)
