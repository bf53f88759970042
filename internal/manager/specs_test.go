package manager_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// sealedValue stands in a drawn spec for a value that is sealed for its preview.
const sealedValue = "SEALED"

// Each of these gives awkward values, some of which the CRD must refuse.
var (
	quantities = rapid.OneOf(rapid.SampledFrom([]string{"1", "'100m'", "'64Mi'"}),
		rapid.StringMatching(`[0-9]{1,19}|'[0-9]{1,19}'|'[0-9]{1,3}(\.[0-9]{0,10})?(m|k|Mi|Gi|Pi|Ei|e3|e99999)?'`))
	instants = rapid.StringMatching(`'20[7-9][0-9]-0[1-9]-[0-3][0-9]T[0-2][0-9]:[0-5][0-9]:[0-6]0([.,][0-9]{1,10})?(Z|z|[+-][0-2][0-9]:[0-6]0)'`)
	names    = rapid.StringMatching(`db|setup|1|localhost|[a-z][-a-z0-9]{0,61}[a-z]`)
	paths    = rapid.SampledFrom([]string{"'/data'", "'/etc/shop'", "'/srv'", "'/data/'", "'/a:b'", "'/a/../b'", "'/a b'", "'/%zz'"})
	ports    = rapid.SampledFrom([]string{"1", "80", "8080", "65535"})
	userIDs  = rapid.SampledFrom([]string{"0", "1", "2147483647"})
)

// anySpec draws the spec of a PreviewApp. It writes YAML, since the Go types cannot hold what they could not decode.
// Every ConfigMap, Secret and ServiceAccount that it names is called shop.
var anySpec = rapid.Custom(func(t *rapid.T) string {
	d := specDrawer{T: t, workloads: []string{"app"}, hasVolumes: rapid.Bool().Draw(t, "volumes"), hasDNS: rapid.Bool().Draw(t, "DNS")}
	fields := []string{"image: shop"}
	if d.hasDNS {
		fields = append(fields, "discovery: DNS")
	}
	if d.hasVolumes {
		fields = append(fields, d.volumes())
	}
	for _, workload := range []func() string{d.dependency, d.job, d.component, d.check} {
		if d.sometimes() {
			fields = append(fields, workload())
		}
	}
	return mapping(append(fields, d.container(), d.server(), d.app())...)
})

// specDrawer remembers what it has drawn, so that most references lead somewhere.
type specDrawer struct {
	*rapid.T
	workloads          []string
	hasVolumes, hasDNS bool
}

func (d *specDrawer) sometimes() bool { return rapid.IntRange(0, 3).Draw(d.T, "included") == 3 }

func (d *specDrawer) draw(values *rapid.Generator[string]) string { return values.Draw(d.T, "value") }

func (d *specDrawer) oneOf(choices ...string) string { return d.draw(rapid.SampledFrom(choices)) }

// someOf joins about a quarter of the fields.
func (d *specDrawer) someOf(fields ...string) string {
	var chosen []string
	for _, field := range fields {
		if d.sometimes() {
			chosen = append(chosen, field)
		}
	}
	return joinFields(chosen...)
}

func joinFields(fields ...string) (joined string) {
	for _, field := range fields {
		if field != "" {
			joined += ", " + field
		}
	}
	return strings.TrimPrefix(joined, ", ")
}

func mapping(fields ...string) string { return "{" + joinFields(fields...) + "}" }

func listOfOne(key string, fields ...string) string { return key + ": [" + mapping(fields...) + "]" }

func (d *specDrawer) size() string { return "size: '" + strings.Trim(d.draw(quantities), "'") + "'" }

func (d *specDrawer) volumes() string {
	return listOfOne("volumes", "name: data", d.oneOf(joinFields(d.size(), d.someOf("storageClassName: fast")), "medium: Disk", "medium: Memory, "+d.size()))
}

func (d *specDrawer) workload(key string, fields ...string) string {
	name := d.draw(names)
	d.workloads = append(d.workloads, name)
	return listOfOne(key, append(fields, fmt.Sprintf("name: '%s'", name))...)
}

func (d *specDrawer) dependency() string {
	storage := "storage: " + mapping("mountPath: "+d.draw(paths), d.size(), d.someOf("storageClassName: fast"))
	return d.workload("dependencies", "image: db", d.oneOf("", storage), d.container(), d.server())
}

func (d *specDrawer) job() string {
	return d.workload("jobs", d.oneOf("image: seed", "args: [seed]"), d.someOf("when: "+d.oneOf("Change", "Empty")), d.container())
}

// check is drawn last and adds no name, since nothing may come after a check.
func (d *specDrawer) check() string {
	return listOfOne("checks", fmt.Sprintf("name: '%s'", d.draw(names)), d.oneOf("image: tests", "args: [test]"), d.someOf("timeoutSeconds: "+d.oneOf("1", "86400")), d.container())
}

func (d *specDrawer) component() string {
	return d.workload("components", d.someOf("image: worker"), d.container(), d.server("route: {path: /api}"))
}

// container draws what every workload may have.
func (d *specDrawer) container() string {
	resource := func() string {
		return mapping(d.oneOf("cpu", "memory", "ephemeral-storage") + ": " + d.draw(quantities))
	}
	mounts := ""
	if d.hasVolumes {
		mounts = listOfOne("mounts", "volume: data", "mountPath: "+d.draw(paths), d.someOf("subPath: "+d.oneOf("a/b", "../a"), "readOnly: true", "fill: true"))
	}
	after := fmt.Sprintf("['%s']", d.oneOf(d.workloads...))
	return d.someOf(
		d.oneOf("command: [run]", "command: [run], runAsName: 'www-data:staff'"), "workingDir: "+d.draw(paths), "runAsGroup: "+d.draw(userIDs), d.oneOf("runAsUser: "+d.draw(userIDs), "runAsImageUser: true"), d.process(), d.naming(),
		"resources: "+mapping(d.oneOf("requests: "+resource(), "limits: "+resource(), "requests: "+resource()+", limits: "+resource())),
		"after: "+d.oneOf("[]", after, after+", afterStarted: "+after), d.env(), d.envFrom(), d.files(), mounts, "architecture: arm64",
	)
}

