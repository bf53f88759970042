package compose_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

func services(lines ...string) string { return "services:\n  " + strings.Join(lines, "\n  ") + "\n" }

// sharedFiles are what the included and extended files name.
var sharedFiles = []string{"api/Dockerfile", "FROM scratch\nEXPOSE 90", "api/a.conf", "of the api", "api/api.env", "FROM_FILE=api", "api/key", "k", "a.conf", "of the root"}

var _ = DescribeTable("A project in several files is converted like the same project in one", func(flat, main string, files ...string) {
	for _, provided := range []map[string]v1alpha1.EnvVarSource{nil, {"GIVEN": {SecretKeyRef: &v1alpha1.KeySelector{Key: "GIVEN"}}}} {
		with := options
		with.Provided = provided
		want := Must(compose.Convert(repository(flat, sharedFiles...), with))
		got := Must(compose.Convert(repository(main, append(files, sharedFiles...)...), with))
		Expect(Must(yaml.Marshal(got.Spec))).To(MatchYAML(Must(yaml.Marshal(want.Spec))))
		Expect(Must(yaml.Marshal(got.Builds))).To(MatchYAML(Must(yaml.Marshal(want.Builds))))
	}
},
	Entry("with include, whose paths count from its own folder",
		web("depends_on: [api]", "api: {build: ./api, env_file: api/api.env, volumes: ['./api/a.conf:/etc/a.conf', './a.conf:/etc/b.conf', 'rows:/rows'], secrets: [key]}")+"volumes: {rows: }\nsecrets: {key: {file: api/key}}",
		"include: [api/compose.yaml]\n"+web("depends_on: [api]"),
		"api/compose.yaml", services("api: {build: ., env_file: api.env, volumes: ['./a.conf:/etc/a.conf', '${PWD}/a.conf:/etc/b.conf', 'rows:/rows'], secrets: [key]}")+"volumes: {rows: }\nsecrets: {key: {file: key}}"),
	Entry("with nothing but include", web(""), "include: [all.yaml, empty.yaml]", "all.yaml", web(""), "empty.yaml", "# Nothing yet."),
	Entry("with an included project's own .env, below the main one's",
		"name: shop\n"+web("environment: {A: main, B: ''}", "api: {image: a, environment: {A: main, B: own-main, C: own, D: 'shop $$5', E: 'x$GIVEN'}}"),
		"name: shop\ninclude: [api/compose.yaml]\n"+web("environment: {A: $A, B: $B}"), ".env", "A=main", "api/.env", "A=own\nB=own-$A\nC=own",
		"api/compose.yaml", "name: other\n"+services("api: {image: a, environment: [A=$A, B=$B, C, 'D=$COMPOSE_PROJECT_NAME $$5', E=x$GIVEN]}")),
	Entry("with a secret and a config whose variable only the included project has",
		web("secrets: [s], configs: [c]")+"secrets: {s: {file: api/key}}\nconfigs: {c: {content: k}}",
		"include: [api/compose.yaml]", "api/.env", "K=k", "api/compose.yaml", web("secrets: [s], configs: [c]")+"secrets: {s: {environment: K}}\nconfigs: {c: {environment: K}}"),
	Entry("with the long form of include",
		web("", "api: {build: ./api, environment: {A: listed, B: '2'}}"),
		"include: [{path: [deploy/a.yaml, '${OVER:-deploy/b.yaml}'], project_directory: api, env_file: deploy/vars}]\n"+web(""), "deploy/vars", "A=listed", "api/.env", "A=unread",
		"deploy/a.yaml", services("api: {build: ., environment: {A: $A, B: 1}}"), "deploy/b.yaml", services("api: {environment: {B: 2}}")),
	Entry("with an include within an include, and one file reached twice",
		web("", "api: {build: ./api, dns_search: [a], command: [x]}"),
		"include: [deploy/one.yaml, deploy/two.yaml]\n"+web(""), "deploy/one.yaml", "include: [../api/compose.yaml]", "deploy/two.yaml", "include: [../api/compose.yaml]",
		"api/compose.yaml", services("api: {build: ., dns_search: [a], command: [x]}")),
	Entry("with an included service that the override file changes",
		web("", "api: {image: a, environment: {A: '1', B: '3'}}"),
		"include: [api/compose.yaml]\n"+web(""), "compose.override.yaml", services("api: {environment: {B: 3}, ports: !reset []}"),
		"api/compose.yaml", services("api: {image: a, environment: {A: 1, B: 2}, ports: [90]}")),
	Entry("with extends of another file, whose other services and .env do not count",
		web("environment: {A: main, B: '2', C: '$$', D: 'x$GIVEN'}, volumes: ['./api/a.conf:/etc/a.conf', './a.conf:/etc/b.conf']"),
		web("extends: {file: api/base.yaml, service: base}, environment: {B: 2}, volumes: ['./a.conf:/etc/b.conf'], command: !reset []"), ".env", "A=main", "api/.env", "A=unread",
		"api/base.yaml", "x-env: &env {A: $A, B: 1, C: '$$', D: x$GIVEN}\n"+services("base: {environment: *env, volumes: ['./a.conf:/etc/a.conf'], command: [x]}", "other: {image: '${LACKING:?}'}")),
	Entry("with a chain of extends through three files",
		web("", "one: {build: ./api, environment: {A: '1', B: '2'}}", "two: {build: ./api, environment: {A: '1', B: '2'}}"),
		"x-base: &base {extends: {file: deploy/middle.yaml, service: near}}\n"+web("", "one: {<<: *base}", "two: *base"),
		"deploy/middle.yaml", services("near: {extends: far, environment: {B: 2}}", "far: {extends: {file: ../api/base.yaml, service: near}}"),
		"api/base.yaml", services("near: {build: ., environment: {A: 1}}")),
	Entry("with extends that names its own file", web("", "two: {image: example.com/web}"), web("", "two: {extends: {file: compose.yaml, service: web}, ports: !reset []}")),
	Entry("with extends of an included service",
		web("", "two: {build: ./api, command: [x]}", "api: {build: ./api}"),
		"include: [api/compose.yaml]\n"+web("", "two: {extends: api, command: [x]}"), "api/compose.yaml", services("api: {build: .}")),
)

