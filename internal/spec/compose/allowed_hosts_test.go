package compose_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The preview's hosts", func() {
	const api = "api: {image: example.com/api, ports: ['8000:8000']}"
	short := strings.NewReplacer("$(PREVIEW_HOST)", "WEB", "$(PREVIEW_HOST_API)", "API", "$(PREVIEW_URL)", "//WEB", "$(PREVIEW_URL_API)", "//API", "$$", "$")

	DescribeTable("join a list that has localhost", func(name, value, want string) {
		result := convert(web(fmt.Sprintf("environment: {%s: %q}", name, value), api))
		Expect(short.Replace(envOf(result.Spec.Container)[name])).To(Equal(want))
		Expect(result.Notes).To(BeEmpty())
	},
		Entry("with commas", "ALLOWED_HOSTS", "localhost,127.0.0.1,web", "localhost,WEB,API,127.0.0.1,web"),
		Entry("with a comma at its end", "ALLOWED_HOSTS", "web, .localhost,", "web, .localhost, WEB, API,"),
		Entry("with spaces", "DJANGO_ALLOWED_HOSTS", "[::1] localhost", "[::1] localhost WEB API"),
		Entry("of one entry, for commas and spaces alike", "ALLOWED_HOSTS", "localhost", "localhost,WEB,API, localhost WEB API"),
		Entry("of ASP.NET's", "AllowedHosts", "localhost", "localhost;WEB;API"),
		Entry("of Nextcloud's", "NEXTCLOUD_TRUSTED_DOMAINS", "localhost", "localhost WEB API"),
		Entry("in JSON", "ALLOWED_HOSTS", `["localhost"]`, `["localhost","WEB","API"]`),
		Entry("in JSON with spaces", "ALLOWED_HOSTS", `[ "localhost" ]`, `[ "localhost","WEB","API" ]`),
		Entry("in JSON of several lines", "ALLOWED_HOSTS", "[\n \"web\",\n \"localhost\"\n]", "[\n \"web\",\n \"localhost\",\n \"WEB\",\n \"API\"\n]"),
		Entry("in brackets with no quotes", "ALLOWED_HOSTS", "[localhost]", "[localhost,WEB,API]"),
		Entry("in a tuple", "ALLOWED_HOSTS", `('localhost',)`, `('localhost','WEB','API',)`),
		Entry("in a tuple that lacks its comma", "ALLOWED_HOSTS", `('localhost')`, `('localhost','WEB','API')`),
		Entry("with spaces around its commas", "ALLOWED_HOSTS", "localhost , web", "localhost , WEB , API , web"),
		Entry("with one host on each line", "ALLOWED_HOSTS", "web\nlocalhost\n", "web\nlocalhost\nWEB\nAPI"),
		Entry("in a regular expression of one host", "TRUSTED_HOSTS", `^localhost$$`, `^localhost|WEB|API$`),
		Entry("in a group of one host", "TRUSTED_HOSTS", `^(localhost)$$`, `^(localhost|WEB|API)$`),
		Entry("in Python", "ALLOWED_HOSTS", `['127.0.0.1', 'web']`, `['127.0.0.1', 'WEB', 'API', 'web']`),
		Entry("in a regular expression", "TRUSTED_HOSTS", `^(localhost|web)$$`, `^(localhost|WEB|API|web)$`),
		Entry("that has one of them", "ALLOWED_HOSTS", "localhost,${PREVIEW_HOST}", "localhost,API,WEB"),
		Entry("that is for one host", "ALLOWED_HOST", "localhost", "WEB"),
		Entry("of origins", "CSRF_TRUSTED_ORIGINS", "http://localhost:8000 https://example.com", "//API //WEB https://example.com"),
		Entry("of origins in JSON", "BACKEND_CORS_ORIGINS", `["http://localhost:5173"]`, `["http://localhost:5173","//WEB","//API"]`),
		Entry("of one origin that is not published", "CORS_ORIGIN_WHITELIST", "https://localhost", "https://localhost,//WEB,//API"),
		Entry("but not a single origin, which may become a header", "CORS_ORIGINS", "http://localhost:8000", "//API"),
		Entry("but not one without localhost", "ALLOWED_HOSTS", "notlocalhost,localhost.example.com", "notlocalhost,localhost.example.com"),
		Entry("but not a list of servers", "KAFKA_HOSTS", "localhost,kafka", "localhost,kafka"),
	)

	It("join a list in the Dockerfile", func() {
		result := convert(web("build: ."), "Dockerfile", "FROM scratch\nENV ALLOWED_HOSTS=localhost,web OTHER=localhost")
		Expect(envOf(result.Spec.Container)).To(And(HaveKeyWithValue("ALLOWED_HOSTS", "localhost,$(PREVIEW_HOST),web"), Not(HaveKey("OTHER"))))
	})

	It("stay out of a database that shares the env file", func() {
		result := convert(web("env_file: a.env", "db: {image: 'postgres:17', env_file: a.env}"), "a.env", "ALLOWED_HOSTS=localhost,web")
		Expect(envOf(named(result, "db").Container)).To(HaveKeyWithValue("ALLOWED_HOSTS", "localhost,web"))
	})

	DescribeTable("reach development servers", func(service, vite, rails string) {
		env := envOf(named(convert(web("", "dev: {"+service+"}")), "dev").Container)
		Expect([]string{env["__VITE_ADDITIONAL_SERVER_ALLOWED_HOSTS"], env["RAILS_DEVELOPMENT_HOSTS"]}).To(Equal([]string{vite, rails}))
	},
		Entry("behind the app", "build: ., expose: [5173]", "$(PREVIEW_HOST)", "$(PREVIEW_HOST)"),
		Entry("with a URL of their own", "image: 'node:22', depends_on: [web], ports: ['5173:5173']", ".$(PREVIEW_PARENT_DOMAIN)", "$(PREVIEW_HOST),$(PREVIEW_HOST_DEV)"),
		Entry("that run a bound project", "image: 'node:22', volumes: ['./ui:/app'], expose: [5173]", "$(PREVIEW_HOST)", "$(PREVIEW_HOST)"),
		Entry("in any language's image", "image: 'python:3', volumes: ['./ui:/app']", "$(PREVIEW_HOST)", "$(PREVIEW_HOST)"),
		Entry("that name others", "build: ., environment: {RAILS_DEVELOPMENT_HOSTS: dev, __VITE_ADDITIONAL_SERVER_ALLOWED_HOSTS: dev}", "dev", "dev,$(PREVIEW_HOST)"),
		Entry("but no other image", "image: example.com/dev, depends_on: [web]", "", ""),
	)

	DescribeTable("pass Create React App's server", func(service, value string) {
		Expect(envOf(named(convert(web("", "dev: {"+service+"}")), "dev").Container)[workload.ReactHostCheck]).To(Equal(value))
	},
		Entry("which is built", "build: ., expose: [3000]", "true"),
		Entry("unless the project says otherwise", "build: ., environment: {DANGEROUSLY_DISABLE_HOST_CHECK: 'false'}", "false"),
		Entry("and no other image", "image: example.com/dev, depends_on: [web]", ""),
	)

	It("have a variable for each service", func() {
		Expect(convert(web(`environment: {A: "${PREVIEW_HOST_API} ${PREVIEW_HOST_WEB:-localhost}"}`, api))).To(haveA("$(PREVIEW_HOST_API) $(PREVIEW_HOST)"))
		_, err := compose.Convert(repository(web(`command: "serve ${PREVIEW_HOST_APO}"`, api)), options)
		Expect(err).To(beFault("compose.yaml:2: service web: command: ${PREVIEW_HOST_APO} names no service that has a URL. There are: PREVIEW_HOST_API, PREVIEW_HOST_WEB"))
	})

	It("are named in a note on a WebSocket at localhost", func() {
		Expect(convert(web("environment: {A: 'ws://localhost:8000/live'}", api))).To(haveNote("Write wss://${PREVIEW_HOST_API}"))
	})

	It("can be called by every project", func() { Expect(convert(web("")).Spec.CallsOwnURL).To(BeTrue()) })
})

