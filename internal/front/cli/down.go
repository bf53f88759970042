package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

func (s *session) down() *cobra.Command {
	var expired, ignoreMissing bool
	command := s.command(&cobra.Command{
		Use: "down (NAME... | snapshot/SNAPSHOT... | --expired)", Short: "Delete previews and all that they own, or snapshots",
		Args: func(command *cobra.Command, args []string) error {
			if expired == (len(args) > 0) {
				return fmt.Errorf("give either names or --expired: %s", command.UseLine())
			}
			return nil
		},
	}, func(ctx context.Context, names []string) error {
		if expired {
			return s.deleteExpired(ctx)
		}
		var failures []error
		for _, name := range names {
			err := s.deleteNamed(ctx, name)
			_, noPreview := errors.AsType[missingError](err)
			_, noSnapshot := errors.AsType[actions.NoSnapshotError](err)
			if !ignoreMissing || !noPreview && !noSnapshot {
				failures = append(failures, err)
			}
		}
		return errors.Join(failures...)
	})
	command.Flags().BoolVar(&expired, "expired", false, "delete the records of all expired previews")
	command.Flags().BoolVar(&ignoreMissing, "ignore-not-found", false, "succeed even if a preview or a snapshot does not exist")
	return s.alsoForSnapshots(command)
}

func (s *session) deleteNamed(ctx context.Context, name string) error {
	if name, isSnapshot := strings.CutPrefix(name, snapshotPrefix); isSnapshot {
		return s.deleteSnapshot(ctx, name)
	}
	preview, err := s.get(ctx, name)
	if err != nil {
		return err
	}
	return s.delete(ctx, preview)
}

func (s *session) delete(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	ruined, _ := s.SnapshotUnderWay(ctx, preview) // It is only for a warning, and CI must be able to tidy up regardless.
	if err := s.Delete(ctx, preview); err != nil {
		return err
	}
	fmt.Fprintf(s.Out, "%s deleted\n", preview.Name)
	if ruined != "" {
		s.say("warning: snapshot %s was still being taken of it, and will fail.", ruined)
	}
	if source := lifecycle.SourceOf(preview); source != "" && status.BranchOf(preview) != "" {
		s.say("PreviewSource %s will start it again while it follows the branch %s.", source, status.BranchOf(preview))
	} else if source != "" {
		s.say("PreviewSource %s will start it again while its pull request is open.", source)
	}
	return nil
}

func (s *session) deleteSnapshot(ctx context.Context, name string) error {
	snapshot, err := s.getSnapshot(ctx, name)
	if err != nil {
		return err
	}
	if source := snapshot.Status.BaselineOf; source != "" && !s.confirm(fmt.Sprintf("Snapshot %s is the baseline of PreviewSource %s. Delete it?", name, source)) {
		return fmt.Errorf("snapshot %s is kept", name)
	}
	if err := s.DeleteSnapshot(ctx, snapshot); err != nil {
		return err
	}
	fmt.Fprintf(s.Out, "%s%s deleted\n", snapshotPrefix, name)
	var previews v1alpha1.PreviewAppList
	_ = s.Client.List(ctx, &previews, client.InNamespace(s.namespace)) // They are only for warnings.
	for _, preview := range previews.Items {
		if restore := preview.Status.Restore; restore != nil && restore.Snapshot == name && !restore.Done && !status.Expired(&preview) {
			s.say("warning: %s had not fetched it yet. Restart that with --data-from or --empty.", preview.Name)
		}
	}
	return nil
}

func (s *session) deleteExpired(ctx context.Context) error {
	var previews v1alpha1.PreviewAppList
	failures := []error{s.Client.List(ctx, &previews, client.InNamespace(s.namespace))}
	found := false
	for _, preview := range previews.Items {
		if !status.Expired(&preview) {
			continue
		}
		if found = true; lifecycle.SourceOf(&preview) != "" {
			s.say("%s is kept: without its record, PreviewSource %s would start it again.", preview.Name, lifecycle.SourceOf(&preview))
		} else {
			failures = append(failures, s.delete(ctx, &preview))
		}
	}
	if !found && failures[0] == nil {
		s.say("No preview in namespace %s has expired.", s.namespace)
	}
	return errors.Join(failures...)
}
