package workload_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
)

var _ = DescribeTable("A mistake in a workload's names is named", func(fields, cause string) {
	Expect(workload.Validate(spec(fields))).To(MatchError(ContainSubstring(cause)))
},
	Entry(nil, "dnsNames: [a_b]", "spec.dnsNames: only a name server can answer for these. Set spec.discovery to DNS"),
	Entry(nil, "components: [{name: c, anyPort: true, hostname: d}]", "spec.components[c].hostname: the others find an anyPort workload by its host name"),
	Entry(nil, "discovery: DNS, dnsNames: [localhost]", "taken by each pod itself"),
	Entry(nil, "discovery: DNS, dnsNames: [db], dependencies: [{name: db}]", "the name db is taken by the workload db"),
	Entry(nil, "discovery: DNS, dnsNames: [a_b], dependencies: [{name: db, dnsNames: [a_b]}]", "the name a_b is taken by the workload app"),
	Entry(nil, "discovery: DNS, dnsNames: [pg], dependencies: [{name: db, port: {containerPort: 1}, aliases: [pg]}]", "the name pg is taken by the workload db"),
	Entry(nil, "extraHosts: [{name: a_b, address: 192.0.2.1}]", `does not allow the name "a_b"`),
	Entry(nil, "extraHosts: [{name: a, address: host-gateway}]", `"host-gateway" is no IP address`),
	Entry(nil, "extraHosts: [{name: a, address: 'fe80::1%eth0'}]", "is no IP address"),
)

var _ = It("An app's names must fit into an annotation", func() {
	many := spec("discovery: DNS, components: [{name: a}, {name: b, dnsNames: [app]}, {name: c}]")
	Expect(workload.Validate(many)).To(Succeed())
	for i := range 3 * 64 {
		many.Components[i%3].DNSNames = append(many.Components[i%3].DNSNames, fmt.Sprint(strings.Repeat("name.", 40), i))
	}
	Expect(workload.Validate(many)).To(MatchError(ContainSubstring("more than 32 KiB in all")))
})
