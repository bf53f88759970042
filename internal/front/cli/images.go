package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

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
