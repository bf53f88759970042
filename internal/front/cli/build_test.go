package cli_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	registryv1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/front/cli"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	. "neuralops.ca/preview-operator/test/harness"
)

// fakeBuilder logs its arguments and runs $HOOK. Its image stands for its flags and the file named page in its context. The spec pushes that for it.
const fakeBuilder = `#!/bin/sh
[ "$2" = version ] && { echo "${BUILDX:-github.com/docker/buildx v0.20.0}"; [ "$BUILDX" != none ]; exit; }
echo "$(printf '[%s]' "$@")" >>"$STATE/calls"
for last; do case $last in --tag=*) tag=${last#*=};; --digestfile=*) file=${last#*=};; esac; done
eval "$HOOK"
if [ "$1" = push ]; then
	echo "$last" >"$STATE/push.$$"; mv "$STATE/push.$$" "$STATE/$$.push"
	until [ -s "$STATE/$$.digest" ]; do sleep 0.01; done
	if [ "$file" ]; then cp "$STATE/$$.digest" "$file"; else echo "1: digest: $(cat "$STATE/$$.digest") size: 1"; fi
else
	echo "::step"
	{ printf '%s\n' "$@" | grep -v ^--tag; cat "$last/page"; } >"$STATE/$(echo "$tag" | tr / _)" 2>/dev/null || true
fi
`

// pushForBuilder answers the fake builder's requests for a push, until the spec ends.
func pushForBuilder(state string) {
	ended, stop := make(chan struct{}), make(chan struct{})
	DeferCleanup(func() { close(stop); <-ended })
	go func() {
		defer close(ended)
		defer GinkgoRecover()
		for {
			select {
			case <-stop:
				return
			case <-time.After(10 * time.Millisecond):
			}
			for _, request := range Must(filepath.Glob(state + "/*.push")) {
				tag := strings.TrimSpace(string(Must(os.ReadFile(request))))
				built := string(Must(os.ReadFile(filepath.Join(state, strings.ReplaceAll(tag, "/", "_")))))
				label := regexp.MustCompile(`--label=(.*)=(.*)`).FindStringSubmatch(built)
				digest := pushImage(tag, regexp.MustCompile(`--platform=linux/(.*)`).FindStringSubmatch(built)[1], map[string]string{label[1]: label[2], "built": built})
				Expect(os.WriteFile(request, []byte(digest), 0o600)).To(Succeed())
				Expect(os.Rename(request, strings.TrimSuffix(request, "push")+"digest")).To(Succeed())
			}
		}
	}()
}

func pushImage(tag, architecture string, labels map[string]string) (digest string) {
	image := Must(mutate.ConfigFile(empty.Image, &registryv1.ConfigFile{OS: "linux", Architecture: architecture, Config: registryv1.Config{Labels: labels}}))
	Expect(remote.Write(Must(name.ParseReference(tag)), image)).To(Succeed())
	return Must(image.Digest()).String()
}

