package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

func (s *session) list() *cobra.Command {
	var everywhere bool
	var selector string
	command := s.withOutput(s.command(&cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List the previews", Args: cobra.NoArgs,
	}, func(ctx context.Context, _ []string) error {
		matching, err := labels.Parse(selector)
		if err != nil {
			return fmt.Errorf("--selector %s: %w", selector, err)
		}
		options, where := &client.ListOptions{Namespace: s.namespace, LabelSelector: matching}, "namespace "+s.namespace
		if everywhere {
			options.Namespace, where = "", "any namespace"
		}
		var previews v1alpha1.PreviewAppList
		if err := s.Client.List(ctx, &previews, options); err != nil {
			return err
		}
		mayLackOperator := sets.New[string]()
		if len(previews.Items) == 0 && !everywhere {
			mayLackOperator.Insert(s.namespace)
		}
		for _, preview := range previews.Items {
			if lifecycle.AwaitsManager(&preview, time.Now()) {
				mayLackOperator.Insert(preview.Namespace)
			}
		}
		for _, namespace := range sets.List(mayLackOperator) {
			s.warnIfNoOperator(ctx, namespace)
		}
		switch {
		case s.output != "":
			return s.printAll(previews.Items)
		case len(previews.Items) == 0 && selector != "":
			s.say("No preview in %s has the labels %s.", where, selector)
			return nil
		case len(previews.Items) == 0:
			s.say("There is no preview in %s. Start one with kubectl preview up NAME --image IMAGE", where)
			return nil
		}
		return s.table(listRows(previews.Items, everywhere, time.Now()))
	}))
	command.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "list the previews of every namespace")
	command.Flags().StringVarP(&selector, "selector", "l", "", "list only those with these labels, such as team=web")
	return command
}
