package workload_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A volume starts from the saved one", func(fields, volumes string, expected ...string) {
	var saved []v1alpha1.SnapshotVolume
	Expect(yaml.UnmarshalStrict([]byte(volumes), &saved)).To(Succeed())
	var pairs []string
	for _, match := range workload.MatchSaved(Stack("test", "shop", fields).AppSpec(), saved) {
		pairs = append(pairs, match.Name+" from "+match.From.Name)
	}
	Expect(pairs).To(ConsistOf(expected))
},
	Entry("of its name", "volumes: [{name: a}, {name: b}]", "[{name: a}, {name: c}]", "a from a"),
	Entry("of its name and kind", "volumes: [{name: a}], dependencies: [{name: b, storage: {}}]", "[{name: a, storage: true}, {name: b, storage: true}]", "b from b"),
	Entry("unless it is scratch space", "volumes: [{name: a, medium: Disk}]", "[{name: a}]"),
	Entry("of its origin, whatever the names",
		"volumes: [{name: a}, {name: b}], volumeOrigins: [{volume: a, kind: Key, name: a}, {volume: b, kind: Key, name: b}]",
		"[{name: a, origin: {kind: Key, name: b}}, {name: a-2, origin: {kind: Key, name: a}}]", "a from a-2", "b from a"),
	Entry("not of its name, if the origins differ", "volumes: [{name: a}], volumeOrigins: [{volume: a, kind: Key, name: a}]", "[{name: a, origin: {kind: Folder, name: a}}]"),
	Entry("of its name, if only one has an origin", "volumes: [{name: a}, {name: b}], volumeOrigins: [{volume: a, kind: Key, name: a}]",
		"[{name: a}, {name: b, origin: {kind: Key, name: c}}]", "a from a", "b from b"),
	Entry("that no other volume has by its origin", "volumes: [{name: a}, {name: b}], volumeOrigins: [{volume: b, kind: Key, name: b}]",
		"[{name: a, origin: {kind: Key, name: b}}]", "b from a"),
)