var _ = DescribeTable("A fault of include or extends names its file and line", func(fault, main string, files ...string) {
	Expect(compose.Convert(repository(main, files...), options)).Error().To(beFault(fault))
},
	Entry(nil, "compose.yaml:3: gone.yaml cannot be read: the repository lacks it", "include:\n- a.yaml\n- gone.yaml", "a.yaml", web("")),
	Entry(nil, "compose.yaml:1: ../a.yaml cannot be read: it lies outside the repository", "include: [../a.yaml]"),
	Entry(nil, "compose.yaml:1: a.yaml cannot be read: it lies outside the repository", "include: [a.yaml]", "a.yaml@", "../a.yaml"),
	Entry(nil, "compose.yaml:1: .. cannot be its project_directory: it lies outside", "include: [{path: a.yaml, project_directory: ..}]", "a.yaml", web("")),
	Entry(nil, "compose.yaml:1: ../vars cannot be read: it lies outside", "include: [{path: a.yaml, env_file: ../vars}]", "a.yaml", web("")),
	Entry(nil, "compose.yaml:1: the repository lacks its env_file vars", "include: [{path: a.yaml, env_file: vars}]", "a.yaml", web("")),
	Entry(nil, "compose.yaml:1: oci://example.com/a is not in the repository", "include: ['oci://example.com/a']"),
	Entry(nil, "compose.yaml:1: each entry of include needs the path", "include: [{}]"),
	Entry(nil, "compose.yaml:1: required variable A is missing", "include: ['${A:?}']"),
	Entry(nil, "b/b.yaml:1: this is a cycle: a.yaml needs b/b.yaml needs a.yaml", "include: [a.yaml]", "a.yaml", "include: [b/b.yaml]", "b/b.yaml", "include: [../a.yaml]"),
	Entry(nil, "and 8 deep", "include: [again/compose.yaml]", "again@", "."),
	Entry(nil, "a/a.yaml:2: ", "include: [a/a.yaml]", "a/a.yaml", "services:\n  a: [\n"),
	Entry(nil, "a/a.yaml:1: jobs is not supported", "include: [a/a.yaml]", "a/a.yaml", "jobs: {}"),
	Entry(nil, "a/a.yaml:3: service api: imagee: Compose has no such key", "include: [a/a.yaml]\n"+web(""), "a/a.yaml", "services:\n  api:\n    imagee: a"),
	Entry(nil, "a/a.yaml:4: service api: privileged", "include: [a/a.yaml]\n"+web(""), "a/a.yaml", "services:\n  api:\n    image: a\n    privileged: true"),
	Entry(nil, "a/a.yaml:2: service api: volumes: ../x lies outside", "include: [a/a.yaml]\n"+web(""), "a/a.yaml", services("api: {image: a, volumes: ['../../x:/x']}")),
	Entry(nil, "compose.yaml:2: service web: extends: ../a.yaml cannot be read: it lies outside", web("extends: {file: ../a.yaml, service: a}")),
	Entry(nil, `compose.yaml:2: service web: extends: a.yaml has no service named "b"`, web("extends: {file: a.yaml, service: b}"), "a.yaml", services("a: {}")),
	Entry(nil, "a.yaml:2: service a: extends: this is a cycle", web("extends: {file: a.yaml, service: a}"), "a.yaml", services("a: {extends: {file: a.yaml, service: a}}")),
	Entry(nil, "a.yaml:2: service a: extends: these services extend each other in a cycle", web("extends: {file: a.yaml, service: a}"), "a.yaml", services("a: {extends: b}", "b: {extends: a}")),
	Entry(nil, "b.yaml:3: service web: privileged", web("extends: {file: a.yaml, service: a}"), "a.yaml", services("a: {extends: {file: b.yaml, service: b}}"), "b.yaml", "services:\n  b:\n    privileged: true"),
	Entry(nil, "compose.yaml:2: service web: privileged", web("extends: {file: a.yaml, service: a}, privileged: true"), "a.yaml", services("a: {privileged: false}")),
	Entry(nil, "compose.yaml:3: service web: extends: api is both included and changed", "include: [a.yaml]\n"+web("extends: api", "api: {command: x}"), "a.yaml", services("api: {image: a}")),
)

