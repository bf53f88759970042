package source

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

const (
	// checksEachPoll is how many unchanged comments are looked at after a poll, to find one that was deleted.
	checksEachPoll = 10
	// refusalsToPause is how many subjects in a row must be refused before the token is blamed, and not, say, one locked request.
	refusalsToPause = 3
)

// reporter brings the forge in line with the messages that it was last offered. It works in the background, so that
// it never delays a poll, and one call at a time, as GitHub asks. Each subject fails and waits by itself.
type reporter struct {
	connection *connection
	marker     string

	mutex      sync.Mutex
	deliveries map[subject]*delivery
	refusals   [channels]refusals
	// tries numbers the tries, to tell which subject has waited longest.
	tries         int64
	held, working bool
}

// delivery is how one subject stands.
type delivery struct {
	wanted, shown message
	// recheck asks to look at the forge although it is believed to show what is wanted.
	recheck bool
	lastTry int64
	failure *problem
	refused bool
	backoff backoff
}

// arrived takes a commit's verdict for its last status, whatever the words.
func (d *delivery) arrived() bool {
	return d.wanted == d.shown || d.wanted.final && d.wanted.status.State != "" && d.wanted.status.State == d.shown.status.State
}

// abandoned is true of a last word that was refused. Nothing else would ever take it off the source's status.
func (d *delivery) abandoned() bool { return d.wanted.final && d.refused }

// refusals slows a whole channel down once the token seems unable to write to it.
type refusals struct {
	inARow  int
	last    *problem
	backoff backoff
}

// progress is what a pass needs to know of the reporter.
type progress struct {
	subjects int
	// open holds the subjects that have yet to arrive.
	open sets.Set[subject]
	// failure is that of the lowest request that has one.
	failure *problem
	retry   time.Time
}

func newReporter(c *connection, marker string) *reporter {
	return &reporter{connection: c, marker: marker, deliveries: map[subject]*delivery{}}
}

// hold stops the work until the next offer.
func (r *reporter) hold() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.held = true
}

// checkComments has the comments looked at that have gone longest without.
func (r *reporter) checkComments() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	watched := slices.DeleteFunc(slices.Collect(maps.Values(r.deliveries)), func(d *delivery) bool { return !d.wanted.watched || !d.arrived() })
	slices.SortFunc(watched, func(a, b *delivery) int { return cmp.Compare(a.lastTry, b.lastTry) })
	for _, d := range watched[:min(len(watched), checksEachPoll)] {
		d.recheck = true
	}
}

func (r *reporter) offer(messages map[subject]message) progress {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	maps.DeleteFunc(r.deliveries, func(s subject, _ *delivery) bool { _, wanted := messages[s]; return !wanted })
	now, p := r.connection.clock.Now(), progress{subjects: len(messages), open: sets.New[subject]()}
	for _, s := range slices.SortedFunc(maps.Keys(messages), subject.compare) {
		d := cmp.Or(r.deliveries[s], &delivery{})
		if d.wanted, r.deliveries[s] = messages[s], d; d.arrived() {
			continue
		}
		if p.failure = cmp.Or(p.failure, d.failure); d.abandoned() {
			continue
		}
		p.open.Insert(s)
		if at := r.dueAt(s, d); at.After(now) && (p.retry.IsZero() || at.Before(p.retry)) {
			p.retry = at
		}
	}
	for s := range p.open {
		if paused := r.refusals[s.channel]; p.failure == nil && paused.inARow >= refusalsToPause {
			p.failure = paused.last
		}
	}
	r.held = false
	if _, due := r.next(); due != nil && !r.working {
		r.working = true
		go r.work()
	}
	return p
}

func (r *reporter) dueAt(s subject, d *delivery) time.Time {
	return later(later(d.backoff.retryAt, r.refusals[s.channel].backoff.retryAt), later(r.connection.polls.until(), r.connection.reports.until()))
}

// next picks news before retries, and those before checks; and of each, what has waited longest.
func (r *reporter) next() (chosen subject, due *delivery) {
	rank := func(d *delivery) int {
		switch {
		case d.arrived():
			return 2
		case d.failure != nil:
			return 1
		default:
			return 0
		}
	}
	now := r.connection.clock.Now()
	for s, d := range r.deliveries {
		if r.held || d.arrived() && !d.recheck || d.abandoned() || r.dueAt(s, d).After(now) {
			continue
		}
		if due == nil || cmp.Or(cmp.Compare(rank(d), rank(due)), cmp.Compare(d.lastTry, due.lastTry), s.compare(chosen)) < 0 {
			chosen, due = s, d
		}
	}
	return chosen, due
}

func (r *reporter) work() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	defer r.connection.wake()
	for s, d := r.next(); d != nil; s, d = r.next() {
		sent := d.wanted
		r.mutex.Unlock()
		action, err := r.send(s, sent)
		r.mutex.Lock()
		if r.connection.ctx.Err() != nil {
			break
		}
		r.tries++
		if d.lastTry, d.recheck = r.tries, false; err == nil {
			r.succeeded(s, d, sent)
		} else {
			r.failed(s, d, action, err)
			r.connection.wake()
		}
	}
	r.working = false
}

func (r *reporter) succeeded(s subject, d *delivery, sent message) {
	// A check or a last word may have had nothing to write, and so says nothing of the token.
	if sent != d.shown && !sent.final {
		r.refusals[s.channel] = refusals{}
	}
	d.shown, d.failure, d.refused, d.backoff = sent, nil, false, backoff{}
}

func (r *reporter) failed(s subject, d *delivery, action string, err error) {
	c, cause, again := r.connection, forge.Explain(err), d.refused
	now := c.clock.Now()
	// The write may have arrived all the same, so what the forge shows is no longer known.
	d.shown, d.failure, d.refused = message{}, c.failed(&c.reports, action, err), cause.Refused()
	if !d.refused {
		d.backoff.fail(now, shortestRetry, longestRetry)
		d.backoff.retryAt = later(d.backoff.retryAt, cause.RetryAt)
		return
	}
	d.backoff.fail(now, shortestRefusal, longestRefusal)
	// Any other refusal is of this one message.
	if ofToken := cause.Kind != forge.Unavailable; ofToken {
		channel := &r.refusals[s.channel]
		if channel.last = d.failure; !again {
			channel.inARow++
		}
		if channel.inARow >= refusalsToPause {
			channel.backoff.fail(now, shortestRefusal, longestRefusal)
		}
	}
}
