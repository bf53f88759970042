package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/front/builds"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// fillImages fills the pattern of --images with the commit that is checked out, as a source fills from.images with a request's.
func fillImages(ctx context.Context, root, pattern, suffix string) (filled string, err error) {
	var commit string
	if placeholder.UsesCommit(pattern) {
		if commit, err = headCommit(ctx, root); err != nil {
			return "", fmt.Errorf("--images: %w", err)
		}
	}
	if filled, err = placeholder.OfCommit(commit, suffix).ForImages().Fill(pattern, nil); err != nil {
		return "", fmt.Errorf("--images: %w, or write the value itself", err)
	}
	return filled, nil
}

// naming says what the name of each of a project's images stands for. A script may have written the commit's ID into it, in place of {{sha}}.
func (f *projectFlags) naming(ctx context.Context, root string) func(compose.Build) builds.Naming {
	commit, _ := headCommit(ctx, root)
	lacksSuffix := f.withChanges && !placeholder.UsesCommit(f.images) && uncommittedSuffix(ctx, root) != ""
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
		case lacksSuffix || f.withChanges && mayReadIgnored(ctx, root, build):
			return builds.ByOtherFiles
		default:
			return builds.ByCommit
		}
	}
}

// mayReadIgnored reports whether a build has a remote context, or one with files that Git ignores. No suffix stands for those.
func mayReadIgnored(ctx context.Context, root string, build compose.Build) bool {
	if build.Remote {
		return true
	}
	ignored, err := git(ctx, root, append([]string{"--literal-pathspecs", "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "--"}, pathsOf(build)...)...)
	return err != nil || ignored != ""
}

// hasUncommitted reports whether Git sees changes among the files of a build.
func hasUncommitted(ctx context.Context, root string, build compose.Build) bool {
	if build.Remote {
		return false
	}
	changes, _ := git(ctx, root, append([]string{"--literal-pathspecs", "--no-optional-locks", "status", "--porcelain", "--untracked-files=normal", "--"}, pathsOf(build)...)...)
	return changes != ""
}

func pathsOf(build compose.Build) []string {
	paths := append(slices.Collect(maps.Values(build.Contexts)), build.Context)
	if build.Dockerfile != "" { // Git refuses an empty path.
		paths = append(paths, build.Dockerfile)
	}
	return paths
}

func headCommit(ctx context.Context, root string) (string, error) {
	commit, err := git(ctx, root, "rev-parse", "--verify", "HEAD")
	if err != nil {
		return "", fmt.Errorf("git cannot tell the commit of %s. Commit something there, or write a tag in place of {{sha}}", root)
	}
	return commit, nil
}

// uncommittedSuffix is a suffix for the changes since the last commit, or "" if there are none. An image
// that holds them must not take the commit's tag, which CI would then skip.
func uncommittedSuffix(ctx context.Context, root string) string {
	changes, _ := git(ctx, root, "diff", "HEAD", "--binary")
	added, _ := git(ctx, root, "ls-files", "--others", "--exclude-standard", "-z")
	if changes+added == "" {
		return ""
	}
	sum := sha256.New()
	fmt.Fprint(sum, changes, added)
	for name := range strings.SplitSeq(added, "\x00") {
		if info, err := os.Lstat(filepath.Join(root, name)); err == nil && name != "" {
			fmt.Fprint(sum, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("-changed-%x", sum.Sum(nil)[:4])
}