var _ = DescribeTable("A private value stays sealed on its way through another file", func(private, main string, files ...string) {
	with := options
	with.Variables, with.Private = map[string]string{"SHELL_KEY": "hunter2"}, func(name string) bool { return name == private }
	with.Seal = func(value []byte) (string, error) { return fmt.Sprintf("sealed-%x", value), nil }
	spec := string(Must(yaml.Marshal(Must(compose.Convert(repository(main, files...), with)).Spec)))
	Expect(spec).To(And(ContainSubstring("sealed-%x", "hunter2"), Not(ContainSubstring("hunter2"))))
},
	Entry("from the shell, through include", "", "include: [a/a.yaml]", "a/a.yaml", web("environment: {A: $SHELL_KEY}")),
	Entry("from the shell, through extends", "", web("extends: {file: a.yaml, service: a}"), "a.yaml", services("a: {environment: [SHELL_KEY]}")),
	Entry("from an included project's .env", "a/.env", "include: [a/a.yaml]", "a/a.yaml", web("environment: {A: $A}"), "a/.env", "A=hunter2"),
	Entry("from a private file that is included", "a/a.yaml", "include: [a/a.yaml]", "a/a.yaml", web("environment: {A: hunter2}")),
	Entry("from a private file that is extended", "a.yaml", web("extends: {file: a.yaml, service: a}"), "a.yaml", services("a: {command: [run, hunter2]}")),
)

var _ = DescribeTable("The variables that are not set get one note, whichever file has them", func(command, note string) {
	result := convert("include: [a.yaml]\n"+web("command: $B $A"), "a.yaml", services("a: {image: a, command: "+command+"}"))
	Expect(result.Notes).To(ConsistOf(HaveField("Text", HavePrefix(note+". Values go in "))))
},
	Entry(nil, "$A", "$A and $B are not set, so they are empty"),
	Entry(nil, "$C $D $E $F $G", "$A, $B, $C, $D, $E and 2 more are not set, so they are empty"),
)
