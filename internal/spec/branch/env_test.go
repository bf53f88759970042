package branch_test

import (
	"io/fs"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/branch"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A source's Secret", func() {
	const project = `services:
  web: {build: ., ports: ['80:80']}
  my_worker: {build: .}
  pay: {image: pay, environment: {KEY: '${PAY_KEY}'}}
`
	readWith := func(content string, entry v1alpha1.SourceEnvFrom) branch.Reading {
		given := from.DeepCopy()
		entry.SecretRef = keys.SecretRef
		given.EnvFrom = []v1alpha1.SourceEnvFrom{entry}
		tree := fstest.MapFS{"app.yaml": {Data: []byte(content)}, "Dockerfile": {Data: []byte("FROM scratch")}}
		return Must(branch.Read(files{MapFS: tree}, given, branch.Cluster{Keys: policy.Keys{{Kind: workload.Secret, Name: "keys"}: {"KEY"}}}, request))
	}

	It("gives a variable its key as a reference, under the entry's prefix", func() {
		reading := readWith(project, v1alpha1.SourceEnvFrom{EnvFromSource: v1alpha1.EnvFromSource{Prefix: "PAY_"}, Services: []string{}})
		Expect(workload.All(&reading.Template.AppSpec)).To(ContainElement(And(HaveField("Name", "pay"),
			HaveField("Env", ConsistOf(HaveField("ValueFrom.SecretKeyRef", &v1alpha1.KeySelector{ConfigReference: *keys.SecretRef, Key: "KEY"}))))))
	})

	DescribeTable("goes whole", func(content string, services []string, workloads ...string) {
		var got []string
		for _, w := range workload.All(&readWith(content, v1alpha1.SourceEnvFrom{Services: services}).Template.AppSpec) {
			if len(w.EnvFrom) > 0 {
				got = append(got, w.Name)
			}
		}
		Expect(got).To(ConsistOf(workloads))
	},
		Entry("to the built services", project, nil, "app", "my-worker"),
		Entry("to those that are listed, by their names in the file", project, []string{"my_worker", "pay"}, "my-worker", "pay"),
		Entry("to none for an empty list", project, []string{}),
		Entry("to a manifest's listed workload", head+"  components: [{name: worker}]", []string{"worker"}, "worker"),
	)

	It("cannot be taken whole by a manifest's workload that is not listed", func() {
		Expect(readWith(head+"  files: [{mountPath: /a, secret: keys}]", v1alpha1.SourceEnvFrom{Services: []string{"worker"}})).To(faultAt(6, "all of Secret keys"))
	})

	It("has a note for a listed service that is not there", func() {
		Expect(readWith(project, v1alpha1.SourceEnvFrom{Services: []string{"wroker"}}).Notes).To(ContainElement(ContainSubstring("wroker")))
	})
})

var _ = DescribeTable("An override file beside a listed Compose file is named only if it is not read", func(override string, listed []string, named bool) {
	tree := fstest.MapFS{"shop/compose.yaml": {Data: []byte("services: {web: {image: web, ports: ['80:80']}}")}, override: {Data: []byte("services: {}")}}
	reading := Must(branch.Read(files{MapFS: tree}, &v1alpha1.From{Files: listed}, branch.Cluster{}, request))
	Expect(reading.Fault).To(BeEmpty())
	if mention := ContainElement(HavePrefix(override + " is not read")); named {
		Expect(reading.Notes).To(mention)
	} else {
		Expect(reading.Notes).NotTo(mention)
	}
},
	Entry(nil, "shop/compose.preview.yaml", []string{"shop/compose.yaml"}, true),
	Entry(nil, "shop/compose.override.yml", []string{"./shop/compose.yaml"}, true),
	Entry(nil, "shop/compose.preview.yaml", []string{"shop/compose.yaml", "./shop/compose.preview.yaml"}, false),
	Entry(nil, "compose.preview.yaml", []string{"shop/compose.yaml"}, false),
)

var _ = It("seals a repository's Compose secret, and does not blame the files if it cannot", func() {
	tree := files{MapFS: fstest.MapFS{
		"compose.yaml": {Data: []byte("services: {web: {image: web, ports: ['80:80'], secrets: [key]}}\nsecrets: {key: {file: key}}")}, "key": {Data: []byte("hush")},
	}}
	readSealing := func(failure error) (branch.Reading, error) {
		return branch.Read(tree, &v1alpha1.From{}, branch.Cluster{Seal: func([]byte) (string, error) { return "c2VhbGVk", failure }}, request)
	}
	Expect(Must(readSealing(nil)).Template.Files).To(ConsistOf(HaveField("Content", v1alpha1.Content{Base64: new("c2VhbGVk"), Sealed: true})))
	Expect(readSealing(fs.ErrClosed)).Error().To(MatchError(fs.ErrClosed))
})
