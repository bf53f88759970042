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
		return s.table(listRows(previews.Items))
	}))
}

// listRows has one line for each preview, and the last two columns only where there is something to put in them.
func listRows(previews []v1alpha1.PreviewApp) [][]string {
	rows := [][]string{{"NAME", "PHASE", "REASON", "TIME LEFT", "URL", "PULL REQUEST", "MORE URLS", "JOBS"}}
	const always = 6
	for _, preview := range previews {
		status, more := preview.Status, []string(nil)
		for _, host := range status.URLs {
			more = append(more, host.URL)
		}
		rows = append(rows, []string{
			preview.Name, string(status.Phase), status.ReadyCondition().Reason, timeLeft(&preview), status.URL, request(&preview), strings.Join(more, " "), jobs(&preview),
		})
	}
	for column := len(rows[0]) - 1; column >= always; column-- {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			for i, row := range rows {
				rows[i] = slices.Delete(row, column, column+1)
			}
		}
	}
	return rows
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
