package cluster

import (
	"fmt"
	"testing"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

const withVolume = "volumes: [{name: data, size: 1Gi}], mounts: [{volume: data, mountPath: /data}]"

// BenchmarkBaseline measures what starting with data costs a new preview, and the preview that the data is from.
func BenchmarkBaseline(b *testing.B) {
	s := newForgeSite(b)
	b.Run("100MiB", s.startWithData)
	b.Run("20Requests", s.manyRequests)
}

func (s forgeSite) inApp(preview *v1alpha1.PreviewApp, script string) string {
	return Kubectl(s.namespace, "exec", "deployment/"+render.Name(preview, v1alpha1.WorkloadApp), "--", "sh", "-c", script)
}

func (s forgeSite) timeToReady(preview *v1alpha1.PreviewApp) float64 {
	arrived := Anticipate(s.Cluster, &v1alpha1.PreviewAppList{}, s.namespace, 1, func(seen *v1alpha1.PreviewApp) bool {
		return seen.Name == preview.Name && seen.Status.Phase == v1alpha1.PhaseReady
	})
	began := time.Now()
	s.Add(preview)
	return arrived().Last().Sub(began).Seconds()
}

// startWithData times previews from their creation to Ready, with data and without in turn. Each restore must first start the snapshot's pod.
func (s forgeSite) startWithData(b *testing.B) {
	const checksum = "cat /data/* | md5sum"
	origin := Stack(s.namespace, "origin", withVolume)
	s.timeToReady(origin)
	written := s.inApp(origin, "for n in $(seq 100); do head -c 1048576 /dev/urandom >/data/$n; done; "+checksum)
	snapshot := &v1alpha1.PreviewSnapshot{ObjectMeta: Meta(s.namespace, "data"), Spec: v1alpha1.PreviewSnapshotSpec{PreviewApp: "origin"}}
	began := time.Now()
	s.Add(snapshot)
	s.Await(snapshot, HaveField("Status.Phase", v1alpha1.SnapshotReady))
	s.Await(origin, HaveReason(v1alpha1.ReasonAvailable))
	b.ReportMetric(time.Since(began).Seconds(), "s-snapshot")
	s.Remove(origin)

	var empty, filled []float64
	for turn := range 7 {
		Eventually(s.Pods).WithArguments(s.namespace, map[string]string{v1alpha1.LabelSnapshotUID: string(snapshot.UID)}).Should(BeEmpty())
		plain, restored := Stack(s.namespace, fmt.Sprint("empty", turn), withVolume), Stack(s.namespace, fmt.Sprint("filled", turn), withVolume+", dataFrom: {snapshot: data}")
		empty, filled = append(empty, s.timeToReady(plain)), append(filled, s.timeToReady(restored))
		Expect(s.inApp(restored, checksum)).To(Equal(written))
		s.Remove(plain, restored)
	}
	s.Remove(snapshot)
	b.ReportMetric(Median(empty), "s-empty")
	b.ReportMetric(Median(filled), "s-with-data")
	b.ReportMetric(Median(filled)-Median(empty), "s-later")
}

// manyRequests adds a source when twenty requests are open, and counts how often its baseline stops until all have its data.
func (s forgeSite) manyRequests(b *testing.B) {
	const requests = 20
	r := s.clone(b, "crowd")
	for n := range requests {
		branch := fmt.Sprint("change", n)
		r.git("commit", "--quiet", "--allow-empty", "--message", branch)
		r.git("push", "origin", "HEAD:refs/heads/"+branch)
		reply(r.dev.CreatePullRequest("dev", r.name, sdk.CreatePullRequestOption{Title: branch, Head: branch, Base: "main"}))
	}
	secret, source := r.source()
	source.Spec.From, source.Spec.Template.AppSpec = nil, Stack(s.namespace, "", withVolume).Spec.AppSpec
	source.Spec.Baseline, source.Spec.MaxPreviews = &v1alpha1.Baseline{Branch: "main"}, new(int32(requests+1))

	watch := Must(s.Watch(b.Context(), &corev1.PodList{}, client.InNamespace(s.namespace),
		client.MatchingLabels{v1alpha1.LabelPreview: "crowd-main", v1alpha1.LabelWorkload: v1alpha1.WorkloadApp}))
	pods := make(chan int)
	go func() {
		seen := map[string]bool{}
		for event := range watch.ResultChan() {
			if pod, is := event.Object.(*corev1.Pod); is {
				seen[pod.Name] = true
			}
		}
		pods <- len(seen)
	}()
	arrived := Anticipate(s.Cluster, &v1alpha1.PreviewAppList{}, s.namespace, requests, func(seen *v1alpha1.PreviewApp) bool {
		return seen.Labels[v1alpha1.LabelPullRequest] != "" && seen.Status.Restore != nil && seen.Status.Phase == v1alpha1.PhaseReady
	})
	began := time.Now()
	s.Add(secret, source)
	defer s.Remove(source, secret)
	b.ReportMetric(arrived().Last().Sub(began).Seconds(), "s-all-ready")
	watch.Stop()
	b.ReportMetric(float64(<-pods-1), "stops")
}
