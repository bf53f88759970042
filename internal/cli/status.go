package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

func (s *session) status() *cobra.Command {
	return s.withOutput(s.command(&cobra.Command{
		Use: "status NAME", Short: "Show each workload's state, the cause and the way out", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		if neglected(preview) {
			s.warnOfOperator(ctx, s.namespace)
		}
		if s.output != "" {
			return s.print(preview)
		}
		status := preview.Status
		serving := ""
		if status.Image != string(preview.Spec.Image) && status.ReadyReplicas > 0 {
			serving = status.Image
		}
		var hosts [][]string
		for _, host := range status.URLs {
			hosts = append(hosts, []string{"URL of " + host.Name + ":", host.URL})
		}
		err = s.table(slices.DeleteFunc(slices.Concat([][]string{
			{"Name:", preview.Name},
			{"Phase:", string(status.Phase)},
			{"State:", state(preview)},
			{"URL:", status.URL},
		}, hosts, [][]string{
			{"Image:", string(preview.Spec.Image)},
			{"Still serving:", serving},
			{"Ready pods:", fmt.Sprintf("%d of %d", status.ReadyReplicas, preview.Spec.Replicas)},
			{"Jobs:", jobs(preview)},
			{"Deadline:", describeDeadline(preview)},
			{"Created by:", preview.Annotations[v1alpha1.AnnotationCreator]},
			{"Shares:", shares(preview)},
			{"Pull request:", strings.TrimSpace(request(preview) + " " + preview.Annotations[v1alpha1.AnnotationTitle])},
		}), func(row []string) bool { return row[1] == "" }))
		if err != nil || len(status.Workloads) == 0 {
			return err
		}
		fmt.Fprintln(s.Out)
		rows := [][]string{{"WORKLOAD", "STATE", "DETAIL"}}
		for _, w := range status.Workloads {
			_, detail, _ := strings.Cut(w.Message, ": ")
			rows = append(rows, []string{workloadName(w.Name), w.Reason, detail})
		}
		return s.table(rows)
	}))
}

// workloadName is what people call the workload with this label.
func workloadName(label string) string {
	name, _ := workload.NameOf(label)
	return name
}

// jobs says how far setup and each job have come.
func jobs(preview *v1alpha1.PreviewApp) string {
	var states []string
	for _, job := range workload.JobStates(preview.AppStatus()) {
		states = append(states, job.String())
	}
	return strings.Join(states, ", ")
}
