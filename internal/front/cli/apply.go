package cli

import (
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

// change is an edit to one preview, which may not exist yet.
type change struct {
	key  client.ObjectKey
	edit func(*v1alpha1.PreviewApp) error
	// creator is recorded on a preview that the change creates.
	creator string
	// dataFrom is the snapshot that --data-from names.
	dataFrom string
	// warn, if given, is told of what the change does that the user may not expect.
	warn func(text string)
}

// applyAll makes a dry run of every change first, so that a mistake in the last document leaves the first unapplied.
func (s *session) applyAll(ctx context.Context, changes []change) ([]*v1alpha1.PreviewApp, error) {
	creator := s.whoAmI(ctx)
	for _, c := range changes {
		if err := actions.Retry(func() error { return s.dryRunChange(ctx, c) }); err != nil {
			return nil, err
		}
	}
	previews := make([]*v1alpha1.PreviewApp, len(changes))
	for i, c := range changes {
		c.creator, c.warn = creator, func(text string) { s.say("warning: %s", text) }
		err := actions.Retry(func() (err error) {
			previews[i], err = s.apply(ctx, c)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return previews, nil
}

// prepare returns a preview as it is stored, and as it should be. The second has no UID if it is to be created.
func (s *session) prepare(ctx context.Context, c change) (existing actions.Stored, preview *v1alpha1.PreviewApp, err error) {
	existing, err = s.Read(ctx, c.key)
	if client.IgnoreNotFound(err) != nil {
		return existing, nil, err
	}
	switch preview = existing.Preview.DeepCopy(); {
	case err != nil:
		preview.Namespace, preview.Name = c.key.Namespace, c.key.Name
	case over(preview) && lifecycle.SourceOf(preview) != "":
		return existing, nil, fmt.Errorf("%s has expired, and belongs to PreviewSource %s. Start it again with kubectl preview restart %[1]s", c.key.Name, lifecycle.SourceOf(preview))
	case over(preview):
		preview = actions.Afresh(preview, s.Now())
	}
	before := preview.Spec.DataFrom
	preview.Spec.DataFrom = nil // What the edit leaves there is then a manifest's.
	if err := c.edit(preview); err != nil {
		return existing, nil, err
	}
	warning, err := s.chooseData(ctx, preview, before, c.dataFrom)
	if warning != "" && c.warn != nil {
		c.warn(warning)
	}
	if preview.UID == "" && c.creator != "" {
		metav1.SetMetaDataAnnotation(&preview.ObjectMeta, v1alpha1.AnnotationCreator, c.creator)
	}
	return existing, preview, err
}

func (s *session) dryRunChange(ctx context.Context, c change) error {
	existing, preview, err := s.prepare(ctx, c)
	if err != nil {
		return err
	}
	return s.DryRun(ctx, existing, preview)
}

func (s *session) apply(ctx context.Context, c change) (*v1alpha1.PreviewApp, error) {
	existing, preview, err := s.prepare(ctx, c)
	switch {
	case err != nil:
		return nil, err
	case preview.UID != existing.Preview.UID:
		return s.Replace(ctx, existing, preview)
	default:
		return actions.Save(ctx, s.Client, existing, preview)
	}
}

// whoAmI is the user's name, or "" where the cluster does not tell.
func (s *session) whoAmI(ctx context.Context) string {
	var review authenticationv1.SelfSubjectReview
	_ = s.Client.Create(ctx, &review)
	return review.Status.UserInfo.Username
}
