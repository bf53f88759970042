package compose_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/utils/ptr"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

// onLaptop converts with a shell that has FROM_SHELL, and with .env and every file named "local" private. Sealing is mere Base64.
func onLaptop() compose.Options {
	laptop := options
	laptop.Variables = map[string]string{"FROM_SHELL": "hunter2 hunter3"}
	laptop.Private = func(name string) bool {
		return name == ".env" || name == "compose.override.yaml" || strings.Contains(name, "local")
	}
	laptop.Seal = func(value []byte) (string, error) { return base64.StdEncoding.EncodeToString(value), nil }
	return laptop
}

var kubernetesReference = regexp.MustCompile(`\$\$|\$\(\w+\)`)

// asStarted lists what a container gets, once its sealed values are opened and Kubernetes has expanded the rest.
func asStarted(container v1alpha1.Container) (all []string) {
	env := map[string]string{"PREVIEW_URL": "https://shop"}
	expand := func(text string) string {
		return kubernetesReference.ReplaceAllStringFunc(text, func(match string) string {
			if match == "$$" {
				return "$"
			}
			return env[strings.Trim(match, "$()")]
		})
	}
	for _, variable := range container.Env {
		env[variable.Name] = expand(variable.Value) + string(Must(base64.StdEncoding.DecodeString(variable.Sealed)))
		if !strings.HasPrefix(variable.Name, "PREVIEW_SEALED_") {
			all = append(all, variable.Name+"="+env[variable.Name])
		}
	}
	for _, word := range append(container.Command, container.Args...) {
		all = append(all, expand(word))
	}
	for _, files := range container.Files {
		for _, entry := range workload.Entries(files) {
			all = append(all, fmt.Sprintf("%s: %s", files.MountPath, Must(workload.Bytes(entry.Content))))
		}
	}
	return all
}

