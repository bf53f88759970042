package stop

import (
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestStop(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Stop")
}

// Each process is its number, its parent's, and its container.
var _ = DescribeTable("A container's first process", func(want int, processes ...string) {
	proc := fstest.MapFS{"self": {}}
	for _, process := range append(processes, "90 0 own") {
		fields := strings.Fields(process)
		proc[fields[0]+"/status"] = &fstest.MapFile{Data: []byte("Name:\ta\nPPid:\t" + fields[1] + "\n")}
		proc[fields[0]+"/cgroup"] = &fstest.MapFile{Data: []byte(fields[2])}
	}
	Expect(firstProcess(proc, 90)).To(Equal(want))
},
	Entry("is process 1", 1, "1 0 own", "7 1 own"),
	Entry("unless the pod shares its processes", 9, "1 0 pause", "5 0 sidecar", "9 0 own", "8 1 own", "12 0 own"),
	Entry("is process 1 if that has moved to another cgroup", 1, "1 0 own/init.scope"),
)
