package app

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"

	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/plan/supports"
)

// applySupports makes the writes of the first round, and decides nothing. One failure does not stop the rest.
func (p *pass) applySupports(ctx context.Context, steps []supports.Step) (results []supports.Result) {
	for _, step := range steps {
		key := converge.KeyOf(step.Object)
		if step.HoldsNothing {
			p.children.MarkUnused(key)
		}
		result := supports.Result{Step: step, Kind: key.Kind}
		switch {
		case step.Action == supports.Delete:
			result.Err = p.children.Drop(ctx, step.Object)
		case step.Action == supports.Withhold:
			p.children.Forget(key)
		case step.Action == supports.RepairOnly && p.children.Changes(step.Object):
			result.Stored, result.Err = p.children.Find(ctx, step.Object)
		default:
			result.Stored, result.Err = p.children.Ensure(ctx, step.Object)
		}
		if _, result.NameTaken = errors.AsType[converge.ConflictError](result.Err); !result.NameTaken {
			p.failures = append(p.failures, result.Err)
		}
		result.Lost = p.children.Lost(key)
		results = append(results, result)
	}
	return results
}

// randomValue needs no escaping in a URL or a shell.
func randomValue() []byte {
	value := make([]byte, 32)
	_, _ = rand.Read(value) // It never fails.
	return hex.AppendEncode(nil, value)
}
