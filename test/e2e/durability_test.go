package e2e_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var rounds = flag.Int("rounds", 5, "how many upsets the database goes through; every five hold one of each kind")

// slowDatabase goes on serving for eight seconds after its image's stop signal, which is SIGINT. All the while it writes
// its pod's name on the volume, so a name that returns after another shows two servers at once.
// It must then stop cleanly: a lock file that is left may name a process of the next pod, and PostgreSQL would not start.
const slowDatabase = `
while :; do hostname >>/data/servers; sleep 0.2; done &
docker-entrypoint.sh postgres &
server=$!
trap 'sleep 8; kill -INT $server; wait $server; hostname >>/data/stopped; exit' INT
wait $server`

// trial commits rows to a real PostgreSQL that is slow to stop, through all that can restart it.
type trial struct {
	*rand.Rand
	shop   *v1alpha1.PreviewApp
	router Visitor
	// acknowledged holds the rows whose commit the app has confirmed, out of sent.
	acknowledged []string
	sent         int
}

func newTrial() *trial {
	t := &trial{Rand: rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0)), shop: Shop(installed(), "durable"), router: viaRouter(installed())}
	t.shop.Spec.Image, t.shop.Spec.SleepAfterSeconds = cluster.ShopImage("v1"), new(int32(10))
	t.shop.Spec.Dependencies[0].Command = []string{"sh", "-c", slowDatabase}
	// A connection to a pod that has just gone gets no answer, which would hold the writer up for a minute.
	t.shop.Spec.Env = append(t.shop.Spec.Env, v1alpha1.EnvVar{Name: "PGCONNECT_TIMEOUT", Value: "2"})
	ready(start(t.shop))
	return t
}

func (t *trial) pods(workload string) []corev1.Pod {
	return cluster.Pods(t.shop.Namespace, render.Selector(t.shop, workload))
}

func (t *trial) pause(longest time.Duration) { time.Sleep(time.Duration(t.Int64N(int64(longest)))) }

// write commits one more numbered row, and returns the answer.
func (t *trial) write() string {
	t.sent++
	answer := t.router.Ask(http.MethodPost, fmt.Sprint(t.shop.Status.URL, "/orders?item=", t.sent))
	if answer == "200 " {
		t.acknowledged = append(t.acknowledged, fmt.Sprint(t.sent))
	}
	return answer
}

// writeUntilSettled goes on until the old pods have gone, and the new ones have taken rows for a while.
func (t *trial) writeUntilSettled() {
	GinkgoHelper()
	whole := And(HaveLen(1), HaveEach(HaveField("DeletionTimestamp", BeNil())))
	Eventually(func(g Gomega) {
		for range 10 {
			t.write()
		}
		g.Expect(t.write()).To(Equal("200 "))
		g.Expect(t.shop, cluster.Refresh(t.shop)).To(HaveReason(v1alpha1.ReasonAvailable))
		g.Expect(t.pods("db")).To(whole)
		g.Expect(t.pods("app")).To(whole)
	}).WithPolling(100 * time.Millisecond).MustPassRepeatedly(15).Should(Succeed())
}

// wakeAs visits while a workload is stopping for sleep. That request is served or held, and does not fail.
func (t *trial) wakeAs(workload string, within time.Duration) {
	Eventually(t.pods).WithArguments(workload).ShouldNot(ContainElement(HaveField("DeletionTimestamp", BeNil())))
	t.pause(within)
	Expect(t.write()).To(Equal("200 "))
}

func (t *trial) losePod() {
	db := t.pods("db")[0]
	switch t.IntN(3) {
	case 0:
		cluster.Remove(&db, &t.pods("app")[0])
	case 1:
		Expect(cluster.SubResource("eviction").Create(ctx, &db, &policyv1.Eviction{})).To(Succeed())
	default:
		cluster.Remove(&appsv1.Deployment{ObjectMeta: Meta(db.Namespace, render.Name(t.shop, "db"))})
	}
}

// namesIn lists the pods that have written to a file on the database's volume, in turn.
func (t *trial) namesIn(file string) []string {
	return slices.Compact(strings.Fields(Kubectl(t.shop.Namespace, "exec", t.pods("db")[0].Name, "--", "cat", "/data/"+file)))
}

func (t *trial) check() {
	GinkgoHelper()
	names := t.namesIn("servers")
	overlaps := len(names) - sets.New(names...).Len()
	var rows string
	Eventually(func() string {
		rows = t.router.Page(t.shop.Status.URL + "/orders")
		return rows
	}).Should(HavePrefix("200 "))
	stored := sets.New(strings.Split(strings.ReplaceAll(rows[len("200 "):], " shipped", ""), ",")...)
	lost := sets.New(t.acknowledged...).Difference(stored).Len()
	Expect([]int{lost, overlaps}).To(HaveEach(0), "%d of %d acknowledged rows are lost, and two servers took turns %d times", lost, len(t.acknowledged), overlaps)
}

type upset struct {
	name string
	// lead is about how long the upset takes to reach the pods. A restart of the manager waits as long.
	lead time.Duration
	run  func()
}

var _ = It("A database under faults loses no acknowledged row, and never runs two servers", Label("durability"), long, func() {
	t, versions := newTrial(), []string{"v1", "v2"}
	upsets := []upset{
		{"waking as the app stops", 11 * time.Second, func() { t.wakeAs("app", 2*time.Second) }},
		{"waking as the database stops", 13 * time.Second, func() { t.wakeAs("db", 4*time.Second) }},
		{"losing the database's pod", 0, t.losePod},
		{"rolling the app", 0, func() {
			versions[0], versions[1] = versions[1], versions[0]
			cluster.Edit(t.shop, func() { t.shop.Spec.Image = cluster.ShopImage(versions[0]) })
		}},
		{"rolling the database", 0, func() {
			cluster.Edit(t.shop, func() { t.shop.Spec.Dependencies[0].Args = []string{fmt.Sprint("round-", t.sent)} })
		}},
	}
	for round := range *rounds {
		if round%len(upsets) == 0 {
			t.Shuffle(len(upsets), func(i, j int) { upsets[i], upsets[j] = upsets[j], upsets[i] })
		}
		next, restart := upsets[round%len(upsets)], round%3 == 1
		By(fmt.Sprintf("round %d of seed %d: %s; restarting the manager: %t", round+1, GinkgoRandomSeed(), next.name, restart))
		t.write()
		var restarting sync.WaitGroup
		if delay := next.lead + time.Duration(t.Int64N(int64(3*time.Second))); restart {
			restarting.Go(func() {
				defer GinkgoRecover()
				time.Sleep(delay)
				Kubectl(t.shop.Namespace, "delete", "pod", "--selector", "app.kubernetes.io/name="+v1alpha1.ManagerName, "--wait=false")
			})
		}
		next.run()
		t.writeUntilSettled()
		restarting.Wait()
		t.check()
	}
	Expect(t.namesIn("stopped")).NotTo(BeEmpty(), "no server was slow to stop, so none could have overlapped")
	AddReportEntry("rows", fmt.Sprintf("%d acknowledged of %d sent, in %d rounds", len(t.acknowledged), t.sent, *rounds))
})
