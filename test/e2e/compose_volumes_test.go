package e2e_test

import (
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("keeps a Compose project's data when a commit renames a service, binds the folder around another, and adds a file to one", func() {
	const idle = `image: 'busybox:1.37', user: '1000', command: [sh, -c, 'trap exit TERM; sleep inf & wait']`
	const web = "services:\n  web: {image: '" + Image + "', user: '101', ports: ['80:8080']}\n"
	preview := Preview(installed(), "kept")
	convert := func(files fstest.MapFS) {
		next := Must(compose.Convert(files, compose.Options{})).Spec
		workload.KeepVolumes(&next, &preview.Spec.AppSpec)
		preview.Spec.AppSpec = next
	}
	convert(fstest.MapFS{"compose.yaml": {Data: []byte(web + "  old: {" + idle + ", volumes: [/own, './kv:/kv', './data/uploads:/uploads']}")}})
	cluster.Add(preview)
	DeferCleanup(func() { cluster.Remove(preview) })
	cluster.Await(preview, HaveReason(v1alpha1.ReasonAvailable))
	runIn(preview, "old", "sh", "-c", "printf a >/own/row; printf b >/kv/row; printf c >/uploads/row")

	cluster.Edit(preview, func() {
		convert(fstest.MapFS{
			"compose.yaml": {Data: []byte(web + "  new: {" + idle + ", volumes: ['./data:/data:ro', './kv:/kv', /own]}")}, "kv/seeds/first": {Data: []byte("d")},
		})
	})
	cluster.Await(preview, HaveField("Status.ObservedGeneration", preview.Generation), HaveReason(v1alpha1.ReasonAvailable))
	Expect(runIn(preview, "new", "sh", "-c", "printf e >/kv/later; cat /own/row /kv/row /data/uploads/row /kv/seeds/first /kv/later")).To(Equal("abcde"))
})
