package compose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A value that a Secret provides", func() {
	key := v1alpha1.EnvVarSource{SecretKeyRef: &v1alpha1.KeySelector{ConfigReference: v1alpha1.ConfigReference{Name: "keys"}, Key: "key"}}
	try := func(file string, more ...string) (compose.Result, error) {
		provided := options
		provided.Provided = map[string]v1alpha1.EnvVarSource{"KEY": key, "dotted.key": key}
		return compose.Convert(repository(file, more...), provided)
	}
	whole := func(name string) v1alpha1.EnvVar { return v1alpha1.EnvVar{Name: name, ValueFrom: &key} }
	helper := whole("PREVIEW_VALUE_KEY")

	DescribeTable("reaches the container as a reference", func(keys string, want ...v1alpha1.EnvVar) {
		result := Must(try(web(keys), ".env", "KEY=placeholder\nURL=db://u:${KEY}@db", "a.env", "KEY=placeholder\nA=<$KEY>\ndotted.key=x", "raw.env", "KEY=x"))
		Expect(result.Spec.Env).To(Equal(want))
	},
		Entry("alone", `environment: {KEY: "${KEY}"}`, whole("KEY")),
		Entry("under another name", `environment: {A: $KEY, KEY: own}`, whole("A"), v1alpha1.EnvVar{Name: "KEY", Value: "own"}),
		Entry("with a default, or required", `environment: {A: "${KEY:-x}", B: "${KEY:?}", C: "${UNSET:-${KEY}}"}`, whole("A"), whole("B"), whole("C")),
		Entry("as a bare name", `environment: [KEY]`, whole("KEY")),
		Entry("as a key with no value", `environment: {KEY: null}`, whole("KEY")),
		Entry("inside its own variable", `environment: {KEY: "Bearer ${KEY}"}`, helper, v1alpha1.EnvVar{Name: "KEY", Value: "Bearer $(PREVIEW_VALUE_KEY)"}),
		Entry("through .env", `environment: [URL]`, helper, v1alpha1.EnvVar{Name: "URL", Value: "db://u:$(PREVIEW_VALUE_KEY)@db"}),
		Entry("in an env file", `env_file: a.env`, helper, v1alpha1.EnvVar{Name: "A", Value: "<$(PREVIEW_VALUE_KEY)>"}, whole("KEY"), whole("dotted.key")),
		Entry("in a raw env file", `env_file: [{path: raw.env, format: raw}]`, whole("KEY")),
		Entry("in a health check, within quotes", `healthcheck: {test: "check '${KEY}'"}`, helper, v1alpha1.EnvVar{Name: "PREVIEW_HEALTHCHECK", Value: "check '$(PREVIEW_VALUE_KEY)'"}),
	)

	It("reaches a command", func() {
		spec := Must(try(web(`command: "serve --key=${KEY}", healthcheck: {test: [CMD, check, $KEY]}`))).Spec
		Expect(spec.Args).To(Equal([]string{"serve", "--key=$(PREVIEW_VALUE_KEY)"}))
		Expect(spec.HealthCommand).To(ContainElement(ContainSubstring("{PREVIEW_VALUE_KEY}")))
		Expect(spec.Env).To(ConsistOf(helper))
	})

	It("is mounted as a secret", func() {
		spec := Must(try(web("secrets: [token]") + "secrets: {token: {environment: KEY}}")).Spec
		Expect(spec.Files).To(ConsistOf(v1alpha1.Files{MountPath: "/run/secrets/token", Secret: "keys", Key: "key"}))
	})

	DescribeTable("is refused where text is needed", func(service string) {
		Expect(try(web("", service), ".env", "IMAGE=db:${KEY}")).Error().To(beFault("KEY comes from spec.from.envFrom"))
	},
		Entry(nil, `db: {image: "db:${KEY}"}`),
		Entry(nil, `db: {image: $IMAGE}`),
		Entry(nil, `db: {image: db, ports: ["80:${KEY}"]}`),
		Entry(nil, `db: {image: db, hostname: "${KEY:?}"}`),
	)

	It("leaves the files' own value where text is needed, even in an anchor that a variable shares", func() {
		result := Must(try("x-a: &a '${KEY:-7}'\nx-b: &b {environment: {A: *a, B: !reset null, C: null}}\n" +
			web("<<: *b, expose: [*a], build: {context: ., args: [KEY, 'B=$KEY']}")))
		Expect(workload.WithoutHostVariables(result.Spec.Env)).To(ConsistOf(whole("A")))
		Expect(result.Spec.ExtraPorts).To(ConsistOf(HaveField("ContainerPort", BeEquivalentTo(7))))
		Expect(result.Builds[0].Args).To(Equal(map[string]string{"B": ""}))
		Expect(result).To(haveNote("expose: KEY comes from spec.from.envFrom"))
	})
})

var _ = DescribeTable("A key with no value unsets what an env file gives it", func(environment string) {
	Expect(envOf(convert(web("env_file: a.env, environment: "+environment), "a.env", "KEY=1\nA=2").Spec.Container)).To(Equal(map[string]string{"A": "2"}))
},
	Entry(nil, "{KEY: null}"),
	Entry(nil, "[KEY]"),
)
