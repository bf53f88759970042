package actions

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// AwaitCommit waits until a preview exists and asks for a commit, since CI may come before the source's next poll.
// The commit has at least seven characters, or is "" for any. The error is NotFound if nothing suggests that the preview will come.
func (c *Cluster) AwaitCommit(ctx context.Context, key client.ObjectKey, commit string, show Progress) (preview *v1alpha1.PreviewApp, err error) {
	err = poll(ctx, time.Second, func(ctx context.Context) (bool, error) {
		preview = &v1alpha1.PreviewApp{}
		waitingFor := fmt.Sprintf("There is no preview %s yet.", key.Name)
		err := c.Client.Get(ctx, key, preview)
		switch {
		case err == nil && asksFor(preview, commit) && status.Expired(preview):
			return false, ExpiredError(key.Name)
		case err == nil && asksFor(preview, commit):
			return true, nil
		case err == nil:
			waitingFor = fmt.Sprintf("%s does not ask for commit %.7s yet, but for image %s.", key.Name, commit, preview.Spec.Image)
		case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || meta.IsNoMatchError(err):
			return false, err
		case !apierrors.IsNotFound(err):
			return false, nil // The next poll may succeed.
		}
		request, hasSource := c.requestOf(ctx, key)
		if !hasSource && commit == "" {
			return false, err
		}
		note, fatal := requestObstacle(request, commit)
		if fatal == nil {
			show(strings.TrimSpace(waitingFor + " " + note))
		}
		return false, fatal
	})
	return preview, err
}

// asksFor reports whether a preview's spec is for a commit. Where no source has recorded the commit, it goes by the images' tags.
func asksFor(preview *v1alpha1.PreviewApp, commit string) bool {
	if wanted := status.WantedCommit(preview); wanted != "" || commit == "" {
		return strings.HasPrefix(wanted, commit)
	}
	return slices.ContainsFunc(workload.WithoutChecks(preview.AppSpec()), func(w workload.Workload) bool {
		name, _, _ := strings.Cut(w.Image, "@")
		_, tag, _ := strings.Cut(path.Base(name), ":")
		return strings.Contains(tag, commit[:7])
	})
}

// requestObstacle says what keeps a source from running a commit. A fault in the commit's own files is fatal,
// but the cluster's refusal is not, since the source tries again at each poll.
func requestObstacle(request v1alpha1.PullRequestStatus, commit string) (note string, fatal error) {
	switch {
	case request.Skipped == v1alpha1.SkipBaseline:
		return status.WhySkipped(request.Skipped), nil
	case request.Skipped != v1alpha1.SkipRefused && request.Message != "" && strings.HasPrefix(request.Commit, commit):
		return "", fmt.Errorf("commit %.7s cannot run: %s", request.Commit, request.Message)
	case request.Skipped != "":
		return fmt.Sprintf("Its source skips the request: %s. %s", request.Skipped, request.Message), nil
	default:
		return "", nil
	}
}

// requestOf returns what a source says of the pull request or the branch that a preview's name stands for, and whether there is such a source.
func (c *Cluster) requestOf(ctx context.Context, preview client.ObjectKey) (request v1alpha1.PullRequestStatus, hasSource bool) {
	var sources v1alpha1.PreviewSourceList
	_ = c.Client.List(ctx, &sources, client.InNamespace(preview.Namespace)) // Where they cannot be read, nothing suggests that the preview will come.
	request, isListed := status.Requests(sources.Items...)[preview.Name]
	return request, isListed || slices.ContainsFunc(sources.Items, func(source v1alpha1.PreviewSource) bool { return mayName(source, preview.Name) })
}

// mayName reports whether a source would give a name to a request's preview, or to that of a branch which its spec names.
func mayName(source v1alpha1.PreviewSource, name string) bool {
	if sourceName, _, isRequest := status.ParsePreviewName(name); isRequest {
		return sourceName == source.Name
	}
	branches := slices.Clone(source.Spec.Branches)
	if baseline := source.Spec.Baseline; baseline != nil && baseline.Branch != "" {
		branches = append(branches, baseline.Branch)
	}
	return slices.ContainsFunc(branches, func(branch string) bool { return status.BranchPreviewName(source.Name, branch) == name })
}
