package compose_test

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

const clean = `services:
  web:
    image: example.com/web
    ports:
    - 80:8080
    environment:
      A: é
    depends_on: [db]
  db:
    image: postgres
`

var _ = DescribeTable("A file as people save it gives the same spec", func(file string) {
	Expect(convert(file).Spec).To(Equal(convert(clean).Spec))
},
	Entry("with CRLF", strings.ReplaceAll(clean, "\n", "\r\n")),
	Entry("with a byte-order mark", "\ufeff"+clean),
	Entry("in UTF-16", func() string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		return encoded
	}()),
	Entry("with a version, and marks around it", "---\nversion: '3.8'\n"+clean+"...\n"),
	Entry("with anchors, extends and the other forms", `x-a: &a {environment: [A=é]}
		services:
		  base: {image: example.com/web, profiles: [never]}
		  web: {<<: *a, extends: base, profiles: !reset [], ports: [{target: 8080, published: 80}], depends_on: {db: {condition: service_started}}}
		  db: {image: postgres}`),
)

var _ = Describe("The look-up", func() {
	set := func(value string) string { return "services: {web: {environment: {A: " + value + "}}}" }

	It("takes the override file, unless there is one for previews", func() {
		Expect(convert(clean, "compose.override.yaml", set("override"))).To(haveA("override"))
		Expect(convert(clean, "compose.override.yaml", set("override"), "compose.preview.yaml", set("preview"))).To(haveA("preview"))
	})

	It("explains that the override file is not read", func() {
		onLaptop := options
		onLaptop.Private = func(string) bool { return false }
		explained := func(more ...string) string {
			result, err := compose.Convert(repository(clean, more...), onLaptop)
			Expect(err).NotTo(HaveOccurred())
			return fmt.Sprint(result.Explanations)
		}
		Expect(explained("compose.override.yaml", set("a"), "compose.preview.yaml", set("b"))).To(ContainSubstring("compose.override.yaml is not read"))
		Expect(explained("compose.override.yaml", set("a")) + explained("compose.preview.yaml", set("b"))).NotTo(ContainSubstring("is not read"))
	})

	It("counts paths from the first file, and lets given variables win", func() {
		files := repository("", "deploy/a.yml", clean, "b.yml", set("'$B $C'"), "deploy/.env", "B=1\nC=2")
		Expect(compose.Convert(files, compose.Options{Files: []string{"deploy/a.yml", "b.yml"}, Variables: map[string]string{"C": "3"}})).To(haveA("1 3"))
	})

	It("runs the profiles that are given, or else those in .env", func() {
		files := repository(clean+"  a: {image: a, profiles: [a]}\n  b: {image: b, profiles: [b]}", ".env", "COMPOSE_PROFILES=a")
		Expect(compose.Convert(files, options)).To(haveNote("service b: profiles: left out"))
		Expect(compose.Convert(files, compose.Options{Profiles: []string{"b"}})).To(haveNote("service a: profiles: left out"))
	})
})

