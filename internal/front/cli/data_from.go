package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
)

// dataFromFlag adds --data-from, which completes the snapshots that are Ready.
func (s *session) dataFromFlag(command *cobra.Command, name *string, usage string) {
	command.Flags().Func("data-from", usage, func(value string) error {
		*name = value
		return checkSnapshotName(value)
	})
	_ = command.RegisterFlagCompletionFunc("data-from", func(command *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		if s.connect(s.flags) == nil {
			snapshots, _ := s.Snapshots(command.Context(), s.namespace)
			for _, snapshot := range snapshots {
				if actions.SnapshotPhase(&snapshot, s.Now()) == v1alpha1.SnapshotReady {
					names = append(names, snapshot.Name)
				}
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
}

// chooseData settles the dataFrom of a preview that up has edited. The preview holds a manifest's, or none, and before is the one that it had.
// The warning is for what the user may not expect, but that is no reason to stop.
func (s *session) chooseData(ctx context.Context, preview *v1alpha1.PreviewApp, before *v1alpha1.DataFrom, flag string) (warning string, err error) {
	if flag != "" {
		preview.Spec.DataFrom = &v1alpha1.DataFrom{Snapshot: v1alpha1.ObjectName(flag)}
		if preview.UID == "" {
			delete(preview.Annotations, v1alpha1.AnnotationStartEmpty)
		}
	}
	isAsked := preview.Spec.DataFrom != nil
	if !isAsked {
		preview.Spec.DataFrom = before
	}
	switch name := status.WantedSnapshot(preview); {
	case preview.UID != "" && isAsked:
		return s.checkRunningData(ctx, preview, before, flag != "")
	case preview.UID != "" || name == "":
		return "", nil
	default:
		err := s.CheckNewData(ctx, preview, isAsked)
		if _, unusable := errors.AsType[actions.UnusableError](err); unusable && !isAsked { // The name is left from an expired record.
			preview.Spec.DataFrom = nil
			return fmt.Sprintf("%s starts empty this time: %v.", preview.Name, err), nil
		} else if unusable {
			return "", fmt.Errorf("%s was not created: %w. See kubectl preview snapshots", preview.Name, err)
		}
		return "", err
	}
}

// checkRunningData is for a preview that is asked for a snapshot, but has its volumes already. A flag that cannot
// be obeyed is refused. A manifest is applied, since its dataFrom also says what a later restart begins with.
func (s *session) checkRunningData(ctx context.Context, preview *v1alpha1.PreviewApp, before *v1alpha1.DataFrom, isFlag bool) (warning string, err error) {
	asked, restore := string(preview.Spec.DataFrom.Snapshot), preview.Status.Restore
	wayOut := fmt.Sprintf("To erase its data and start with that snapshot takes a restart: kubectl preview restart %s --data-from %s", preview.Name, asked)
	isUnchanged := before != nil && *before == *preview.Spec.DataFrom
	switch {
	case restore != nil && restore.Snapshot == asked:
		latest, err := s.Snapshot(ctx, client.ObjectKey{Namespace: preview.Namespace, Name: asked})
		if err == nil && restore.UID != "" && restore.UID != string(latest.UID) {
			return fmt.Sprintf("%s began with an earlier snapshot of the name %s, and keeps its data. %s", preview.Name, asked, wayOut), nil
		}
		return "", nil
	case isUnchanged && preview.Status.Phase == "" && status.WantedSnapshot(preview) == asked: // The manager has yet to see it.
		return "", nil
	case isFlag:
		return "", fmt.Errorf("%s exists, and --data-from counts only for a new preview. Nothing was changed. %s", preview.Name, wayOut)
	default:
		return fmt.Sprintf("%s did not begin with snapshot %s, and keeps its data. %s", preview.Name, asked, wayOut), nil
	}
}
