package source

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
)

// revoke takes from each stored preview what the source no longer grants.
func (p *pass) revoke(ctx context.Context) error {
	var failures []error
	for key, entry := range p.entries {
		err := retry.OnError(retry.DefaultRetry, isOutdated, func() error {
			narrowed := previews.Revoke(p.source.PreviewSource, p.entries[key].Preview)
			if narrowed == nil {
				return nil
			}
			err := p.send(ctx, previews.Write{Key: key, Action: previews.Update, Preview: narrowed})
			if err == nil {
				p.entries.SetPreview(key, narrowed)
			}
			return err
		})
		if err != nil {
			p.Events.Warn(p.source.PreviewSource, v1alpha1.ReasonReconcileFailed,
				fmt.Sprintf("Cannot hold PreviewApp %s to what the source grants: %.700v", entry.Preview.Name, err))
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// write makes a plan's writes, and records each result for the next plan.
func (p *pass) write(ctx context.Context, writes []previews.Write) {
	for _, write := range writes {
		if err := p.send(ctx, write); !isOutdated(err) {
			p.entries.RecordWrite(write, err)
		}
	}
}

func isOutdated(err error) bool { return errors.Is(err, errOutdated) }

// send makes one write. If someone else has written the preview since it was observed, as a restart
// or the app's reconciler may have during a poll, send puts what is stored now in the entry and returns errOutdated.
func (p *pass) send(ctx context.Context, write previews.Write) error {
	source, preview := p.source.PreviewSource, write.Preview
	// Any other write may be what takes a grant away, so an old CRD must not stop it.
	validation := client.FieldValidation(metav1.FieldValidationWarn)
	if write.FromFiles || write.Action == previews.Create {
		validation = metav1.FieldValidationStrict
	}
	var err error
	switch write.Action {
	case previews.Delete:
		if err = p.Writer.Delete(ctx, preview); err == nil {
			p.Events.Normal(source, events.PreviewDeleted, fmt.Sprintf("Deleted %s.", preview.Name))
		}
		return err
	case previews.Create:
		if err = p.Client.Create(ctx, preview, validation); err == nil {
			commit := change.Short(preview.Annotations[v1alpha1.AnnotationCommit])
			p.Events.Normal(source, events.PreviewCreated, fmt.Sprintf("Created %s for commit %s.", preview.Name, commit))
		}
	case previews.Update:
		err = p.Client.Update(ctx, preview, validation)
	}
	if err == nil {
		p.Writer.Wrote(source.UID, preview)
	} else if raced := apierrors.IsConflict(err) || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err); raced && p.reread(ctx, write) {
		return errOutdated
	}
	return err
}

// reread reads a preview past the cache, and reports whether that has changed what the entry says of it.
func (p *pass) reread(ctx context.Context, write previews.Write) bool {
	stored := &v1alpha1.PreviewApp{}
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(write.Preview), stored); client.IgnoreNotFound(err) != nil {
		return false
	}
	if key, _ := previews.KeyOf(p.source.PreviewSource, stored); key != write.Key || !metav1.IsControlledBy(stored, p.source.PreviewSource) {
		stored = nil
	}
	p.entries.SetPreview(write.Key, stored)
	return stored != nil || write.Action != previews.Create
}

// writeStatus writes the status if it has changed, and then a warning for each condition that has newly become false.
func (p *pass) writeStatus(ctx context.Context, status v1alpha1.PreviewSourceStatus) error {
	source, before := p.source.PreviewSource, p.source.Status
	if equality.Semantic.DeepEqual(before, status) {
		return nil
	}
	source.Status = status // The session keeps this even if the write fails, since the source may just have been deleted, and its final reports go by it.
	if err := p.Writer.WriteStatus(ctx, source); apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return errOutdated
	} else if err != nil {
		return err
	}
	for _, condition := range source.Status.Conditions {
		old := meta.FindStatusCondition(before.Conditions, condition.Type)
		if condition.Status == metav1.ConditionFalse && (old == nil || old.Reason != condition.Reason) {
			p.Events.Warn(source, condition.Reason, condition.Message)
		}
	}
	return nil
}
