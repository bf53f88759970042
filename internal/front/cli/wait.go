package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

var (
	commitForm = regexp.MustCompile(`^[0-9a-f]{7,64}$`)
	// requestName is the name of a pull request's preview, and holds that of its source.
	requestName = regexp.MustCompile(`^(.+)-pr-([0-9]+)$`)
)

func (s *session) wait() *cobra.Command {
	var commit string
	timeout := defaultTimeout
	command := s.withOutput(s.command(&cobra.Command{
		Use: "wait NAME [--commit SHA]", Short: "Wait until a preview is ready, or runs a commit, and print its URL",
		Example: `  kubectl preview wait shop-pr-12 --commit "$(git rev-parse HEAD)"`,
		Args: func(command *cobra.Command, args []string) error {
			if commit = strings.ToLower(commit); command.Flags().Changed("commit") && !commitForm.MatchString(commit) {
				return fmt.Errorf("--commit %q: write at least the first 7 characters of a commit's SHA", commit)
			}
			return oneName(command, args)
		},
	}, func(ctx context.Context, args []string) error {
		limit := time.Now().Add(time.Duration(timeout))
		preview, err := s.awaitAsked(ctx, args[0], commit, timeout)
		if err != nil {
			return err
		}
		return s.awaitAll(ctx, []*v1alpha1.PreviewApp{preview}, max(time.Until(limit).Round(time.Second), time.Second))
	}))
	command.Flags().StringVar(&commit, "commit", "", "the pull request's head commit, which every workload must run")
	command.Flags().Var(&timeout, "timeout", "how long to wait")
	return command
}

// awaitAsked waits until there is a preview that asks for the commit. CI may well come before the source's next poll.
func (s *session) awaitAsked(ctx context.Context, name, commit string, timeout span) (preview *v1alpha1.PreviewApp, err error) {
	show, stop := s.progress()
	defer stop()
	waitingFor := "The cluster does not answer."
	err = wait.PollUntilContextTimeout(ctx, 4*pollInterval, time.Duration(timeout), true, func(ctx context.Context) (bool, error) {
		var err error
		preview, err = s.get(ctx, name)
		_, missing := errors.AsType[missingError](err)
		switch {
		case err == nil && (commit == "" || asksFor(preview, commit)):
			if status.Expired(preview) {
				return false, actions.ExpiredError(name)
			}
			return true, nil
		case err == nil:
			waitingFor = fmt.Sprintf("%s does not ask for commit %.7s yet, but for image %s.", name, commit, preview.Spec.Image)
		case missing:
			waitingFor = fmt.Sprintf("There is no preview %s yet.", name)
		case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || meta.IsNoMatchError(err):
			return false, err
		default:
			return false, nil // The next poll may succeed.
		}
		entry, expected := s.requestOf(ctx, name)
		switch {
		case !expected && commit == "":
			return false, err
		case entry.Skipped != v1alpha1.SkipRefused && entry.Message != "" && strings.HasPrefix(entry.Commit, commit):
			return false, fmt.Errorf("commit %.7s cannot run: %s", entry.Commit, entry.Message)
		case entry.Skipped != "":
			waitingFor += fmt.Sprintf(" Its source skips the request: %s. %s", entry.Skipped, entry.Message)
		}
		show(strings.TrimSpace(waitingFor))
		return false, nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("gave up after %s. %s", &timeout, waitingFor)
	}
	return preview, err
}

// asksFor goes by the images' tags for a preview that no source has made.
func asksFor(preview *v1alpha1.PreviewApp, commit string) bool {
	if wanted := preview.Annotations[v1alpha1.AnnotationCommit]; wanted != "" {
		return strings.HasPrefix(wanted, commit)
	}
	return slices.ContainsFunc(workload.All(preview.AppSpec()), func(w workload.Workload) bool {
		name, _, _ := strings.Cut(w.Image, "@")
		_, tag, _ := strings.Cut(path.Base(name), ":")
		return strings.Contains(tag, commit[:7])
	})
}

// requestOf returns what a source says of the request that a preview's name stands for, and whether there is such a source.
func (s *session) requestOf(ctx context.Context, name string) (entry v1alpha1.PullRequestStatus, exists bool) {
	var source v1alpha1.PreviewSource
	parts := requestName.FindStringSubmatch(name)
	if parts == nil || s.Client.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: parts[1]}, &source) != nil {
		return entry, false
	}
	for _, listed := range source.Status.PullRequests {
		if strconv.FormatInt(listed.Number, 10) == parts[2] {
			entry = listed
		}
	}
	return entry, true
}
