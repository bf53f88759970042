package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

func (s *session) list() *cobra.Command {
	return s.withOutput(s.command(&cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List the previews", Args: cobra.NoArgs,
	}, func(ctx context.Context, _ []string) error {
		var previews v1alpha1.PreviewAppList
		if err := s.client.List(ctx, &previews, client.InNamespace(s.namespace)); err != nil {
			return err
		}
		if len(previews.Items) == 0 || slices.ContainsFunc(previews.Items, func(p v1alpha1.PreviewApp) bool { return neglected(&p) }) {
			s.warnOfOperator(ctx)
		}
		switch {
		case s.output != "":
			return s.printAll(previews.Items)
		case len(previews.Items) == 0:
			s.say("There is no preview in namespace %s. Start one with kubectl preview up NAME --image IMAGE", s.namespace)
			return nil
		}
		rows := [][]string{{"NAME", "PHASE", "REASON", "TIME LEFT", "URL", "PULL REQUEST"}}
		for _, preview := range previews.Items {
			status := preview.Status
			rows = append(rows, []string{preview.Name, string(status.Phase), status.ReadyCondition().Reason, timeLeft(&preview), status.URL, request(&preview)})
		}
		return s.table(rows)
	}))
}

// neglected reports whether the operator owes the preview an answer.
func neglected(preview *v1alpha1.PreviewApp) bool {
	return !lifecycle.Expired(preview) && (!lifecycle.Current(preview) || over(preview))
}

func (s *session) warnOfOperator(ctx context.Context) {
	if err := s.checkOperator(ctx, s.namespace); err != nil {
		s.say("warning: %v", err)
	}
}

func request(preview *v1alpha1.PreviewApp) string {
	if number := preview.Labels[v1alpha1.LabelPullRequest]; number != "" {
		return "#" + number + " " + preview.Annotations[v1alpha1.AnnotationPullRequestURL]
	}
	return ""
}

func (s *session) table(rows [][]string) error {
	writer := printers.GetNewTabWriter(s.Out)
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = cmp.Or(strings.Join(strings.Fields(plain(cell)), " "), "-")
		}
		fmt.Fprintln(writer, strings.Join(cells, "\t"))
	}
	return writer.Flush()
}
