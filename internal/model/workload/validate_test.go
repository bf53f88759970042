package workload_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

var _ = DescribeTable("A mistake is named", func(fields, cause string) {
	Expect(workload.Validate(spec(fields))).To(MatchError(ContainSubstring(cause)))
},
	Entry(nil, "volumes: [{name: uploads}], components: [{name: w, mounts: [{volume: upload, mountPath: /u}]}]",
		`spec.components[w].mounts[/u]: there is no volume named "upload". Add it to spec.volumes, which has: uploads`),
	Entry(nil, "mounts: [{volume: u, mountPath: /u}], setup: {args: [a], mounts: [{volume: u, mountPath: /u}]}", "which has: none"),
	Entry(nil, "volumes: [{name: u}], mounts: [{volume: u, mountPath: /u, subPath: a/../..}]", "inside the volume"),
	Entry(nil, "volumes: [{name: u}], mounts: [{volume: u, mountPath: /u, subPath: /a}]", "inside the volume"),
	Entry(nil, "volumes: [{name: u}], mounts: [{volume: u, mountPath: /u/}], files: [{mountPath: /u, configMap: c}]", "the path /u is taken by spec.files"),
	Entry(nil, "dependencies: [{name: d, storage: {mountPath: /d}, files: [{mountPath: /d, text: a}]}]", "taken by spec.dependencies[d].storage"),
	Entry(nil, "files: [{mountPath: /a, entries: [{path: b, text: c}]}, {mountPath: /a/z, text: b}]", "/a/z lies inside spec.files[/a]"),
	Entry(nil, "after: [dbb], dependencies: [{name: db}]", `spec.after: there is no workload named "dbb". Name one of: db, app`),
	Entry(nil, "after: [setup]", `no workload named "setup"`),
	Entry(nil, "after: [app]", "a cycle, app after app,"),
	Entry(nil, "after: [a], jobs: [{name: a, after: [b]}], components: [{name: b, after: [app]}]", "spec.components[b].after: the order is a cycle, b after app after a after b,"),
	Entry(nil, "jobs: [{name: db}], dependencies: [{name: db}]", "spec.jobs[db].name: the name db is taken"),
	Entry(nil, "jobs: [{name: w}], components: [{name: w}]", "is taken"),
	Entry(nil, "checks: [{name: db, image: a}], dependencies: [{name: db}]", "spec.checks[db].name: the name db is taken"),
	Entry(nil, "checks: [{name: j, image: a}], jobs: [{name: j}]", "is taken"),
	Entry(nil, "checks: [{name: e}]", "spec.checks[e]: this check would run the app"),
	Entry(nil, "checks: [{name: e, image: a, healthPath: /}]", "spec.checks[e].healthPath: a check is done when it ends"),
	Entry(nil, "checks: [{name: e, image: a, healthCommand: [a]}]", "spec.checks[e].healthCommand: a check is done when it ends"),
	Entry(nil, "checks: [{name: e, image: a}], after: [e]", "spec.after: e is a check"),
	Entry(nil, "jobs: [{name: app}]", "is taken"),
	Entry(nil, "jobs: [{name: setup}], setup: {args: [a]}", "is taken"),
	Entry(nil, "jobs: [{name: image-check}]", "is taken"),
	Entry(nil, "port: {containerPort: 1}, aliases: [db], dependencies: [{name: db}]", "spec.aliases: the name db is taken by the workload db"),
	Entry(nil, "port: {containerPort: 1}, aliases: [web], components: [{name: c, port: {containerPort: 1}, aliases: [web]}]", "taken by an alias of app"),
	Entry(nil, "port: {containerPort: 1}, aliases: [localhost]", "taken by each pod itself"),
	Entry(nil, "components: [{name: c, anyPort: true, aliases: [d]}]", "only to declared ports"),
	Entry(nil, "port: {containerPort: 80}, extraPorts: [{containerPort: 80}]", "the port 80/TCP twice"),
	Entry(nil, "extraPorts: [{containerPort: 53}, {containerPort: 53, protocol: TCP}]", "the port 53/TCP twice"),
	Entry(nil, "hosts: [{name: m, workload: mial}], dependencies: [{name: mail}], jobs: [{name: j}]", `spec.hosts[m].workload: there is no workload named "mial". Name one of: mail, app`),
	Entry(nil, "hosts: [{name: m, workload: j, port: 1}], jobs: [{name: j}]", "j is a job"),
	Entry(nil, "hosts: [{name: m, workload: w}], components: [{name: w}]", "spec.hosts[m].port: w has no port"),
	Entry(nil, "files: [{mountPath: /a, base64: 'not base64!'}]", "spec.files[/a].base64: illegal"),
	Entry(nil, "files: [{mountPath: /a, entries: [{path: ../b, text: c}]}]", "spec.files[/a].entries[../b]: the path must be"),
	Entry(nil, "files: [{mountPath: /a, entries: [{path: /b, text: c}]}]", "the path must be"),
	Entry(nil, "files: [{mountPath: /a, entries: [{path: ..data, text: c}]}]", "the path must be"),
	Entry(nil, "files: [{mountPath: /a, entries: [{path: b, text: c}, {path: ./b, text: c}]}]", "the file b is in its way"),
	Entry(nil, "files: [{mountPath: /a, entries: [{path: b/c, text: c}, {path: b, text: c}]}]", "the file b/c is in its way"),
	Entry(nil, "generatedSecrets: [PW], healthCommand: [ping, '-p$(PW)']", "cannot expand $(PW) in a probe"),
	Entry(nil, "env: [{name: PW, value: $(OTHER)}], healthCommand: [ping, $(PW)]", "cannot expand $(PW)"),
)