var _ = DescribeTable("A mistake is named with its file and line", func(lines, want string) {
	_, err := compose.Convert(repository(clean+"  "+lines, "bad.env", "A=1\nB C=2", "out@", "../x", "absolute@", "/etc/passwd", "loop@", "loop",
		"Dockerfile", "FROM a AS dev", "mac.env", "A=1\rB=2\r"), options)
	Expect(err).To(beFault(want))
},
	Entry(nil, "  ports: [80\n", "compose.yaml:1"),
	Entry(nil, "  image: other", `compose.yaml:11: the key "image" is here twice; the first is in line 10`),
	Entry(nil, "  enviroment: {}", "compose.yaml:11: service db: enviroment: Compose has no such key"),
	Entry(nil, "  healthcheck: {tset: a}", "compose.yaml:11: services.db.healthcheck additional properties 'tset' not allowed. Check the spelling"),
	Entry(nil, "\n---\n", "this document is empty"),
	Entry(nil, "  ports: 80", "compose.yaml:11: services.db.ports must be a"),
	Entry(nil, "  ports:\n    - 1:1\n    - 80:http", "compose.yaml:13: invalid containerPort: http"),
	Entry(nil, "  user: ${WHO:?say who}", "compose.yaml:11: error while interpolating services.db.user: required variable WHO is missing a value: say who"),
	Entry(nil, "  depends_on:\n    - cache", `compose.yaml:12: service db: depends_on: there is no service named "cache"`),
	Entry(nil, "  depends_on: [web]", "compose.yaml:8: service web: depends_on: this is a cycle: web needs db needs web"),
	Entry(nil, "  volumes: ['rows:/a']", `compose.yaml:11: service db: volumes: there is no volume named "rows"`),
	Entry(nil, "  secrets: [key]", `compose.yaml:11: service db: secrets: "key" is not declared`),
	Entry(nil, "  env_file: gone.env", "compose.yaml:11: service db: env_file: the repository lacks gone.env"),
	Entry(nil, "  build: {context: ., target: deb}", `compose.yaml:11: service db: build: its Dockerfile has no stage named "deb"`),
	Entry(nil, "  user:\u00a0a\n    init: true", `The line starts "    user:\u00a0a"`),
	Entry(nil, "  env_file: mac.env", "mac.env: its lines end in CR"),
	Entry(nil, "  env_file: bad.env", "bad.env:2: "),
	Entry(nil, "  x-preview: {jobs: true}", `compose.yaml:11: service db: x-preview: it takes skip and job`),
	Entry(nil, "  environment: {A: $PREVIEW_URL_DB}", "compose.yaml:11: service db: environment: ${PREVIEW_URL_DB} names no service that has a URL"),
	Entry(nil, "  build: {context: ., args: {A: $PREVIEW_URL}}", "compose.yaml:11: service db: build: ${PREVIEW_URL} is known only once"),
	Entry(nil, "other: {command: a}", "compose.yaml:11: service other: it has neither an image nor a build"),
	Entry(nil, "other: {image: Upper}", `compose.yaml:11: service other: image: "Upper" is not`),
	Entry(nil, "  healthcheck: {test: [curl, x]}", "compose.yaml:11: service db: healthcheck: a test that is a list must start with CMD"),
	Entry(nil, "  build: {context: ., ssh: {'k=/etc/key': }}", "cannot be passed to a builder"),
	Entry(nil, "  build: {context: ., secrets: [{source: s, target: 'a,src=/etc/key'}]}", "cannot be passed to a builder"),
	Entry(nil, "  build: {context: 'https://example.com/a.git', dockerfile: /etc/key}", "cannot be passed to a builder"),
	Entry(nil, "  build: {context: ., additional_contexts: {a: 'oci-layout:///etc'}}", "outside the repository"),
	Entry(nil, "  privileged: true", "compose.yaml:11: service db: privileged: "),
	Entry(nil, "  cap_add: [NET_ADMIN]", "service db: cap_add: "),
	Entry(nil, "  devices: ['/dev/a:/dev/a']", "service db: devices: "),
	Entry(nil, "  network_mode: host", "service db: network_mode: "),
	Entry(nil, "  volumes: ['/var/run/docker.sock:/s']", "service db: volumes: /var/run/docker.sock lies outside the repository, and a preview has no Docker engine"),
	Entry(nil, "  volumes: ['~/.colima/engine:/s']", "or leave the service out with x-preview: {skip: true}"),
	Entry(nil, "  extends: {file: /etc/passwd, service: a}", "compose.yaml:11: service db: extends: /etc/passwd cannot be read: it lies outside"),
	Entry(nil, "\ninclude: [/etc/passwd]", "compose.yaml:12: /etc/passwd cannot be read: it lies outside"),
	Entry(nil, "  env_file: /etc/passwd", "outside the repository"),
	Entry(nil, "  env_file: ../x", "outside the repository"),
	Entry(nil, "  volumes: ['./out:/a']", "outside the repository"),
	Entry(nil, "  volumes: ['./absolute:/a']", "outside the repository"),
	Entry(nil, "  volumes: ['~/.ssh:/a']", "outside the repository"),
	Entry(nil, "  volumes: ['./loop:/a']", "too many links"),
	Entry(nil, "  build: ../x", "outside the repository"),
	Entry(nil, "  secrets: [key]\nsecrets: {key: {file: /etc/passwd}}", "outside the repository"),
)

var _ = It("reads nothing of the process's own environment or disk", func() {
	GinkgoT().Setenv("LEAK", "secret")
	labels := filepath.Join(GinkgoT().TempDir(), "labels")
	Expect(os.WriteFile(labels, []byte("not valid at all"), 0o600)).To(Succeed())
	result := convert(web(`environment: [LEAK, "A=${LEAK}"], env_file: a.env, label_file: `+labels+`, build: {context: ., args: [LEAK]}`), "a.env", "B=$LEAK\nLEAK\n", ".env", "LEAK\n")
	Expect(fmt.Sprintf("%+v", result)).To(And(ContainSubstring("Name:B"), Not(ContainSubstring("secret"))))
})

type failingFS struct{ fstest.MapFS }

func (f failingFS) Open(name string) (fs.File, error) {
	if name == "Dockerfile" {
		return nil, io.ErrUnexpectedEOF
	}
	return f.MapFS.Open(name)
}

var _ = It("blames no file for a file system that fails, even where that file may be missing", func() {
	Expect(compose.Convert(failingFS{repository(web("build: ."), "Dockerfile", "FROM a")}, options)).Error().To(MatchError(io.ErrUnexpectedEOF))
})

var _ = It("explains the variables that are not set in the same order each time", func() {
	notes := convert(web("environment: {" + times(9, "A%[1]d: $V%[1]d,") + "}")).Explanations
	Expect(len(notes)).To(BeNumerically(">=", 9))
	for i, note := range notes[:9] {
		Expect(note.Text).To(HavePrefix(fmt.Sprint("$V", i+1)))
	}
})
