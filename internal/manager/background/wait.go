package background

import (
	"sync"
	"time"
)

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Backoff doubles a wait after each failure in a row. Its zero value does not wait.
type Backoff struct {
	wait time.Duration
	// RetryAt is when the wait ends.
	RetryAt time.Time
}

// Delays are the first and the longest wait of a Backoff.
type Delays struct{ Shortest, Longest time.Duration }

// Fail starts the next wait.
func (b *Backoff) Fail(now time.Time, delays Delays) {
	b.wait = min(max(2*b.wait, delays.Shortest), delays.Longest)
	b.RetryAt = now.Add(b.wait)
}

// Pause is a time before which some work must not be done. It is safe for concurrent use.
type Pause struct {
	mutex sync.Mutex
	end   time.Time
}

// Until is when the pause ends.
func (p *Pause) Until() time.Time {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.end
}

// Extend makes the pause last at least until end.
func (p *Pause) Extend(end time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.end = Later(p.end, end)
}
