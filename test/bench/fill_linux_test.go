package bench

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/helper/fill"
	. "neuralops.ca/preview-operator/test/harness"
)

// BenchmarkFill fills a new volume with the helper, beside cp -a and sync, since both wait for the disk. It also times a start that finds the volume filled, and one with a new version of the same files.
func BenchmarkFill(b *testing.B) {
	RegisterTestingT(b)
	helper := Build("helper", b.TempDir())
	for _, load := range []struct {
		name        string
		count, size int
	}{{"Small", 10, 2 << 10}, {"1GiB", 8, 128 << 20}, {"50000Files", 50_000, 2 << 10}} {
		b.Run(load.name, func(b *testing.B) {
			source, content := b.TempDir(), make([]byte, load.size)
			Must(rand.Read(content))
			for i := range load.count {
				name := filepath.Join(source, fmt.Sprint(i/20), fmt.Sprint("file-", i))
				Expect(os.MkdirAll(filepath.Dir(name), 0o755)).To(Succeed())
				Expect(os.WriteFile(name, content, 0o644)).To(Succeed())
			}
			var ours, floor, again, newer []float64
			for range *turns {
				task := fill.Task{Kind: fill.Fill, Top: b.TempDir(), IsLasting: true, Place: "data", From: source}
				floor = append(floor, seconds("sh", "-c", `cp -a "$0" "$1" && sync -f "$1"`, source, task.Top+"/floor"))
				// Otherwise only the floor would write to memory and blocks that have just been in use, which is faster on a virtual machine.
				Expect(os.RemoveAll(task.Top + "/floor")).To(Succeed())
				ours = append(ours, seconds(helper, "fill", task.Argument()))
				again = append(again, seconds(helper, "fill", task.Argument()))
				task.Generation++
				newer = append(newer, seconds(helper, "fill", task.Argument()))
				Expect(os.RemoveAll(task.Top)).To(Succeed())
			}
			CompareTurns(b, "s", ours, floor)
			b.ReportMetric(Median(again), "s-at-a-wake")
			b.ReportMetric(Median(newer), "s-at-a-commit")
			b.ReportMetric(peakOfFill(b, helper, source), "peak-MiB")
		})
	}
}

// seconds times a program, which does not have to wait for the writes of the one before.
func seconds(program string, args ...string) float64 {
	syscall.Sync()
	began := time.Now()
	Run(program, args...)
	return time.Since(began).Seconds()
}

// peakOfFill keeps the helper alive after its work, at a volume that is locked. The peak that the kernel reports at its exit would be this program's.
func peakOfFill(b *testing.B, helper, source string) float64 {
	b.Helper()
	top, next, locked := b.TempDir(), b.TempDir(), b.TempDir()
	Expect(os.Mkdir(locked+"/.preview", 0o755)).To(Succeed())
	lock := Must(os.Create(locked + "/.preview/lock"))
	defer lock.Close()
	Expect(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)).To(Succeed())
	process := Start(io.Discard, helper, "fill", fill.Task{Kind: fill.Fill, Top: top, Place: "data", From: source}.Argument(),
		fill.Task{Kind: fill.Temporary, Top: next, Place: "data"}.Argument(), fill.Task{Kind: fill.Temporary, Top: locked, Place: "data"}.Argument())
	defer process.End(syscall.SIGKILL)
	Eventually(next + "/data").WithTimeout(5 * time.Minute).Should(BeADirectory())
	return process.PeakMiB()
}
