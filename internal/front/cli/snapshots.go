package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (s *session) snapshots() *cobra.Command {
	var everywhere bool
	var selector string
	command := s.withOutput(s.command(&cobra.Command{
		Use: "snapshots [NAME]", Short: "List the snapshots, or those of one preview", Args: cobra.MaximumNArgs(1),
	}, func(ctx context.Context, args []string) error {
		matching, err := labels.Parse(selector)
		if err != nil {
			return fmt.Errorf("--selector %s: %w", selector, err)
		}
		namespace, where := s.namespace, "in namespace "+s.namespace
		if everywhere {
			namespace, where = "", "in any namespace"
		}
		snapshots, err := s.Snapshots(ctx, namespace, client.MatchingLabelsSelector{Selector: matching})
		if err != nil {
			return err
		}
		if len(args) > 0 { // The preview may have gone, since a snapshot outlives it.
			snapshots = slices.DeleteFunc(snapshots, func(snapshot v1alpha1.PreviewSnapshot) bool { return string(snapshot.Spec.PreviewApp) != args[0] })
			where = "of " + args[0] + " " + where
		}
		if selector != "" {
			where += " with the labels " + selector
		}
		switch {
		case s.output != "":
			return s.printSnapshots(snapshots)
		case len(snapshots) == 0:
			s.say("There is no snapshot %s. Take one with kubectl preview snapshot %s", where, nameOr(args, "NAME"))
			return nil
		}
		return s.table(snapshotRows(snapshots, everywhere, time.Now()))
	}))
	command.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "list the snapshots of every namespace")
	command.Flags().StringVarP(&selector, "selector", "l", "", "list only those with these labels, such as team=web")
	return command
}

func (s *session) printSnapshots(snapshots []v1alpha1.PreviewSnapshot) error {
	list := &v1alpha1.PreviewSnapshotList{Items: []v1alpha1.PreviewSnapshot{}}
	for _, snapshot := range snapshots {
		snapshot.TypeMeta = metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "PreviewSnapshot"}
		list.Items = append(list.Items, snapshot)
	}
	return s.print(list)
}

func (c *cluster) getSnapshot(ctx context.Context, name string) (*v1alpha1.PreviewSnapshot, error) {
	if err := checkSnapshotName(name); err != nil {
		return nil, err
	}
	return c.Snapshot(ctx, client.ObjectKey{Namespace: c.namespace, Name: name})
}
