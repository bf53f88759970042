package loop

import (
	"time"

	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
)

// streakMemory is how long a count is kept after its last failure. It must be longer than the longest pause between two retries.
const streakMemory = 2 * time.Minute

// Streaks counts, for each object, the failures of one kind in a row. Add needs no lock, because a controller never runs two passes over one object at once.
type Streaks struct{ counts *utilcache.Expiring }

// NewStreaks makes an empty count.
func NewStreaks() *Streaks { return &Streaks{utilcache.NewExpiring()} }

// Add counts one more failure, and returns how many there have been.
func (s *Streaks) Add(object types.UID) int {
	entry, _ := s.counts.Get(object)
	count, _ := entry.(int)
	s.counts.Set(object, count+1, streakMemory)
	return count + 1
}

// Reset ends an object's streak.
func (s *Streaks) Reset(object types.UID) { s.counts.Delete(object) }