var _ = Describe("A private value", func() {
	files := []string{".env", "KEY='hunter2$'\nPORT=9000\nTAG=7\nPAIR=A=hunter2", "local.env", "A=hunter2\nBACK=http://localhost/hunter2", "public.env", "A=<$KEY>\nB=1", "local.pem", "hunter2", "public.pem", "hunter2"}

	DescribeTable("reaches the container, and is nowhere in the result as text", func(file, override string, want ...string) {
		more := files
		if override != "" {
			more = append([]string{"compose.override.yaml", "services: {web: {" + override + "}}"}, files...)
		}
		result := Must(compose.Convert(repository(file, more...), onLaptop()))
		Expect(asStarted(result.Spec.Container)).To(Equal(want))
		Expect(string(Must(json.Marshal(result)))).NotTo(Or(ContainSubstring("hunter"), ContainSubstring("\uFDD0"), ContainSubstring("\uFDD1")))
	},
		Entry("from .env", web(`environment: {A: $KEY, B: "db://u:${KEY:-x}@db", C: "$$1"}`), "", "A=hunter2$", "B=db://u:hunter2$@db", "C=$1"),
		Entry("from the shell, by a bare name", web(`environment: [FROM_SHELL, KEY]`), "", "FROM_SHELL=hunter2 hunter3", "KEY=hunter2$"),
		Entry("as a whole entry", web(`environment: [$PAIR]`), "", "A=hunter2"),
		Entry("from an env file, with the preview's URL in it", web(`env_file: local.env`), "", "A=hunter2", "BACK=https://shop/hunter2"),
		Entry("from a raw env file", web(`env_file: [{path: local.env, format: raw}], environment: [BACK]`), "", "A=hunter2"),
		Entry("through a public env file", web(`env_file: public.env`), "", "A=<hunter2$>", "B=1"),
		Entry("in a command that is split", web(`entrypoint: [run, $KEY], command: "serve $FROM_SHELL '$FROM_SHELL'"`), "", "run", "hunter2$", "serve", "hunter2", "hunter3", "hunter2 hunter3"),
		Entry("in a health check", web(`healthcheck: {test: "check '$KEY'"}`), "", "PREVIEW_HEALTHCHECK=check 'hunter2$'"),
		Entry("from an override file's list", web(`environment: [A=1, B=2]`), "environment: [A=hunter2], command: run hunter2", "A=hunter2", "B=2", "run", "hunter2"),
		Entry("from an override file's mapping", web(`environment: [A=1, B=2]`), "environment: {A: hunter2, B: !reset null, C: 0x10}", "A=hunter2", "B=2", "C=16"),
		Entry("as a bound file", web(`volumes: ["./local.pem:/key"]`), "", "/key: hunter2"),
		Entry("as a config", web(`configs: [a, b, c]`)+`configs: {a: {file: local.pem}, b: {content: "k=$KEY"}, c: {environment: KEY}}`, "", "/a: hunter2", "/b: k=hunter2$", "/c: hunter2$"),
		Entry("as a secret, even one that is committed", web(`secrets: [a]`)+`secrets: {a: {file: public.pem}}`, "", "/run/secrets/a: hunter2"),
	)

	It("leaves the rest as text", func() {
		spec := Must(compose.Convert(repository(web(`env_file: public.env, command: run $KEY, volumes: ["./public.pem:/p"]`), files...), onLaptop())).Spec
		Expect(spec.Env).To(ContainElement(v1alpha1.EnvVar{Name: "B", Value: "1"}))
		Expect(spec.Args[0]).To(Equal("run"))
		Expect(ptr.Deref(spec.Files[0].Text, "")).To(Equal("hunter2"))
	})

	It("still steers the structure, and a build", func() {
		result := Must(compose.Convert(repository("name: shop\n"+web(`build: {context: ., args: [KEY, B=$TAG]}`,
			`db: {image: "${COMPOSE_PROJECT_NAME}:$TAG", expose: [$PORT], healthcheck: {test: [CMD, check, $PORT]}}`), files...), onLaptop()))
		Expect(named(result, "db")).To(And(HaveField("Image", "shop:7"), HaveField("HealthCommand", []string{"check", "9000"})))
		Expect(result.Builds[0].Args).To(Equal(map[string]string{"KEY": "hunter2$", "B": "7"}))
	})

	It("is named where nothing seals it", func() {
		laptop := onLaptop()
		laptop.Seal = nil
		result := Must(compose.Convert(repository(web(`environment: [KEY, B=1], command: [$KEY], secrets: [a]`)+`secrets: {a: {file: public.pem}}`, files...), laptop))
		Expect(result.Unsealed).To(ConsistOf("KEY", "the command of web", "/run/secrets/a"))
		Expect(asStarted(result.Spec.Container)).To(Equal([]string{"B=1", "KEY=hunter2$", "hunter2$", "/run/secrets/a: hunter2"}))
	})

	It("stops the conversion if it cannot be sealed", func() {
		laptop, failure := onLaptop(), errors.New("no key")
		laptop.Seal = func([]byte) (string, error) { return "", failure }
		Expect(compose.Convert(repository(web(`environment: [KEY]`), files...), laptop)).Error().To(MatchError(failure))
	})

	DescribeTable("is not quoted in a fault", func(name, content string) {
		Expect(compose.Convert(repository(web(""), name, content), onLaptop())).Error().To(And(beFault(name), Not(MatchError(ContainSubstring("hunter")))))
	},
		Entry(nil, ".env", "A='hunter2"),
		Entry(nil, ".env", "A B hunter2!=1"),
		Entry(nil, ".env", "A=hunter2${"),
		Entry(nil, "compose.override.yaml", "a: hunter2: b"),
		Entry(nil, "compose.override.yaml", "services: {web: {environment: {A: 'hunter2${'}}}"),
	)
})

var _ = It("gives a container the same, whether or not its values are private", func() {
	// No value ends in a backslash. In a command it would escape the mark of a value that follows at once.
	text := rapid.StringMatching(`([ab $"\\&;#=\n\té(){}]{0,7}[ab $"&(])?`)
	use := rapid.SampledFrom([]string{"$A", "${B:-x y}", "${B:+z}", " ", "'$A'", `"${A}"`, "$$", "w", "$PREVIEW_URL", "\\ "})
	Property(func(t *rapid.T, g Gomega) {
		line := func(name string) string {
			return strconv.Quote("run " + strings.Join(rapid.SliceOfN(use, 0, 4).Draw(t, name), ""))
		}
		files := repository("", "compose.yaml", web("environment: {A: null, C: "+line("value")+"}, command: "+line("command")))
		open, laptop := options, onLaptop()
		open.Variables = map[string]string{"A": text.Draw(t, "A"), "B": text.Draw(t, "B")}
		laptop.Variables = open.Variables
		want, wantErr := compose.Convert(files, open)
		got, err := compose.Convert(files, laptop)
		g.Expect(err != nil).To(Equal(wantErr != nil), "%v, %v", err, wantErr)
		g.Expect(asStarted(got.Spec.Container)).To(Equal(asStarted(want.Spec.Container)))
	})
})
