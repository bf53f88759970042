package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"
	"k8s.io/client-go/discovery"

	"neuralops.ca/preview-operator/internal/front/doctor"
	"neuralops.ca/preview-operator/internal/process/version"
)

func (s *session) doctor() *cobra.Command {
	return s.command(&cobra.Command{
		Use: "doctor", Short: "Check the install in a namespace, and say what to do about each finding", Args: cobra.NoArgs,
	}, func(ctx context.Context, _ []string) error {
		published, err := discovery.NewDiscoveryClientForConfig(s.config)
		if err != nil {
			return err
		}
		count := map[doctor.Level]int{}
		examiner := doctor.Doctor{Client: s.Client, Discovery: published, Web: http.DefaultTransport, Namespace: s.namespace, Version: version.Version, Now: s.Now}
		err = examiner.Examine(ctx, func(finding doctor.Finding) {
			count[finding.Level]++
			s.printFinding(string(finding.Level), finding.Check, finding.Text)
			if finding.Advice != "" {
				s.printFinding("", "", "-> "+finding.Advice)
			}
		})
		if err != nil {
			return err
		}
		summary := fmt.Sprintf("%d failed, %d warned, %d skipped", count[doctor.Failed], count[doctor.Warning], count[doctor.Skipped])
		if count[doctor.Failed] > 0 {
			return fmt.Errorf("the install in namespace %s needs mending: %s", s.namespace, summary)
		}
		s.say("Namespace %s: %s.", s.namespace, summary)
		return nil
	})
}

func (s *session) printFinding(level, check, text string) {
	fmt.Fprintf(s.Out, "%-8s %-13s %s\n", level, check, plainLine(text))
}
