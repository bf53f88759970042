package chaos_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/format"

	. "neuralops.ca/preview-operator/test/harness"
)

// The seed decides what is done, and in which order. How that interleaves with the managers is up to the machine.
var (
	seed     = flag.Uint64("seed", 1, "the first round's seed")
	rounds   = flag.Uint64("rounds", 1, "how many rounds to run")
	previews = flag.Int("previews", 100, "how many previews a round creates")
	steps    = flag.Int("steps", 350, "how many actions a round takes")
	ctx      = context.Background()
)

func TestChaos(t *testing.T) {
	RegisterFailHandler(Fail)
	format.MaxLength = 0 // A preview's story is long.
	RunSpecs(t, "Chaos")
}

var _ = Describe("Under random use and faults", func() {
	for round := range *rounds {
		It(fmt.Sprintf("every promise holds, with seed %d", *seed+round), func() {
			cluster := StartAPIServer()
			DeferCleanup(cluster.Stop)
			namespace := cluster.Namespace("chaos", "restricted")
			managers, history := startManagers(cluster, namespace), watchHistory(cluster, namespace)
			users := &users{Rand: rand.New(rand.NewPCG(*seed+round, 0)), cluster: cluster.Cluster, namespace: namespace, history: history}

			disasters := []func(){
				func() { managers.signalLeader(syscall.SIGTERM) }, func() { managers.signalLeader(syscall.SIGKILL) }, cluster.Restart,
				func() { managers.signalLeader(syscall.SIGTERM) },
			}
			users.Shuffle(len(disasters), func(i, j int) { disasters[i], disasters[j] = disasters[j], disasters[i] })
			managers.Inject(unreliable(*seed + round))
			for step := range *steps {
				users.act(*previews*(step+1) > len(users.previews)*(*steps*3/4) && len(users.previews) < *previews)
				if every := *steps / (len(disasters) + 1); step%every == every-1 && step/every < len(disasters) {
					disasters[step/every]()
				}
				time.Sleep(50 * time.Millisecond)
			}
			users.provokeCopy()
			managers.Inject(nil)

			By("waiting for the outcome")
			check := func(faults []string) error {
				if len(faults) > 0 {
					return errors.New(strings.Join(faults, "\n"))
				}
				return nil
			}
			reach := func(sleepers state) {
				Eventually(func() error { return check(users.faults(sleepers)) }, 3*time.Minute, 500*time.Millisecond).Should(Succeed())
			}
			reach(asleep)
			users.visit(time.Now().Add(time.Hour), users.previews...)
			reach(awake)
			users.provokeRepairs()
			reach(awake)
			for _, preview := range users.previews {
				users.deleteFinishedJob(preview)
			}
			By("waiting for the writes to stop")
			Eventually(func() []Call {
				mark := managers.Mark()
				time.Sleep(3 * time.Second) // The manager retries after two seconds.
				return managers.Work(mark)
			}, 2*time.Minute).Should(BeEmpty())
			Expect(check(users.faults(awake))).To(Succeed())
			saved, restored := users.checkData()
			Expect(check(history.faults(users.previews))).To(Succeed())

			failed := managers.Since(0, func(call Call) bool { return call.Code == 0 && call.Write() })
			expired, slept, revoked := history.counts()
			AddReportEntry("round", fmt.Sprintf("%d previews, %d expired, %d slept, %d lost their Secret; %d of %d snapshots taken, %d restores; %d writes, %d of them failed",
				len(users.previews), expired, slept, revoked, saved, len(users.snapshots), restored, len(managers.Writes(0)), len(failed)))
			Expect(failed).NotTo(BeEmpty(), "the faults must have struck")
			Expect(expired).To(BeNumerically(">", *previews/10))
			Expect(slept).To(BeNumerically(">", *previews/20))
			Expect([]int{revoked, saved, restored}).NotTo(ContainElement(0))
		})
	}
})
