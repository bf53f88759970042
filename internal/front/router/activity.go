package router

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// ReportFunc stores, for each app's UID, the time until which it counts as in use.
type ReportFunc func(ctx context.Context, until map[string]string) error

// Activity tells the manager which apps are in use. It reports a lease for each app, which
// reaches a little into the future, so the requests that come within a lease cost no write.
type Activity struct {
	// Interval is the least time between two writes, except for a wake, which is written at once. It is a second unless
	// it is changed before Run. After two intervals a wake is repeated, and visitors are told that reports are refused.
	Interval time.Duration

	table  *Table
	report ReportFunc
	// urgent has Run write at once.
	urgent chan struct{}
	// refusal is the error with which the API server has been refusing reports, or nil.
	refusal atomic.Pointer[error]

	mutex   sync.Mutex
	pending map[string]string
}

// NewActivity makes an Activity that does nothing until it is run.
func NewActivity(table *Table, report ReportFunc) *Activity {
	return &Activity{Interval: time.Second, table: table, report: report, urgent: make(chan struct{}, 1), pending: map[string]string{}}
}

func patchConfigMap(writer client.Writer, namespace string) ReportFunc {
	return func(ctx context.Context, until map[string]string) error {
		patch, err := json.Marshal(map[string]map[string]string{"data": until})
		if err != nil {
			return err
		}
		configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: v1alpha1.ActivityConfigMap}}
		return writer.Patch(ctx, configMap, client.RawPatch(types.MergePatchType, patch))
	}
}

// begin notes the start of a request. The app counts as in use until end is called.
func (a *Activity) begin(s *site) {
	s.openRequests.Add(1)
	a.renewLease(s)
}

func (a *Activity) end(s *site) {
	s.openRequests.Add(-1)
	a.renewLease(s)
}

// nextLease decides whether a request renews an app's lease, and until when.
// The lease of a sleeping app is a request to wake it, which is repeated in case it was lost.
func nextLease(s *site, leasedUntil, now time.Time, interval time.Duration) (until time.Time, renew bool) {
	if s.idleTime == 0 || s.phase == v1alpha1.PhaseExpired {
		return time.Time{}, false
	}
	length := min(max(s.idleTime/10, interval), 5*time.Minute)
	age := now.Sub(leasedUntil) + length
	return now.Add(length), age >= length || s.asleep && age >= 2*interval
}

func (a *Activity) renewLease(s *site) {
	now, leasedUntil := time.Now(), s.leasedUntil.Load()
	until, renew := nextLease(s, time.Unix(0, leasedUntil), now, a.Interval)
	if !renew || !s.leasedUntil.CompareAndSwap(leasedUntil, until.UnixNano()) {
		return
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.pending[string(s.uid)] = until.UTC().Format(time.RFC3339Nano)
	if s.asleep {
		s.wakeBegan.CompareAndSwap(wakeNotRequested, now.UnixNano())
		select {
		case a.urgent <- struct{}{}:
		default:
		}
	}
}

// Run reports until the context ends, and then once more.
func (a *Activity) Run(ctx context.Context) {
	tick := time.NewTicker(a.Interval)
	defer tick.Stop()
	var failingSince time.Time
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-a.urgent:
		case <-tick.C:
			for _, s := range a.table.sites() {
				if s.openRequests.Load() > 0 {
					a.renewLease(s)
				}
			}
		}
		err := a.flush(context.WithoutCancel(ctx))
		if err == nil {
			failingSince = time.Time{}
			a.refusal.Store(nil)
			reportsFailing.Set(0)
			continue
		}
		if failingSince.IsZero() {
			failingSince = time.Now()
			slog.Warn("Cannot report traffic; trying again", "error", err)
		}
		if reportsFailing.Set(1); isRefusal(err) && time.Since(failingSince) >= 2*a.Interval {
			a.refusal.Store(&err)
		}
	}
}

// isRefusal is false if the API server is only unreachable or busy. A held request can wait for that to pass.
func isRefusal(err error) bool {
	_, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && !apierrors.IsTooManyRequests(err) && !apierrors.IsServiceUnavailable(err) && !apierrors.IsTimeout(err) && !apierrors.IsServerTimeout(err)
}

// wakeFailure returns why a sleeping app's wake does not reach the manager, or nil.
func (a *Activity) wakeFailure(s *site) error {
	if failure := a.refusal.Load(); failure != nil && s.asleep {
		return cannotWakeError{*failure}
	}
	return nil
}

type cannotWakeError struct{ error }

// flush writes the pending leases. If that fails, they stay pending.
func (a *Activity) flush(ctx context.Context) error {
	a.mutex.Lock()
	batch := maps.Clone(a.pending)
	a.mutex.Unlock()
	if len(batch) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if err := a.report(ctx, batch); err != nil {
		return err
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	maps.DeleteFunc(a.pending, func(uid, until string) bool { return batch[uid] == until })
	return nil
}
