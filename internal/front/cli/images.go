package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"neuralops.ca/preview-operator/internal/front/builds"
	"neuralops.ca/preview-operator/internal/front/checkout"
	modelchange "neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// fillImages fills the pattern of --images with the commit and the branch that are checked out, as a source fills from.images.
func (f *projectFlags) fillImages(files checkout.Checkout, root string) (filled string, err error) {
	var commit, suffix string
	if placeholder.UsesCommit(f.images) {
		if commit = files.Head(); commit == "" {
			return "", fmt.Errorf("--images: git cannot tell the commit of %s. Commit something there, or write a tag in place of {{sha}}", root)
		}
		if f.withChanges {
			suffix = files.UncommittedSuffix()
		}
	}
	built := modelchange.Change{Kind: modelchange.PullRequest, Number: f.request()}
	if built.Number == 0 {
		built.Kind = modelchange.Branch
	}
	if placeholder.UsesBranch(f.images) || placeholder.UsesNumber(f.images) && built.Kind == modelchange.Branch {
		if built.Branch = cmp.Or(f.branch, files.Branch(), branchInCI()); built.Branch == "" {
			return "", errors.New("--images: no branch is checked out, so name it with --branch")
		}
	}
	if filled, err = placeholder.OfCommit(commit, suffix).WithChange(built).ForImages().Fill(f.images, nil); err != nil {
		return "", fmt.Errorf("--images: %w, or write the value itself", err)
	}
	return filled, nil
}

// request is the number of the pull request that --number names or that CI runs for, or 0.
func (f *projectFlags) request() int64 {
	inGitHub := ""
	if rest, is := strings.CutPrefix(os.Getenv("GITHUB_REF"), "refs/pull/"); is {
		inGitHub, _, _ = strings.Cut(rest, "/")
	}
	inCI, _ := strconv.ParseUint(cmp.Or(inGitHub, os.Getenv("CI_MERGE_REQUEST_IID")), 10, 32)
	return cmp.Or(int64(f.number), int64(inCI))
}

// branchInCI is the branch that GitHub Actions, Gitea Actions or GitLab CI runs for, or "". They may check out its commit alone.
func branchInCI() string {
	pushed := ""
	if os.Getenv("GITHUB_REF_TYPE") == "branch" {
		pushed = os.Getenv("GITHUB_REF_NAME")
	}
	return cmp.Or(os.Getenv("GITHUB_HEAD_REF"), pushed, os.Getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"), os.Getenv("CI_COMMIT_BRANCH"))
}

// naming says what the name of each of a project's images stands for. A script may have written the commit's ID into it, in place of {{sha}}.
func (f *projectFlags) naming(files checkout.Checkout) func(compose.Build) builds.Naming {
	commit := files.Head()
	lacksSuffix := f.withChanges && !placeholder.UsesCommit(f.images) && files.UncommittedSuffix() != ""
	return func(build compose.Build) builds.Naming {
		switch byContent := placeholder.UsesContent(f.images); {
		case byContent && !build.FollowsCommit:
			return builds.ByContent
		case byContent:
			return builds.ByCommit
		case f.images == "" && !builds.NamesCommit(build.Image, commit):
			return builds.ByFile
		case !placeholder.UsesCommit(f.images) && !builds.NamesCommit(build.Image, commit):
			return builds.ByNothing
		case lacksSuffix || f.withChanges && files.MayReadIgnored(build):
			return builds.ByOtherFiles
		default:
			return builds.ByCommit
		}
	}
}
