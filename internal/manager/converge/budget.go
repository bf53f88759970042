package converge

import (
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
)

// A child gets repairBurst repairs at once, and then one in each RepairInterval.
const (
	RepairInterval = 10 * time.Second
	repairBurst    = 5
	// fightMemory is how long a fight goes without being reported again.
	fightMemory = 10 * time.Minute
)

// budget slows a fight with another controller. One owner is never in two passes at once, so accounts need no lock.
type budget struct {
	clock    clock.PassiveClock
	accounts *utilcache.Expiring
}

type account struct {
	*rate.Limiter
	reported time.Time
}

func newBudget(now clock.PassiveClock) *budget {
	return &budget{clock: now, accounts: utilcache.NewExpiring()}
}

// spend returns zero if the child may be repaired now. Otherwise it returns the wait, and whether the fight is news.
func (b *budget) spend(owner types.UID, child Key) (wait time.Duration, news bool) {
	key := string(owner) + "/" + child.Kind + "/" + child.Name
	entry, _ := b.accounts.Get(key)
	a, known := entry.(*account)
	if !known {
		a = &account{Limiter: rate.NewLimiter(rate.Every(RepairInterval), repairBurst)}
	}
	b.accounts.Set(key, a, repairBurst*RepairInterval)
	now := b.clock.Now()
	if a.AllowN(now, 1) {
		return 0, false
	}
	if news = now.Sub(a.reported) >= fightMemory; news {
		a.reported = now
	}
	return time.Duration((1-a.TokensAt(now))*float64(RepairInterval)) + time.Millisecond, news
}