var _ = Describe("Building", func() {
	var host, state string
	BeforeEach(func() {
		server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
		DeferCleanup(server.Close)
		host, state = server.Listener.Addr().String(), GinkgoT().TempDir()
		for _, program := range []string{"docker", "podman"} {
			Expect(os.WriteFile(filepath.Join(state, program), []byte(fakeBuilder), 0o700)).To(Succeed())
		}
		GinkgoT().Setenv("PATH", state+string(os.PathListSeparator)+os.Getenv("PATH"))
		GinkgoT().Setenv("STATE", state)
		pushForBuilder(state)
	})
	// calls gives the builder's command lines since it was last asked.
	calls := func() []string {
		text, _ := os.ReadFile(state + "/calls")
		Expect(os.RemoveAll(state + "/calls")).To(Succeed())
		return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	}
	byCommit := func(line string) result { return run(line, "--images", host+"/{{service}}:{{sha}}") }
	write := func(name, content string) { Expect(os.WriteFile(name, []byte(content), 0o600)).To(Succeed()) }
	const two = "services: {web: {build: {context: web, args: [KEY]}, ports: ['80:80'], user: '1'}, api: {build: api, expose: [80], user: '1'}}"
	inTwo := func() string { //nolint:unparam // The specs for up use the commit.
		return inProject("compose.yaml", two, "web/page", "1", "api/page", "1", "web/Dockerfile", "FROM scratch", "api/Dockerfile", "FROM scratch", ".gitignore", ".env", ".env", "KEY=one")
	}

	It("passes on all that the file says, for the nodes' platform and not this machine's", func() {
		image := host + "/web:" + inProject("compose.yaml", shopFile)
		here := Must(os.Getwd())
		Expect(byCommit("build --builder podman")).To(And(succeedWith("^"+image+"\n$"), HaveField("Err", ContainSubstring("\nweb | ::step\n"))))
		Expect(calls()).To(HaveExactElements(
			And(ContainSubstring("[--platform=linux/amd64][--tag="+image+"][--file="+here+"/app/web.Dockerfile]"), HaveSuffix("[--target=dev][--build-arg=A=b c]["+here+"/app]")),
			And(HavePrefix("[push]"), HaveSuffix("["+image+"]"))))
	})

	It("skips a commit's image that exists, but not for another platform, with --rebuild, or under a tag that may mean anything", func() {
		commit := inProject("compose.yaml", "services: {web: {build: ., ports: ['80:80'], env_file: .env}}")
		pushImage(host+"/web:"+commit, "arm64", nil)
		pushImage(host+"/web:1", "amd64", nil)
		Expect(byCommit("build --builder none --platform linux/arm64")).To(And(succeedWith(commit), HaveField("Err", ContainSubstring("already"))))
		Expect(run("build --platform linux/arm64 --images", host+"/web:"+commit)).To(succeedWith(commit))
		Expect(calls()).To(BeEmpty())
		for _, flags := range []string{"--images HOST/web:{{sha}}", "--images HOST/web:{{sha}} --rebuild", "--images HOST/web:1"} {
			Expect(run("build " + strings.ReplaceAll(flags, "HOST", host))).To(succeedWith("/web:"))
			Expect(calls()).To(HaveLen(2), flags)
		}
	})

	It("runs builds side by side, and one that starts from another on the digest of that", func() {
		inProject("compose.yaml", "services: {web: {build: {context: web, additional_contexts: {base: 'service:base'}}, ports: ['80:80']}, base: {build: base, scale: 0}, api: {build: api}}")
		GinkgoT().Setenv("HOOK", `case $last in */base|*/api) touch "$STATE/${last##*/}"; until [ -e "$STATE/base" -a -e "$STATE/api" ]; do sleep 0.01; done; esac`)
		Expect(byCommit("build")).To(succeedWith(`^(.*\n){3}$`))
		Expect(calls()).To(ContainElement(ContainSubstring("[--build-context=base=docker-image://" + host + "/base@sha256:")))
	})

	It("names the service that failed, stops the others, and pushes nothing", func() {
		inProject("compose.yaml", "services: {web: {build: web, ports: ['80:80']}, api: {build: api}, slow: {build: slow}}")
		GinkgoT().Setenv("HOOK", `case $last in */web) touch "$STATE/web";; */slow) exec sleep 3600;; */api) until [ -e "$STATE/web" ]; do sleep 0.01; done; printf '\033[31mno go.mod'; exit 3; esac`)
		Expect(byCommit("build")).To(And(failWith("error: service api: docker could not build it (exit status 3)\nIts last lines:\n  | no go.mod\nNot pushed: web, api, slow"), failWith("slow : stopped")))
		Expect(calls()).NotTo(ContainElement(HavePrefix("[push]")))
	})

	It("names the way out", func() {
		inProject("compose.yaml", shopFile)
		GinkgoT().Setenv("HOOK", `[ "$1" != push ] || exit 1`)
		Expect(byCommit("build --builder podman")).To(failWith("podman login"))
		Expect(byCommit("build --builder kaniko")).To(failWith("docker, podman or buildah"))
		Expect(byCommit("build --parallel 0")).To(failWith("1 or more"))
		Expect(byCommit("build --platform linux/amd64,linux/arm64")).To(failWith("one platform"))
	})

	It("keeps a builder's output from reading as a CI system's command", func() {
		inProject("compose.yaml", shopFile)
		GinkgoT().Setenv("HOOK", `printf '##[add-mask]a #\a#vso[task.complete] ##teamcity[b]\n'; exit 1`)
		Expect(byCommit("build --builder podman")).To(And(failWith("add-mask"), HaveField("Err", Not(MatchRegexp(`##\w*\[`)))))
	})

	It("lets the builders tidy up after Ctrl-C", func() {
		inProject("compose.yaml", shopFile)
		GinkgoT().Setenv("HOOK", `trap 'sleep 1; touch "$STATE/tidy"; exit 1' INT; touch "$STATE/began"; while :; do sleep 0.01; done`)
		ctx, interrupt := context.WithCancel(context.Background())
		defer interrupt()
		code := make(chan int, 1)
		go func() {
			code <- cli.Run(ctx, []string{"build", "--builder=podman", "--images=" + host + "/web:1"}, genericiooptions.NewTestIOStreamsDiscard(), actions.Patience{})
		}()
		Eventually(state + "/began").Should(BeAnExistingFile())
		interrupt()
		Eventually(code).Should(Receive(Equal(130)))
		Expect(state + "/tidy").To(BeAnExistingFile())
	})

	It("warns that a source goes by the file's platform, and not by the flag", func() {
		inProject("compose.yaml", "services: {web: {build: ., platform: linux/amd64, ports: ['80:80']}}")
		Expect(byCommit("build --builder podman --platform linux/arm64")).To(And(succeedWith("/web:"), HaveField("Err", ContainSubstring("PREVIEW_NODE_SELECTOR"))))
		Expect(byCommit("build --builder podman --platform linux/amd64/v2").Err).NotTo(ContainSubstring("PREVIEW_NODE_SELECTOR"))
	})

	Describe("with a registry whose tags are immutable", func() {
		const refuse = `echo "tag invalid: The image tag already exists, and cannot be overwritten because the repository is immutable."; exit 1`
		BeforeEach(func() {
			inProject("compose.yaml", "services: {web: {build: ., ports: ['80:80']}}", "Dockerfile", "FROM scratch")
		})

		It("takes the image that another run has pushed for the same content meanwhile", func() {
			GinkgoT().Setenv("HOOK", `if [ "$1" = push ]; then HOOK= "$0" "$@"; `+refuse+`; fi`)
			Expect(run("build --builder podman --images", host+"/web:{{content}}")).To(succeedWith("/web:"))
		})

		It("leaves a tag that it has pushed before, unless another image was asked for", func() {
			line := "build --builder podman --images " + host + "/web:v1"
			Expect(run(line)).To(succeedWith("/web:v1"))
			GinkgoT().Setenv("HOOK", `if [ "$1" = push ]; then `+refuse+`; fi`)
			Expect(run(line)).To(And(succeedWith("/web:v1"), HaveField("Err", ContainSubstring("stays"))))
			Expect(run(line, "--rebuild")).To(failWith("immutable"))
			write("compose.yaml", "services: {web: {build: {context: ., args: [A=1]}, ports: ['80:80']}}")
			Expect(run(line)).To(failWith("immutable"))
			GinkgoT().Setenv("HOOK", `[ "$1" != push ] || exit 1`)
			write("compose.yaml", "services: {web: {build: ., ports: ['80:80']}}")
			Expect(run(line)).To(failWith("podman login"))
		})
	})

	const withSecret = "services: {web: {build: {context: ., secrets: [token]}, ports: ['80:80']}}\nsecrets: {token: {environment: TOKEN}}"

	It("works with a Docker that lacks buildx, or says what to install", func() {
		GinkgoT().Setenv("BUILDX", "none")
		inProject("compose.yaml", shopFile, "other.yaml", withSecret)
		Expect(byCommit("build")).To(succeedWith("/web:"))
		Expect(calls()[0]).To(And(HavePrefix("[build]"), Not(ContainSubstring("--load"))))
		Expect(byCommit("build -f other.yaml")).To(failWith("docker-buildx-plugin"))
		GinkgoT().Setenv("HOOK", `echo "Install the buildx component to build images with BuildKit:"; echo "$CAUSE"; exit 1`)
		Expect(byCommit("build --rebuild")).To(failWith("could not build it (exit status 1)"))
		GinkgoT().Setenv("CAUSE", "the --mount option requires BuildKit.")
		Expect(byCommit("build --rebuild")).To(failWith("docker-buildx-plugin"))
	})

	It("gives the builder a secret from .env, and shows it nowhere", func() {
		inProject("compose.yaml", withSecret, ".gitignore", ".env", ".env", "TOKEN=hush")
		GinkgoT().Setenv("HOOK", `for flag; do case $flag in --secret=id=token,env=*) printenv "${flag##*=}" >"$STATE/secret"; esac; done`)
		Expect(byCommit("build")).To(And(succeedWith("/web:"), HaveField("Err", Not(ContainSubstring("hush")))))
		Expect(os.ReadFile(state + "/secret")).To(BeEquivalentTo("hush\n"))
		Expect(calls()).NotTo(ContainElement(ContainSubstring("hush")))
	})

	DescribeTable("passes on the caches that the builder has", func(buildx, entry string, want ...string) {
		GinkgoT().Setenv("BUILDX", buildx)
		inProject("compose.yaml", fmt.Sprintf("services: {web: {build: {context: ., cache_from: [%q], cache_to: [%[1]q]}, ports: ['80:80']}}", entry))
		Expect(os.Symlink(state, "link")).To(Succeed())
		got := byCommit("build")
		Expect(got).To(succeedWith("/web:"))
		Expect(regexp.MustCompile(`--cache-[^]]*`).FindAllString(calls()[0], -1)).To(HaveExactElements(want))
		Expect(strings.Count(got.Err, "is left out")).To(Equal(2 - len(want)))
	},
		Entry(nil, "", "type=gha,mode=max", "--cache-from=type=gha,mode=max", "--cache-to=type=gha,mode=max"),
		Entry(nil, "", "type=local,dest=.cache/web", "--cache-from=type=local,dest=.cache/web", "--cache-to=type=local,dest=.cache/web"),
		Entry(nil, "", "type=local,dest=../cache"),
		Entry(nil, "", `TYPE=local,"dest=link/cache"`),
		Entry(nil, "none", "type=registry,ref=example.com/web:cache", "--cache-from=example.com/web:cache"),
		Entry(nil, "buildah 1.39", "example.com:5000/web:cache", "--cache-from=example.com:5000/web", "--cache-to=example.com:5000/web"),
		Entry(nil, "buildah 1.39", "type=gha"),
	)

	It("shows no key of a cache that it leaves out", func() {
		inProject("compose.yaml", "services: {web: {build: {context: ., cache_to: ['type=s3,secret_access_key=${KEY}', 'token=${KEY},\"']}, ports: ['80:80']}}", ".gitignore", ".env", ".env", "KEY=hush")
		Expect(byCommit("build --builder podman")).To(And(succeedWith("/web:"), HaveField("Err", And(ContainSubstring("is left out"), Not(ContainSubstring("hush"))))))
	})

	It("builds without a cache that Docker's default driver cannot export", func() {
		inProject("compose.yaml", "services: {web: {build: {context: ., cache_to: [type=gha]}, ports: ['80:80']}}")
		GinkgoT().Setenv("HOOK", `case $* in *--cache-to*) echo "ERROR: Cache export is not supported for the docker driver."; exit 1; esac`)
		Expect(byCommit("build")).To(And(succeedWith("/web:"), HaveField("Err", ContainSubstring("cache_to is left out"))))
	})

	It("builds again when an argument changes in an ignored file", func() {
		inTwo()
		Expect(byCommit("build")).To(HaveField("Code", 0))
		Expect(calls()).To(HaveLen(4))
		write(".env", "KEY=two")
		Expect(byCommit("build")).To(HaveField("Code", 0))
		Expect(calls()).To(HaveExactElements(ContainSubstring("[--build-arg=KEY=two]"), HavePrefix("[push]")))
	})

	It("builds only the service that a commit touches", func() {
		inProject("compose.yaml", strings.Replace(two, "[KEY]", "[KEY=1]", 1), "web/Dockerfile", "FROM scratch", "api/Dockerfile", "FROM scratch")
		callsAfterCommit := func(file string) []string {
			write(file, "news")
			Run("git", "-C", Must(os.Getwd()), "add", ".")
			Run("git", "-C", Must(os.Getwd()), "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message", "News")
			Expect(run("build --images", host+"/{{service}}:{{content}}")).To(succeedWith(`^(.*\n){2}$`))
			return calls()
		}
		Expect(callsAfterCommit("web/page")).To(HaveLen(4))
		Expect(callsAfterCommit("README.md")).To(BeEmpty())
		Expect(callsAfterCommit("api/page")).To(HaveExactElements(HaveSuffix("/api]"), HavePrefix("[push]")))
	})

	It("pushes nothing under {{content}} if a file is edited during the build", func() {
		inTwo()
		GinkgoT().Setenv("HOOK", `case $last in */api) echo 2 >"$last/page";; esac`)
		Expect(run("build --builder podman --images", host+"/{{service}}:{{content}}")).To(And(HaveField("Code", 1), HaveField("Err", ContainSubstring(`"api/page" has changed`))))
		Expect(calls()).NotTo(ContainElement(HavePrefix("[push]")))
	})

	It("warns of an edit to a service whose {{content}} follows the commit", func() {
		inTwo()
		write("web/page", "2")
		Expect(run("build --builder podman --images", host+"/{{service}}:{{content}}")).To(HaveField("Err", ContainSubstring("changes that are not committed")))
	})

	Describe("for up", func() {
		BeforeEach(startManager)
		// images runs up, and gives the images of web and api.
		images := func(line, tag string) [2]string {
			GinkgoHelper()
			Expect(run(line, "--images", host+"/{{service}}:"+tag)).To(succeedWith("^http"))
			spec := read("my-shop").Spec
			return [2]string{string(spec.Image), string(spec.Components[0].Image)}
		}
		changeOnlyWeb := func(before [2]string) OmegaMatcher { return HaveExactElements(Not(Equal(before[0])), before[1]) }

		DescribeTable("runs what was just built, and rolls nothing else", func(tag string) {
			inTwo()
			first := images("up --build", tag)
			Expect(first).To(HaveEach(MatchRegexp(`:[\w-]+@sha256:`)))
			Expect(images("up --build", tag)).To(Equal(first))

			write(".env", "KEY=two")
			second := images("up --build", tag)
			Expect(second).To(changeOnlyWeb(first))

			write("web/page", "2")
			third := images("up --build", tag)
			Expect(third).To(changeOnlyWeb(second))

			Expect(images("up --build --platform linux/arm64", tag)).To(HaveExactElements(Not(Equal(third[0])), Not(Equal(third[1]))))
			Expect(read("my-shop").Spec.Architecture).To(Equal("arm64"))
		}, Entry(nil, "{{sha}}"), Entry(nil, "{{content}}"), Entry(nil, "latest"))

		It("runs a change to an ignored file, and keeps the digests at an up that does not build", func() {
			inProject("compose.yaml", two, "web/page", "1", "api/page", "1", ".gitignore", "web/page")
			first := images("up --build", "{{sha}}")
			write("web/page", "2")
			second := images("up --build", "{{sha}}")
			Expect(second).To(changeOnlyWeb(first))
			Expect(images("up", "{{sha}}")).To(Equal(second))
		})

		It("overwrites no tag that the file names, which may be the one in production", func() {
			inProject("compose.yaml", "services: {web: {build: ., image: "+host+"/shop, ports: ['80:80'], user: '1'}}")
			released := pushImage(host+"/shop", "amd64", nil)
			Expect(run("build --builder podman")).To(And(succeedWith("/shop"), HaveField("Err", ContainSubstring("already"))))
			Expect(run("up --build --builder podman")).To(succeedWith("^http"))
			Expect(string(read("my-shop").Spec.Image)).To(And(ContainSubstring("@sha256:"), Not(HaveSuffix(released))))
			Expect(Must(remote.Head(Must(name.ParseReference(host + "/shop")))).Digest.String()).To(Equal(released))
			built := read("my-shop").Spec.Image
			Expect(run("up")).To(succeedWith("^http"))
			Expect(read("my-shop").Spec.Image).To(Equal(built))
		})

		DescribeTable("leaves a free tag to the platform that a request runs", func(tag string) {
			inTwo()
			built := images("up --build --builder podman --platform linux/arm64", tag)
			Expect(built).To(HaveEach(ContainSubstring("-variant-")))
			Expect(images("up", tag)[1]).To(Equal(built[1]))
		}, Entry(nil, "{{sha}}"), Entry(nil, "{{content}}"))

		It("names the service whose edits it does not build", func() {
			inTwo()
			Expect(byCommit("up").Err).NotTo(ContainSubstring("--build"))
			write("api/page", "2")
			Expect(byCommit("up").Err).To(And(ContainSubstring("warning: api has changes"), ContainSubstring("--build"), Not(ContainSubstring("warning: web"))))
		})

		It("suggests --build while an image that it could build is missing", func() {
			newNamespace()
			image := host + "/web:" + inTwo()
			done, progress := later("up --images " + host + "/{{service}}:{{sha}}")
			cluster.Await(Preview(namespace, "my-shop"), HaveField("Generation", int64(1)))
			conclude := func(finding diagnose.Finding) {
				preview := read("my-shop")
				diagnose.Conclude(preview, []diagnose.Finding{finding}, time.Now())
				Expect(cluster.Status().Update(context.Background(), preview)).To(Succeed())
			}
			conclude(diagnose.Finding{Reason: v1alpha1.ReasonWaitingForImage, Message: "waiting for image " + image + "."})
			Eventually(progress).Should(gbytes.Say("--build"))
			conclude(diagnose.Available())
			Expect(<-done).To(HaveField("Code", 0))
		})

		It("leaves the commit's tag to the image that others run", func() {
			tag := Must(name.ParseReference(host + "/web:" + inTwo()))
			images("up --build", "{{sha}}")
			before := Must(remote.Head(tag)).Digest
			write(".env", "KEY=two")
			Expect(images("up --build --rebuild", "{{sha}}")[0]).To(ContainSubstring("-rebuilt-"))
			Expect(calls()).To(ContainElement(ContainSubstring("[--no-cache]")))
			images("up --build", "{{sha}}")
			Expect(remote.Head(tag)).To(HaveField("Digest", before))
		})
	})
})