var _ = It("gives a container a variable of any name", func() {
	result := convert(web(`environment: {"ConnectionStrings:Default": a, "1st name": b, "größe": c}`))
	Expect(envOf(result.Spec.Container)).To(Equal(map[string]string{"ConnectionStrings:Default": "a", "1st name": "b"}))
	Expect(result).To(haveNote(`"größe" is dropped`))
})

var _ = Describe("An env file that the repository lacks", func() {
	source, laptop, build := options, options, options
	source.Variables = map[string]string{"A": "given", "C": "given"}
	laptop.Variables, laptop.Private = source.Variables, func(string) bool { return false }
	build.OnlyBuilds = true

	DescribeTable("has a stand-in", func(from compose.Options, keys, file string, want map[string]string) {
		result := Must(compose.Convert(repository(web(keys), file, "A=example\nB=example"), from))
		Expect(envOf(result.Spec.Container)).To(Equal(want))
		Expect(result.Notes).To(ConsistOf(WithTransform(compose.Note.String, HavePrefix(file+": it stands in for "))))
	},
		Entry("with a source's variables on top", source, "env_file: .env", ".env.example", map[string]string{"A": "given", "B": "example", "C": "given"}),
		Entry("without a shell's", laptop, "env_file: .env", ".env.sample", map[string]string{"A": "example", "B": "example"}),
		Entry("in any folder", options, "env_file: [{path: api/local.env, required: false}]", "api/local.env.dist", map[string]string{"A": "example", "B": "example"}),
		Entry("with a dash in its name", options, "env_file: .env.dev", ".env.dev-sample", map[string]string{"A": "example", "B": "example"}),
		Entry("that is not hidden", options, `environment: {X: "$A"}`, "env.example", map[string]string{"X": "example"}),
		Entry("that ends in .env", options, "env_file: api/.env", "api/sample.env", map[string]string{"A": "example", "B": "example"}),
		Entry("that is the example of .env", options, "env_file: api/.env.local", "api/.env.example", map[string]string{"A": "example", "B": "example"}),
		Entry("for interpolation", source, `environment: {X: "$A $B"}`, ".env.example", map[string]string{"X": "given example"}),
		Entry("below the service's environment", source, "env_file: .env, environment: {A: own, C: own}", ".env.example", map[string]string{"A": "own", "B": "example", "C": "own"}),
	)

	It("is a source's variables, if it is .env and has no example", func() {
		Expect(envOf(Must(compose.Convert(repository(web("env_file: .env")), source)).Spec.Container)).To(Equal(source.Variables))
	})

	It("is otherwise refused, except for a build", func() {
		files := repository(web("env_file: keys.env"))
		_, err := compose.Convert(files, source)
		Expect(err).To(beFault("compose.yaml:2: service web: env_file: the repository lacks keys.env. Commit it, or an example of it as keys.env.example"))
		Expect(compose.Convert(files, build)).Error().NotTo(HaveOccurred())
	})

	It("needs no stand-in where it is there", func() {
		result := convert(web("env_file: .env"), ".env", "A=real", ".env.example", "A=example\nB=example")
		Expect(envOf(result.Spec.Container)).To(Equal(map[string]string{"A": "real"}))
		Expect(result.Notes).To(BeEmpty())
	})

	It("does without a broken example that only interpolation would read", func() {
		Expect(convert(web(`environment: {A: "${A:-default}"}`), ".env.example", "A=1\n<your key here>")).To(And(haveA("default"), haveNote("does not stand in")))
	})
})
