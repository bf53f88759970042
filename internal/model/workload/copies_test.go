package workload_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("Copied files are refused", func(fields, why string) {
	app := Stack("ns", "shop", "volumes: [{name: site, size: 1Gi}], mounts: [{volume: site, mountPath: /site}], files: ["+fields+"]")
	Expect(workload.Validate(app.AppSpec())).To(MatchError(ContainSubstring(why)))
},
	Entry("with two sources", "{mountPath: /a, text: a, fromImage: {path: /a}}", "spec.files[/a]: fromImage takes the place of every other source"),
	Entry("from a Secret into a lasting volume", "{mountPath: /site, secret: a, copy: Writable}", "would stay on the volume site"),
	Entry("as one file in the place of a whole volume", "{mountPath: /site, text: a, copy: Writable}", "the file's name for a subPath"),
	Entry("at the path of other files", "{mountPath: /a, configMap: a, copy: Writable}, {mountPath: /a/, configMap: b}", "is taken by"),
)
