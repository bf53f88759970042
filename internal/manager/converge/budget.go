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
	// warningInterval is the least time between two warnings that one child's repairs are being slowed.
	warningInterval = 10 * time.Minute
)

// budget limits the rate of repairs, so that another controller which keeps editing a child cannot cause a flood of writes.
// An account needs no lock, because there are never two passes over one owner at once.
type budget struct {
	clock    clock.PassiveClock
	accounts *utilcache.Expiring
}

// account is one child's budget.
type account struct {
	*rate.Limiter
	warnedAt time.Time
}

func newAccount() *account {
	return &account{Limiter: rate.NewLimiter(rate.Every(RepairInterval), repairBurst)}
}

func newBudget(now clock.PassiveClock) *budget {
	return &budget{clock: now, accounts: utilcache.NewExpiring()}
}

// spend returns zero if the child may be repaired now. Otherwise it returns the wait, and whether to warn of it.
func (b *budget) spend(owner types.UID, child Key) (wait time.Duration, warn bool) {
	key := string(owner) + "/" + child.Kind + "/" + child.Name
	entry, _ := b.accounts.Get(key)
	a, known := entry.(*account)
	if !known {
		a = newAccount()
	}
	b.accounts.Set(key, a, repairBurst*RepairInterval) // An account that is unused for this long is as good as new.
	return a.spend(b.clock.Now())
}

func (a *account) spend(now time.Time) (wait time.Duration, warn bool) {
	if a.AllowN(now, 1) {
		return 0, false
	}
	if warn = now.Sub(a.warnedAt) >= warningInterval; warn {
		a.warnedAt = now
	}
	return time.Duration((1-a.TokensAt(now))*float64(RepairInterval)) + time.Millisecond, warn
}
