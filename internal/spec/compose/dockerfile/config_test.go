package dockerfile_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
	. "neuralops.ca/preview-operator/test/harness"
)

var base = v1alpha1.ImageConfig{
	Image: "base", Entrypoint: []string{"start"}, Cmd: []string{"serve"}, Env: []string{"DATA=/data", "WITHHELD"}, User: "base", WorkingDir: "/srv",
	Ports: []string{"80/tcp"}, Volumes: []string{"/old"}, HealthTest: []string{"CMD", "ok"}, HealthCheck: &v1alpha1.HealthCheck{Retries: 9},
}

func configOf(content string) v1alpha1.ImageConfig {
	return Must(dockerfile.Read([]byte(content), dockerfile.Options{Base: base})).Target.Config
}

func words(all ...string) OmegaMatcher { return HaveExactElements(all) }

var _ = DescribeTable("A Dockerfile makes of its base's config what the builder would", func(lines, field string, want OmegaMatcher) {
	Expect(configOf("FROM base\n" + lines)).To(And(HaveField(field, want), HaveField("Unread", false)))
},
	Entry(nil, "CMD [\"run\"]", "Entrypoint", words("start")),
	Entry(nil, "CMD run  $A", "Cmd", words("/bin/sh", "-c", "run  $A")),
	Entry(nil, "CMD []", "Cmd", BeEmpty()),
	Entry(nil, "ENTRYPOINT []", "Entrypoint", BeEmpty()),
	Entry(nil, "ENTRYPOINT [\"own\"]", "Cmd", BeEmpty()),
	Entry(nil, "CMD [\"run\"]\nENTRYPOINT [\"own\"]", "Cmd", words("run")),
	Entry(nil, "FROM base AS a\nCMD [\"run\"]\nFROM a\nENTRYPOINT [\"own\"]", "Cmd", BeEmpty()),
	Entry(nil, "SHELL [\"bash\", \"-ec\"]\nENTRYPOINT run\nSHELL [\"zsh\"]", "Entrypoint", words("bash", "-ec", "run")),
	Entry(nil, "ARG ID=7\nUSER $ID:app", "User", Equal("7:app")),
	Entry(nil, "WORKDIR app\nWORKDIR ../www", "WorkingDir", Equal("/srv/www")),
	Entry(nil, "VOLUME $DATA/a logs\nVOLUME [\"/old/\"]", "Volumes", words("/old", "/data/a", "/logs")),
	Entry(nil, "EXPOSE 90-91 53/UDP 80 x", "Ports", words("90/tcp", "91/tcp", "53/udp", "80/tcp")),
	Entry(nil, "ARG A=1\nENV DATA=$DATA/a B=$WITHHELD", "Env", words("DATA=/data/a", "WITHHELD", "B")),
	Entry(nil, "HEALTHCHECK CMD curl -f localhost", "HealthTest", words("CMD-SHELL", "curl -f localhost")),
	Entry(nil, "HEALTHCHECK CMD [\"curl\", \"-f\"]", "HealthTest", words("CMD", "curl", "-f")),
	Entry(nil, "HEALTHCHECK NONE", "HealthTest", words("NONE")),
	Entry(nil, "HEALTHCHECK --interval=1m --timeout=500ms --start-period=5s CMD ok", "HealthCheck", Equal(&v1alpha1.HealthCheck{IntervalSeconds: 60, TimeoutSeconds: 1, StartPeriodSeconds: 5})),
	Entry(nil, "FROM base AS a\nFROM a AS b\nVOLUME /b\nENV DATA=/b\nFROM a", "Env", words("DATA=/data", "WITHHELD")),
	Entry(nil, "FROM scratch\nCMD [\"/app\"]", "Entrypoint", BeEmpty()),
	Entry(nil, "ONBUILD CMD later", "Cmd", words("serve")),
)

var _ = DescribeTable("A config is unread", func(content string) {
	Expect(configOf(content).Unread).To(BeTrue())
},
	Entry("on a base that is not known", "FROM other\nENTRYPOINT [\"own\"]"),
	Entry("on a stage with ONBUILD", "FROM base AS a\nONBUILD CMD later\nFROM a"),
	Entry("with another syntax", "# syntax=example.com/other\nFROM base"),
	Entry("where a withheld variable matters", "FROM base\nENV A=$WITHHELD\nUSER $A"),
	Entry("where a word is too long", "FROM base\nVOLUME /"+strings.Repeat("a", 300)),
	Entry("with too many stages", strings.Repeat("FROM base\n", 70)),
	Entry("with no stage", "CMD run"),
)
