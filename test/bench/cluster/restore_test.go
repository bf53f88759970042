package cluster

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var restoreScale = flag.Float64("restore-scale", 1, "multiplies the data of BenchmarkRestore")

const (
	// makeFiles takes the number of files and their size.
	makeFiles = `import os, sys
count, size = map(int, sys.argv[1:])
block = os.urandom(min(size, 1 << 20))
for i in range(count):
    os.makedirs(f"/data/{i // 20}", exist_ok=True)
    with open(f"/data/{i // 20}/file-{i}", "wb") as file:
        for _ in range(size // len(block)): file.write(block)`
	// serveTar gives each connection to a tar of its own.
	serveTar = `import socket, subprocess
server = socket.create_server(("", 8080))
while True:
    with server.accept()[0] as connection: subprocess.run(["/gnu/tar", "-c", "-C", "/data", "."], stdout=connection)`
	// takeTar waits for the disk, as a restore does.
	takeTar = `import socket, subprocess, sys, time
for _ in range(300):
    try: connection = socket.create_connection((sys.argv[1], 8080)); break
    except OSError: time.sleep(0.2)
began = time.time()
subprocess.run("/gnu/tar -x -C /data && sync -f /data", shell=True, check=True, stdin=connection)
print(f"in {time.time() - began} s")`
)

// BenchmarkRestore runs the pods of a snapshot with no manager. It times a restore beside tar piped between two pods, both from
// within their pods, so without the pods' starts. Then it takes the peak memory of all three programs at ten times the data.
func BenchmarkRestore(b *testing.B) {
	RegisterTestingT(b)
	s := site{RealCluster: ConnectReal()}
	Expect(os.Getenv("CLUSTER_DRIVER")).To(Equal("node"), "this benchmark needs CLUSTER_DRIVER=node")
	SetDefaultEventuallyTimeout(20 * time.Minute)
	s.Make("0.3.0", "image-push")
	// The stand-ins have BusyBox's tar, which would be a kinder floor than this machine's.
	layer := b.TempDir()
	Run("sh", "-c", `mkdir "$0/gnu" && cp -L "$(command -v tar)" $(ldd "$(command -v tar)" | grep -o '/[^ ]*') "$0/gnu"`, layer)
	Run("image", "-base", os.Getenv("REGISTRY")+"/library/python:3.12-slim", "-env", "LD_LIBRARY_PATH=/gnu", "-push", s.Repository+"/tar:1", "linux/"+runtime.GOARCH+"="+layer)
	for _, load := range []struct {
		name        string
		count, size int
	}{{"1GiB", 64, 16 << 20}, {"50000Files", 50_000, 2 << 10}} {
		count := max(1, int(float64(load.count)**restoreScale))
		b.Run(load.name, func(b *testing.B) { s.timeRestore(b, count, load.size) })
		b.Run(load.name+"TenTimes", func(b *testing.B) { s.weighRestore(b, 10*count, load.size) })
	}
}

func (s site) timeRestore(b *testing.B, count, size int) {
	b.Helper()
	snapshot, source := s.withFiles(b, count, size)
	snapshot.save(source)
	snapshot.runStore(false)
	server := snapshot.python(source, serveTar)
	snapshot.Await(server, HaveField("Status.Phase", corev1.PodRunning))
	var ours, floor []float64
	for range 5 {
		target := snapshot.newPreview()
		ours = append(ours, snapshot.secondsOf(snapshot.restore(target)[0]))
		snapshot.discard(target)
		target = snapshot.newPreview()
		floor = append(floor, snapshot.secondsOf(snapshot.succeeded(snapshot.python(target, takeTar, server.Status.PodIP))))
		snapshot.discard(target)
	}
	CompareTurns(b, "s", ours, floor)
}

func (s site) weighRestore(b *testing.B, count, size int) {
	b.Helper()
	snapshot, source := s.withFiles(b, count, size)
	peaks := snapshot.watchMemory()
	snapshot.save(source)
	snapshot.discard(source)
	snapshot.runStore(false)
	target := snapshot.newPreview()
	snapshot.restore(target)
	found := peaks()
	snapshot.discard(target)
	Expect(found).To(HaveLen(4))
	b.ReportMetric(0, "ns/op")
	for command, peak := range found {
		b.ReportMetric(peak, "peak-MiB-"+command)
	}
}

func (s site) withFiles(b *testing.B, count, size int) (*rig, render.Renderer) {
	b.Helper()
	snapshot := s.newRig()
	b.Cleanup(snapshot.remove)
	source := snapshot.newPreview()
	snapshot.succeeded(snapshot.python(source, makeFiles, strconv.Itoa(count), strconv.Itoa(size)))
	return snapshot, source
}

// python starts a script with the preview's volume at /data.
func (r *rig) python(preview render.Renderer, script string, args ...string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, GenerateName: "python-"}, Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, TerminationGracePeriodSeconds: new(int64(1)),
		Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: preview.DataVolumes()[0].Claim},
		}}},
		Containers: []corev1.Container{{
			Name: "python", Image: r.Repository + "/tar:1", Command: []string{"python3", "-c", script}, Args: args,
			VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data", SubPath: "data"}},
		}},
	}}
	r.Add(pod)
	return pod
}

var (
	tookSeconds = regexp.MustCompile(`in ([0-9.]+) s`)
	peakKiB     = regexp.MustCompile(`VmHWM:\s*(\d+)`)
)

func (r *rig) secondsOf(pod *corev1.Pod) float64 {
	return Must(strconv.ParseFloat(tookSeconds.FindStringSubmatch(Kubectl(r.namespace, "logs", pod.Name))[1], 64))
}

// watchMemory follows the peak of each command of the archive program. The kernel's figure at an exit would be the runtime's.
func (r *rig) watchMemory() (stop func() map[string]float64) {
	type process struct{ command, groups string }
	peaks, stopped, done := map[process]float64{}, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for ticks := time.Tick(50 * time.Millisecond); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
			}
			folders, _ := filepath.Glob("/proc/[0-9]*")
			for _, folder := range folders {
				read := func(name string) string { text, _ := os.ReadFile(folder + "/" + name); return string(text) }
				if args := strings.Split(read("cmdline"), "\x00"); len(args) > 1 && args[0] == "/archive" {
					if match := peakKiB.FindStringSubmatch(read("status")); match != nil {
						kiB, _ := strconv.ParseFloat(match[1], 64)
						peaks[process{args[1], read("cgroup")}] = kiB / 1024
					}
				}
			}
		}
	}()
	return func() map[string]float64 {
		close(stopped)
		<-done
		own := map[string]float64{}
		for p, peak := range peaks {
			for _, uid := range r.podUIDs {
				if strings.Contains(p.groups, string(uid)) {
					own[p.command] = max(own[p.command], peak)
				}
			}
		}
		return own
	}
}
