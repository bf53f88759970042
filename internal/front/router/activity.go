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

const (
	// reportInterval is the least time between two writes, but for wakes.
	reportInterval = time.Second
	// wakeRepeat is how often a wake is asked for again, in case it was lost.
	wakeRepeat = 2 * time.Second
	// failurePatience is how long the API server may refuse reports before visitors are told.
	failurePatience = 2 * time.Second
)

// Report stores, for each app's UID, the time until which it counts as in use.
type Report func(ctx context.Context, until map[string]string) error

// Activity tells the manager which apps are in use. Each entry is a lease that reaches a little
// into the future, so the requests within it cost no write.
type Activity struct {
	table  *Table
	report Report
	urgent chan struct{}
	// failure is why reports have not arrived for failurePatience, or nil.
	failure atomic.Pointer[error]

	mutex   sync.Mutex
	pending map[string]string
}

// NewActivity makes an Activity that does nothing until it is run.
func NewActivity(table *Table, report Report) *Activity {
	return &Activity{table: table, report: report, urgent: make(chan struct{}, 1), pending: map[string]string{}}
}

func patchConfigMap(writer client.Writer, namespace string) Report {
	return func(ctx context.Context, until map[string]string) error {
		patch, err := json.Marshal(map[string]map[string]string{"data": until})
		if err != nil {
			return err
		}
		configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: v1alpha1.ActivityConfigMap}}
		return writer.Patch(ctx, configMap, client.RawPatch(types.MergePatchType, patch))
	}
}

// begin notes the start of a request, and returns the function that notes its end.
func (a *Activity) begin(s *site) (end func()) {
	s.open.Add(1)
	a.touch(s)
	return func() {
		s.open.Add(-1)
		a.touch(s)
	}
}

// touch renews an app's lease if that has run out. A sleeping app's is written at once.
func (a *Activity) touch(s *site) {
	if s.idleTime == 0 || s.phase == v1alpha1.PhaseExpired {
		return
	}
	now, leased, asleep := time.Now(), s.leased.Load(), s.asleep
	slack := min(max(s.idleTime/10, time.Second), 5*time.Minute)
	granted := time.Unix(0, leased).Add(-slack)
	if now.UnixNano() < leased && (!asleep || now.Sub(granted) < wakeRepeat) || !s.leased.CompareAndSwap(leased, now.Add(slack).UnixNano()) {
		return
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.pending[string(s.uid)] = now.Add(slack).UTC().Format(time.RFC3339Nano)
	if asleep {
		s.wakeBegan.CompareAndSwap(wakeAwaited, now.UnixNano())
		select {
		case a.urgent <- struct{}{}:
		default:
		}
	}
}

// Run reports until the context ends, and then once more.
func (a *Activity) Run(ctx context.Context) {
	tick := time.NewTicker(reportInterval)
	defer tick.Stop()
	var failingSince time.Time
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-a.urgent:
		case <-tick.C:
			for _, s := range a.table.sites() {
				if s.open.Load() > 0 {
					a.touch(s)
				}
			}
		}
		err := a.flush(context.WithoutCancel(ctx))
		if err == nil {
			failingSince = time.Time{}
			a.failure.Store(nil)
			reportsFailing.Set(0)
			continue
		}
		if failingSince.IsZero() {
			failingSince = time.Now()
			slog.Warn("Cannot report traffic; trying again", "error", err)
		}
		if reportsFailing.Set(1); refused(err) && time.Since(failingSince) >= failurePatience {
			a.failure.Store(&err)
		}
	}
}

// refused tells a refusal from an API server that is away or busy, for which a request can wait.
func refused(err error) bool {
	_, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && !apierrors.IsTooManyRequests(err) && !apierrors.IsServiceUnavailable(err) && !apierrors.IsTimeout(err) && !apierrors.IsServerTimeout(err)
}

// cannotWake returns why a sleeping app's wake does not reach the manager, or nil.
func (a *Activity) cannotWake(s *site) error {
	if failure := a.failure.Load(); failure != nil && s.asleep {
		return cannotWakeError{*failure}
	}
	return nil
}

type cannotWakeError struct{ error }

// flush keeps what it could not deliver.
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
