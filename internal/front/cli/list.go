package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/cli-runtime/pkg/printers"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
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
		doubtful := sets.New[string]()
		if len(previews.Items) == 0 && !everywhere {
			doubtful.Insert(s.namespace)
		}
		for _, preview := range previews.Items {
			if neglected(&preview) {
				doubtful.Insert(preview.Namespace)
			}
		}
		for _, namespace := range sets.List(doubtful) {
			s.warnOfOperator(ctx, namespace)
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
		rows := listRows(previews.Items)
		if everywhere {
			rows[0] = slices.Insert(rows[0], 0, "NAMESPACE")
			for i, preview := range previews.Items {
				rows[i+1] = slices.Insert(rows[i+1], 0, preview.Namespace)
			}
		}
		return s.table(rows)
	}))
	command.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "list the previews of every namespace")
	command.Flags().StringVarP(&selector, "selector", "l", "", "list only those with these labels, such as team=web")
	return command
}

// listRows has one line for each preview, and the last three columns only where there is something to put in them.
func listRows(previews []v1alpha1.PreviewApp) [][]string {
	rows := [][]string{{"NAME", "PHASE", "REASON", "TIME LEFT", "URL", "PULL REQUEST", "MORE URLS", "JOBS", "RUNNING"}}
	const always = 6
	for _, preview := range previews {
		status, more := preview.Status, []string(nil)
		for _, host := range status.URLs {
			more = append(more, host.URL)
		}
		rows = append(rows, []string{
			preview.Name, string(status.Phase), status.ReadyCondition().Reason, timeLeft(&preview), status.URL, request(&preview), strings.Join(more, " "), jobs(&preview),
			running(&preview),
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
	return !status.Expired(preview) && (!status.Current(preview) || over(preview))
}

func (s *session) warnOfOperator(ctx context.Context, namespace string) {
	if err := s.checkOperator(ctx, namespace); err != nil {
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
