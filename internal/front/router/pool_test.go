package router

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
)

var _ = DescribeTable("Behind a Service that publishes unready pods, a pod", func(serving, terminating bool, want pods) {
	conditions := discoveryv1.EndpointConditions{Ready: new(true), Serving: &serving, Terminating: &terminating}
	Expect(podsOf(&discoveryv1.EndpointSlice{Endpoints: []discoveryv1.Endpoint{{Addresses: []string{"10.0.0.1"}, Conditions: conditions}}}, 80)).To(Equal(want))
},
	Entry("is ready once it serves", true, false, pods{ready: []string{"10.0.0.1:80"}}),
	Entry("is starting until then", false, false, pods{starting: []string{"10.0.0.1:80"}}),
	Entry("is neither while it ends", true, true, pods{}),
)
