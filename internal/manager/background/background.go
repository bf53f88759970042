// Package background runs work beside a reconciler's passes. It knows nothing of previews.
//
// controller-runtime recovers a panic only in Reconcile, and one in any other goroutine would end the manager.
// So a reconciler starts its goroutines here, and never with a go statement.
package background

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/go-logr/logr"
)

// PanicError is a panic that was recovered. Its text leaves out the panic's value, which may quote a credential. The log has that.
type PanicError struct{}

func (PanicError) Error() string { return "the manager hit a bug; its log has the details" }

// Recover calls work. If that panics, it logs the stack and returns a PanicError.
func Recover(ctx context.Context, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = PanicError{}
			logr.FromContextOrDiscard(ctx).Error(fmt.Errorf("%v", cause), "Recovered from a panic", "stack", string(debug.Stack()))
		}
	}()
	return work()
}

// Go runs work in a goroutine. A panic ends only that goroutine.
func Go(ctx context.Context, work func()) {
	go func() {
		_ = Recover(ctx, func() error {
			work()
			return nil
		})
	}()
}
