package source

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/manager/background"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

const (
	// rechecksEachPoll is how many unchanged comments are looked at after a poll, to find one that someone has deleted.
	rechecksEachPoll = 10
	// refusalsToBlameToken is how many subjects in a row must be refused before the cause is taken to be the token, and not, say, one locked request.
	refusalsToBlameToken = 3
)

// outbox brings the forge in line with the messages that it was last offered. It works in the background, so that it
// never delays a poll, and makes one call at a time, as GitHub asks. Each subject fails and backs off by itself.
type outbox struct {
	connection *connection
	marker     string

	mutex      sync.Mutex
	deliveries map[report.Subject]*delivery
	refusals   [report.Comments + 1]refusals
	// tries numbers the tries, to tell which subject has waited longest.
	tries         int64
	held, working bool
}

// delivery is the state of one subject.
type delivery struct {
	// shown is what the forge is known to show. It is empty if that is not known.
	wanted, shown report.Message
	// recheck asks for a look at the forge although it is believed to show what is wanted.
	recheck bool
	lastTry int64
	// problem, refused and backoff describe the last try, if it failed.
	problem *previews.Problem
	refused bool
	backoff background.Backoff
}

// arrived reports whether the forge shows what is wanted.
func (d *delivery) arrived() bool { return d.wanted.IsMetBy(d.shown) }

// gaveUp reports whether the forge refused a final message. That is not retried, or its entry would stay in the source's status for ever.
func (d *delivery) gaveUp() bool { return d.wanted.Final && d.refused }

// refusals slows a whole channel down once the token seems unable to write to it.
type refusals struct {
	inARow  int
	last    *previews.Problem
	backoff background.Backoff
}

// offer replaces all that is wanted, starts the work if any is due, and reports how far it has come.
func (o *outbox) offer(messages map[report.Subject]report.Message) previews.Progress {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	before := o.deliveries
	o.deliveries, o.held = make(map[report.Subject]*delivery, len(messages)), false
	for subject, message := range messages {
		o.deliveries[subject] = cmp.Or(before[subject], &delivery{})
		o.deliveries[subject].wanted = message
	}
	// The progress comes first. Otherwise a retry that falls due in between would get neither a start nor a timer.
	progress := o.progress()
	if _, due := o.next(); due != nil && !o.working {
		o.working = true
		background.Go(o.connection.ctx, o.work)
	}
	return progress
}

func (o *outbox) progress() previews.Progress {
	now, progress := o.connection.clock.Now(), previews.Progress{Pending: sets.New[report.Subject]()}
	var ofToken *previews.Problem
	for _, subject := range slices.SortedFunc(maps.Keys(o.deliveries), report.Subject.Compare) {
		d := o.deliveries[subject]
		if d.arrived() {
			continue
		}
		if progress.Problem = cmp.Or(progress.Problem, d.problem); d.gaveUp() {
			continue
		}
		progress.Pending.Insert(subject)
		if at := o.dueAt(subject, d); at.After(now) && (progress.RetryAt.IsZero() || at.Before(progress.RetryAt)) {
			progress.RetryAt = at
		}
		if channel := o.refusals[subject.Channel]; channel.inARow >= refusalsToBlameToken {
			ofToken = cmp.Or(ofToken, channel.last)
		}
	}
	progress.Problem = cmp.Or(progress.Problem, ofToken)
	return progress
}

// hold stops the work until the next offer.
func (o *outbox) hold() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.held = true
}

// recheckComments marks the comments that have gone longest without a look. The next offer starts the work.
func (o *outbox) recheckComments() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	posted := slices.DeleteFunc(slices.Collect(maps.Values(o.deliveries)), func(d *delivery) bool { return !d.wanted.Repost || !d.arrived() })
	slices.SortFunc(posted, func(a, b *delivery) int { return cmp.Compare(a.lastTry, b.lastTry) })
	for _, d := range posted[:min(len(posted), rechecksEachPoll)] {
		d.recheck = true
	}
}

func (o *outbox) dueAt(subject report.Subject, d *delivery) time.Time {
	waits := []time.Time{d.backoff.RetryAt, o.refusals[subject.Channel].backoff.RetryAt, o.connection.polls.Until(), o.connection.reports.Until()}
	return slices.MaxFunc(waits, time.Time.Compare)
}

// next picks a delivery that is due, or returns nil. New messages go before retries, and retries before rechecks.
// Among equals, the one that has waited longest goes first.
func (o *outbox) next() (chosen report.Subject, due *delivery) {
	rank := func(d *delivery) int {
		switch {
		case d.arrived():
			return 2
		case d.problem != nil:
			return 1
		default:
			return 0
		}
	}
	now := o.connection.clock.Now()
	for subject, d := range o.deliveries {
		if o.held || d.arrived() && !d.recheck || d.gaveUp() || o.dueAt(subject, d).After(now) {
			continue
		}
		if due == nil || cmp.Or(cmp.Compare(rank(d), rank(due)), cmp.Compare(d.lastTry, due.lastTry), subject.Compare(chosen)) < 0 {
			chosen, due = subject, d
		}
	}
	return chosen, due
}

// work sends until nothing is due. It holds the lock except while it waits for the forge.
func (o *outbox) work() {
	defer o.connection.requestPass()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	defer func() { o.working = false }()
	for subject, d := o.next(); d != nil; subject, d = o.next() {
		sent := d.wanted
		o.mutex.Unlock()
		action, err := o.send(subject, sent)
		o.mutex.Lock()
		if o.connection.ctx.Err() != nil {
			return
		}
		o.tries++
		if d.lastTry, d.recheck = o.tries, false; err == nil {
			o.succeeded(subject, d, sent)
		} else {
			o.failed(subject, d, action, err)
			o.connection.requestPass()
		}
	}
}

func (o *outbox) succeeded(subject report.Subject, d *delivery, sent report.Message) {
	// A recheck or a final message may have had nothing to write, and so does not prove that the token can write.
	if !sent.IsMetBy(d.shown) && !sent.Final {
		o.refusals[subject.Channel] = refusals{}
	}
	d.shown, d.problem, d.refused, d.backoff = sent, nil, false, background.Backoff{}
}

func (o *outbox) failed(subject report.Subject, d *delivery, action string, err error) {
	cause, refusedBefore, now := forge.Explain(err), d.refused, o.connection.clock.Now()
	obeyRateLimit(&o.connection.reports, err)
	// The write may have arrived all the same, so what the forge shows is no longer known.
	d.shown, d.problem, d.refused = report.Message{}, o.connection.explain(action, err), cause.Refused()
	if !d.refused {
		d.backoff.Fail(now, afterFailure)
		d.backoff.RetryAt = background.Later(d.backoff.RetryAt, cause.RetryAt)
		return
	}
	d.backoff.Fail(now, afterRefusal)
	if cause.Kind == forge.Unavailable { // A refusal such as 422 is about this one message, and not about the token.
		return
	}
	channel := &o.refusals[subject.Channel]
	if channel.last = d.problem; !refusedBefore {
		channel.inARow++
	}
	if channel.inARow >= refusalsToBlameToken {
		channel.backoff.Fail(now, afterRefusal)
	}
}
