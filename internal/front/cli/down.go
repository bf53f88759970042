package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

func (s *session) down() *cobra.Command {
	var expired, ignoreMissing bool
	command := s.command(&cobra.Command{
		Use: "down (NAME... | --expired)", Short: "Delete previews and all that they own",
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
			preview, err := s.get(ctx, name)
			if _, missing := errors.AsType[missingError](err); missing && ignoreMissing {
				continue
			}
			if err == nil {
				err = s.delete(ctx, preview)
			}
			failures = append(failures, err)
		}
		return errors.Join(failures...)
	})
	command.Flags().BoolVar(&expired, "expired", false, "delete the records of all expired previews")
	command.Flags().BoolVar(&ignoreMissing, "ignore-not-found", false, "succeed even if a preview does not exist")
	return command
}

func (s *session) delete(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	if err := s.Delete(ctx, preview); err != nil {
		return err
	}
	fmt.Fprintf(s.Out, "%s deleted\n", preview.Name)
	if source := lifecycle.SourceOf(preview); source != "" {
		s.say("PreviewSource %s will start it again while its pull request is open.", source)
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
