package render_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	levels "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// podsOf lists every kind of pod that an app can have.
func podsOf(r render.Renderer) (all []corev1.PodTemplateSpec) {
	for _, w := range r.Workloads {
		if w.IsJob() {
			job, _ := r.Job(w)
			all = append(all, job.Spec.Template)
		} else {
			all = append(all, templateOf(r, w.Name), r.NewImageCheck(w).Spec.Template)
		}
	}
	return all
}

// The job inherits most fields, and the dependency borrows the app's fills.
var _ = DescribeTable("Pod Security admits the helper at the level that the workload needs", func(level levels.Level, fields string) {
	evaluator := Must(policy.NewEvaluator(policy.DefaultChecks(), nil))
	for _, discovery := range []string{"Hosts", "DNS"} {
		r := inCluster("discovery: " + discovery + ", command: [a], port: {containerPort: 80}, volumes: [{name: site, size: 1Gi}, {name: tmp, medium: Memory}], " +
			"jobs: [{name: seed}], dependencies: [{name: db, image: db, mounts: [{volume: site, mountPath: /www, readOnly: true}]}], " + fields)
		r.Settings.Isolation, r.Settings.RouterAddress = true, "10.96.0.5"
		Expect(workload.Validate(r.App.AppSpec())).To(Succeed())
		for _, pod := range podsOf(r) {
			verdict := policy.AggregateCheckResults(evaluator.EvaluatePod(levels.LevelVersion{Level: level, Version: levels.LatestVersion()}, &pod.ObjectMeta, &pod.Spec))
			Expect(verdict.Allowed).To(BeTrue(), verdict.ForbiddenDetail())
		}
	}
},
	Entry("with a terminal, an init and groups", levels.LevelRestricted, "tty: true, stdin: true, init: true, groups: ['0', '44']"),
	Entry("with a stop signal and a supervisor", levels.LevelRestricted, "stopSignal: SIGINT, stopSeconds: 5, onSuccess: Restart, readOnlyRoot: true"),
	Entry("with sysctls", levels.LevelRestricted, "sysctls: {net.ipv4.tcp_rmem: '1 2 3', net.ipv4.ip_unprivileged_port_start: '80'}"),
	Entry("with capabilities", levels.LevelRestricted, "stopSignal: SIGINT, capabilities: {add: [NET_BIND_SERVICE], drop: [NET_RAW]}"),
	Entry("with a health check", levels.LevelRestricted, "healthCommand: [b], healthCheck: {awaited: true}"),
	Entry("with names", levels.LevelRestricted, "hostname: web, resolvesOnce: true, extraHosts: [{name: a, address: 192.0.2.1}], callsOwnURL: true"),
	Entry("with fills", levels.LevelRestricted, "mounts: [{volume: site, mountPath: /site, fill: true}, {volume: tmp, mountPath: /tmp, fill: true}]"),
	Entry("with a bind in a volume", levels.LevelRestricted, "runAsUser: 7, runAsGroup: 0, "+boundSite),
	Entry("with copies", levels.LevelRestricted,
		"files: [{mountPath: /a, text: a, copy: Writable}, {mountPath: /b, secret: b, copy: ReadOnly}, {mountPath: /c, fromImage: {image: folder, path: /c}}]"),
	Entry("with a user by name", levels.LevelBaseline, "runAsName: www, stopSignal: SIGINT, capabilities: {drop: [ALL]}, files: [{mountPath: /a, text: a, copy: Writable}]"),
	Entry("with the image's user", levels.LevelBaseline, "runAsImageUser: true, onSuccess: Restart, capabilities: {add: [CHOWN], drop: [ALL]}, "+filledSite),
)
