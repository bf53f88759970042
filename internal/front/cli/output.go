package cli

import (
	"errors"
	"fmt"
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

// span is a flag that takes days too.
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

func over(preview *v1alpha1.PreviewApp) bool { return lifecycle.Over(preview, time.Now()) }

func timeLeft(preview *v1alpha1.PreviewApp) string {
	if over(preview) {
		return "-"
	}
	return duration.HumanDuration(time.Until(lifecycle.KnownDeadline(preview)).Round(time.Second))
}

const timeLayout = "Mon 2006-01-02 15:04 MST"

func describeDeadline(preview *v1alpha1.PreviewApp) string {
	text := lifecycle.KnownDeadline(preview).Local().Format(timeLayout)
	if !over(preview) {
		text += ", in " + timeLeft(preview)
	}
	if asked := preview.Status.RequestedExpiresAt; asked != nil {
		text += fmt.Sprintf(" (shortened by %s: PREVIEW_MAX_LIFETIME allows no more)", duration.HumanDuration(asked.Sub(lifecycle.KnownDeadline(preview))))
	}
	return text
}
