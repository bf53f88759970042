package workload_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("An app's databases are", func(dependencies string, expected ...string) {
	var names []string
	for _, w := range workload.Databases(workload.All(Stack("test", "shop", "dependencies: "+dependencies).AppSpec())) {
		names = append(names, w.Name)
	}
	Expect(names).To(ConsistOf(expected))
},
	Entry("those with a well-known image, volume or not", "[{name: a, image: 'mirror:5000/library/postgres:17@sha256:00'}, {name: b, image: minio, storage: {}}]", "a"),
	Entry("or with a well-known port", "[{name: a, image: ours, port: {containerPort: 3306}}]", "a"),
	Entry("and otherwise those with a volume", "[{name: a, image: ours, storage: {}}, {name: b, image: mongo-express}]", "a"),
	Entry("but never a cache", "[{name: a, image: 'redis:7', storage: {}}]"),
)
