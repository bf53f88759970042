package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/cli-runtime/pkg/printers"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// outputFormat is the value of -o. It is checked when flags are parsed, before anything is changed.
type outputFormat string

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "format" }

func (f *outputFormat) Set(value string) error {
	if *f = outputFormat(value); value != "json" && value != "yaml" {
		return errors.New("write json or yaml")
	}
	return nil
}

func (s *session) withOutput(command *cobra.Command) *cobra.Command {
	command.Flags().VarP(&s.output, "output", "o", "print the object as json or yaml")
	_ = command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"json", "yaml"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (s *session) print(object runtime.Object) error {
	var printer printers.ResourcePrinter = &printers.YAMLPrinter{}
	if s.output == "json" {
		printer = &printers.JSONPrinter{}
	}
	return printers.NewTypeSetter(s.Client.Scheme()).ToPrinter(&printers.OmitManagedFieldsPrinter{Delegate: printer}).PrintObj(object, s.Out)
}

func (s *session) printAll(previews []v1alpha1.PreviewApp) error {
	list := &v1alpha1.PreviewAppList{Items: []v1alpha1.PreviewApp{}}
	for _, preview := range previews {
		preview.TypeMeta = metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.KindPreviewApp}
		list.Items = append(list.Items, preview)
	}
	return s.print(list)
}

// table prints rows in aligned columns, with a dash for each empty cell.
func (s *session) table(rows [][]string) error {
	writer := printers.GetNewTabWriter(s.Out)
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = cmp.Or(plainLine(cell), "-")
		}
		fmt.Fprintln(writer, strings.Join(cells, "\t"))
	}
	return writer.Flush()
}

// span is the value of a flag that takes a duration, which may be in days.
type span time.Duration

func (d *span) Type() string { return "duration" }

func (d *span) String() string {
	if *d == 0 {
		return ""
	}
	return duration.HumanDuration(time.Duration(*d))
}

func (d *span) Set(text string) error {
	parsed, err := settings.ParseDuration(text)
	*d = span(parsed)
	return err
}

// over reports whether a preview has expired, or is due to by this machine's clock.
func over(preview *v1alpha1.PreviewApp) bool { return lifecycle.Over(preview, time.Now()) }