func (d *specDrawer) process() string {
	return d.someOf(
		"tty: true", "stdin: true", "init: true", "readOnlyRoot: true", "stopSignal: "+d.oneOf("SIGINT", "'9'", "SIGH"), "stopSeconds: "+d.oneOf("0", "600"),
		"groups: ['"+d.oneOf("0", "33", "staff")+"']", "sysctls: {"+d.oneOf("net.ipv4.tcp_syncookies", "net.ipv4.ip_unprivileged_port_start", "vm.swappiness")+": '1'}",
		"capabilities: "+mapping(d.someOf("add: ["+d.oneOf("NET_BIND_SERVICE", "CHOWN", "SYS_ADMIN")+"]", "drop: [ALL]")),
	)
}

func (d *specDrawer) naming() string {
	fields := []string{fmt.Sprintf("hostname: '%s'", d.draw(names)), listOfOne("extraHosts", "name: "+d.oneOf("a.b", "a_b"), "address: '"+d.oneOf("192.0.2.1", "::1", "host")+"'")}
	if d.hasDNS {
		fields = append(fields, "dnsNames: ['"+d.oneOf("my_db", "A.b", "a b")+"']", "resolvesOnce: true")
	}
	return d.someOf(fields...)
}

func (d *specDrawer) env() string {
	key := mapping("name: shop, key: a", d.someOf("optional: true"))
	field := mapping("fieldPath: "+d.oneOf("metadata.name", "spec.nothing"), d.someOf("apiVersion: v1"))
	return listOfOne("env", "name: "+d.oneOf("a.b", "PORT", "'a:b c'"), d.oneOf(
		"value: ''", "sealed: "+sealedValue, "valueFrom: {secretKeyRef: "+key+"}", "valueFrom: {configMapKeyRef: "+key+"}", "valueFrom: {fieldRef: "+field+"}"))
}

func (d *specDrawer) envFrom() string {
	return listOfOne("envFrom", d.oneOf("configMapRef: ", "secretRef: ")+mapping("name: shop", d.someOf("optional: true")), d.someOf("prefix: a.b"))
}

func (d *specDrawer) files() string {
	content := joinFields(d.oneOf("text: ''", "text: $(A)", "base64: /w==", "sealed: true, base64: "+sealedValue), d.someOf("executable: true"))
	fromImage := "fromImage: " + mapping("path: "+d.draw(paths), d.someOf("image: files", "oneFile: true"))
	return listOfOne("files", "mountPath: "+d.draw(paths), d.someOf("copy: "+d.oneOf("Writable", "ReadOnly")), d.oneOf(
		fromImage, content, listOfOne("entries", "path: "+d.oneOf("a/b.sql", "'a b'", "../a"), content), joinFields(d.oneOf("configMap: shop", "secret: shop"), d.someOf("key: a"))))
}

// server draws what a workload that keeps running may have. The fields that it is given need a port.
func (d *specDrawer) server(needingPort ...string) string {
	port := "port: " + mapping("containerPort: "+d.draw(ports), d.someOf("setEnv: false", "appProtocol: h2c"))
	check := "healthCheck: " + mapping(d.someOf("awaited: true", "intervalSeconds: 2147483647, timeoutSeconds: 1", "startPeriodSeconds: 2147483647, retries: 2147483647"))
	return joinFields(
		d.oneOf("", "healthCommand: [check]", "healthCommand: [check], "+check, joinFields(port, d.someOf(append(needingPort, "healthPath: "+d.draw(paths))...))),
		d.someOf("args: ['']", "anyPort: true", "onSuccess: "+d.oneOf("Complete", "Restart"), "rollout: "+d.oneOf("StopFirst", "Overlap"), fmt.Sprintf("aliases: ['%s']", d.draw(names)),
			listOfOne("extraPorts", "containerPort: "+d.draw(ports), d.someOf("protocol: UDP"))),
	)
}

// app draws what only the whole app has.
func (d *specDrawer) app() string {
	return d.someOf(
		"expiresAt: "+d.draw(instants), "ttlSeconds: 86400", "replicas: 3", "sleepAfterSeconds: 3600", "access: "+d.oneOf("Public", "None"), "publicPaths: [/hooks]",
		"generatedSecrets: [PORT, _]", "imagePullSecrets: [{name: shop}]", "serviceAccountName: shop", "setup: "+mapping("args: ['']", d.container()),
		listOfOne("hosts", "name: admin", d.someOf(fmt.Sprintf("workload: '%s'", d.oneOf(d.workloads...)), "port: "+d.draw(ports))),
		"about: 'Log in as <b>admin</b>'", "dataFrom: {snapshot: seeded}",
		"callsOwnURL: true", "imageConfigs: [{image: shop, unread: true, entrypoint: [a], cmd: [a], shell: [a], env: [A], user: a, workingDir: a, ports: [a], volumes: [a], onBuild: true, healthTest: [a], healthCheck: {}}]",
		"volumeOrigins: [{volume: data, kind: Anonymous, name: web, inferred: true, mounts: [{service: web, path: /data, readOnly: true}]}]",
	)
}
