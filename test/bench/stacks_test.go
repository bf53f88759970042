package bench

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// BenchmarkStacks takes 1,000 previews of five workloads, each with 20 KiB of inline files, to Ready. It counts requests through a proxy, and reports no time.
func BenchmarkStacks(b *testing.B) {
	const count = 1000
	s, tap := newSite(b), &Tap{}
	defer s.Stop()
	config, stop := Proxy(s.Config, tap)
	defer stop()
	manager, ready := s.manager(config), s.anticipate(count, v1alpha1.ReasonAvailable)
	defer manager.End(syscall.SIGTERM)
	completed := Anticipate(s.Cluster, &appsv1.DeploymentList{}, s.namespace, 5*count, func(deployment *appsv1.Deployment) bool {
		s.Complete(deployment.DeepCopy())
		return deployment.Status.AvailableReplicas > 0
	})
	var previews []*v1alpha1.PreviewApp
	for i := range count {
		file := func(name string) string {
			return fmt.Sprintf("files: [{mountPath: /etc/%s, text: %s}]", name, strings.Repeat(fmt.Sprintf("%s%05d", name, i), 1280))
		}
		previews = append(previews, Stack(s.namespace, fmt.Sprint("p", i), file("app")+`, components: [{name: worker}, {name: api, port: {containerPort: 81}}],
			dependencies: [{name: db, image: db, port: {containerPort: 5432}, `+file("sql")+`}, {name: cache, image: cache, port: {containerPort: 6379}}]`))
	}
	inParallel(previews, func(preview *v1alpha1.PreviewApp) { s.Add(preview) })
	completed()
	ready()
	time.Sleep(time.Second)
	mark, childWrites := tap.Mark(), len(tap.Since(0, func(c Call) bool { return c.Write() && !c.Routine() && !strings.HasPrefix(c.Resource, "previewapps") }))
	b.ReportMetric(float64(childWrites)/float64(len(s.Objects(s.namespace))), "writes-for-each-child")
	b.ReportMetric(float64(len(tap.Writes(0))-childWrites)/count, "status-writes-each")
	b.ReportMetric(float64(len(tap.Work(0))-len(tap.Writes(0)))/count, "reads-each")
	time.Sleep(65 * time.Second)
	b.ReportMetric(float64(len(tap.Work(mark))), "requests-at-rest")
	b.ReportMetric(manager.PeakMiB(), "peak-MiB")
	b.ReportMetric(0, "ns/op")
}