var _ = It("gives a mistake's workload, path, cause and advice apart", func() {
	Expect(workload.Validate(spec("components: [{name: w, mounts: [{volume: u, mountPath: /u}]}]"))).To(Equal(&workload.Mistake{
		Workload: "w", Path: field.NewPath("spec", "components").Key("w").Child("mounts").Key("/u"),
		Cause: `there is no volume named "u"`, Advice: "Add it to spec.volumes, which has: none",
	}))
})

var _ = DescribeTable("It is no mistake to have", func(fields string) {
	Expect(workload.Validate(spec(fields))).To(Succeed())
},
	Entry("a component called setup beside setup", "setup: {args: [a]}, components: [{name: setup}]"),
	Entry("a job called setup", "jobs: [{name: setup}]"),
	Entry("two spellings of one folder, which Kubernetes accepts", "files: [{mountPath: /a, configMap: a}, {mountPath: /a/, secret: b}]"),
	Entry("an heir's volume where the app has a file", "volumes: [{name: v}], files: [{mountPath: /a, text: a}], jobs: [{name: j, mounts: [{volume: v, mountPath: /a}]}]"),
	Entry("a volume on a folder of inline files", "volumes: [{name: v}], files: [{mountPath: /a, entries: [{path: b/c, text: c}]}], mounts: [{volume: v, mountPath: /a/b}]"),
	Entry("one port for both protocols", "port: {containerPort: 53}, extraPorts: [{containerPort: 53, protocol: UDP}]"),
	Entry("a host on a port that is declared too", "extraPorts: [{containerPort: 81}], hosts: [{name: a, port: 81}, {name: b, port: 81}]"),
	Entry("an empty file, and wrapped Base64", `files: [{mountPath: /a, text: ""}, {mountPath: /b, base64: "YW Jj\r\nZA==\n"}]`),
	Entry("a plain or an escaped variable in a probe", "generatedSecrets: [PW], env: [{name: U, value: u}], healthCommand: [ping, $(U), $$(PW)]"),
)

var _ = It("allows 512 KiB of inline files, counts an inherited one once, and names the largest", func() {
	with := func(bytes int) error {
		s := spec("components: [{name: a}, {name: b, files: [{mountPath: /b, entries: [{path: c, base64: YWJj}]}]}]")
		s.Files = []v1alpha1.Files{{MountPath: "/a", Content: v1alpha1.Content{Text: new(strings.Repeat("x", bytes-3))}}}
		return workload.CheckSize(s)
	}
	Expect(with(512 << 10)).To(Succeed())
	Expect(with(512<<10 + 1)).To(MatchError(ContainSubstring("spec.files[/a]: the inline files have 513 KiB, and may have 512. This is the largest")))
})
