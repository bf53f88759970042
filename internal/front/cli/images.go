package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var placeholder = regexp.MustCompile(`\{\{\s*([^{}]*?)\s*\}\}`)

// fillImages gives a pattern the commit that is checked out, as a source gives it a request's.
func fillImages(ctx context.Context, root, pattern, suffix string) (filled string, err error) {
	filled = placeholder.ReplaceAllStringFunc(pattern, func(match string) string {
		value, problem := "", error(nil)
		switch name := placeholder.FindStringSubmatch(match)[1]; name {
		case "service":
			value = "{{service}}"
		case "sha":
			value, problem = headCommit(ctx, root)
			value += suffix
		case "shortSha":
			value, problem = headCommit(ctx, root)
			value = fmt.Sprintf("%.7s%s", value, suffix)
		default:
			problem = fmt.Errorf("%s is not known here; use {{service}}, {{sha}} or {{shortSha}}, or write the value itself", match)
		}
		err = cmp.Or(err, problem)
		return value
	})
	if err != nil {
		return "", fmt.Errorf("--images: %w", err)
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

var commitPlaceholder = regexp.MustCompile(`\{\{\s*(sha|shortSha)\s*\}\}`)

// uncommitted is a suffix for the changes since the last commit, or "" if there are none. An image
// that holds them must not take the commit's tag, which CI would then skip.
func uncommitted(ctx context.Context, root string) string {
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
