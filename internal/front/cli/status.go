package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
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
			{"Still serving:", olderImage(preview)},
			{"Wanted commit:", short(preview.Annotations[v1alpha1.AnnotationCommit])},
			{"URL serves:", served(preview)},
			{"Ready pods:", fmt.Sprintf("%d of %d", status.ReadyReplicas, preview.Spec.Replicas)},
			{"Jobs:", jobs(preview)},
			{"Deadline:", describeDeadline(preview)},
			{"Created by:", preview.Annotations[v1alpha1.AnnotationCreator]},
			{"Shares:", shares(preview)},
			{"Pull request:", strings.TrimSpace(request(preview) + " " + preview.Annotations[v1alpha1.AnnotationTitle])},
		}), func(row []string) bool { return row[1] == "" }))
		if err != nil || len(status.Workloads) <= 1 && preview.Annotations[v1alpha1.AnnotationCommit] == "" {
			return err
		}
		fmt.Fprintln(s.Out)
		return s.table(workloadRows(preview))
	}))
}

// workloadRows has a column for the commits only if the preview is for one.
func workloadRows(preview *v1alpha1.PreviewApp) [][]string {
	rows, commits := [][]string{{"WORKLOAD", "STATE", "COMMIT", "DETAIL"}}, status.CommitsOf(preview)
	for _, w := range preview.Status.Workloads {
		name := workloadName(w.Name)
		rows = append(rows, []string{name, w.Reason, short(commits.Of(name)), strings.TrimPrefix(w.Message, name+": ")})
	}
	if len(commits) == 0 {
		for i, row := range rows {
			rows[i] = slices.Delete(row, 2, 3)
		}
	}
	return rows
}

// olderImage is the image that last ran with all the other workloads, if the app still serves from it.
func olderImage(preview *v1alpha1.PreviewApp) string {
	recorded := preview.Status
	movedOn := status.CommitsOf(preview).Served() != status.RunningCommit(preview) || slices.ContainsFunc(recorded.Workloads, func(w v1alpha1.WorkloadStatus) bool {
		return w.Name == v1alpha1.WorkloadApp && w.Reason == v1alpha1.ReasonAvailable
	})
	if recorded.Image == string(preview.Spec.Image) || recorded.ReadyReplicas == 0 || movedOn {
		return ""
	}
	return recorded.Image
}

func short(commit string) string { return fmt.Sprintf("%.7s", commit) }

// served says which commit the preview's URL serves, and which paths of it come from another.
func served(preview *v1alpha1.PreviewApp) string {
	commits := status.CommitsOf(preview)
	if preview.Status.URL == "" || commits.Served() == "" {
		return ""
	}
	text := short(commits.Served())
	for _, other := range commits.OtherPaths() {
		text += fmt.Sprintf(", and %s at %s", short(other.Commit), other.Path)
	}
	return text
}

// running names the commit that a preview runs or, if there are several, the workloads of each.
func running(preview *v1alpha1.PreviewApp) string {
	commits := status.CommitsOf(preview)
	if !commits.Mixed() {
		return short(commits.Served())
	}
	var parts []string
	for _, group := range commits.Groups() {
		if group.Commit != "" {
			parts = append(parts, fmt.Sprintf("%s (%s)", short(group.Commit), strings.Join(group.Names, ", ")))
		}
	}
	return strings.Join(parts, ", ")
}

// workloadName is what people call the workload with this label.
func workloadName(label string) string {
	name, _ := workload.NameOf(label)
	return name
}

// jobs says how far setup and each job have come.
func jobs(preview *v1alpha1.PreviewApp) string {
	var states []string
	for _, job := range status.Jobs(preview) {
		states = append(states, job.String())
	}
	return strings.Join(states, ", ")
}
