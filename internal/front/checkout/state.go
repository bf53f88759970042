package checkout

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// The methods in this file ask Git about the checkout as a whole. Each also has an answer for a folder that is no repository.

// ask returns Git's answer without the white space around it.
func (c Checkout) ask(args ...string) (string, error) {
	answer, err := c.git(".", args...)
	return strings.TrimSpace(answer), err
}

// Head is the ID of the commit that is checked out, or "" if Git cannot tell. Unlike CommitID, it does not list the commit's files.
func (c Checkout) Head() string {
	id, _ := c.resolve(".", "HEAD")
	return id
}

// Branch is the name of the branch that is checked out, or "".
func (c Checkout) Branch() string {
	reference, _ := c.ask("symbolic-ref", "--quiet", "HEAD") // With --short, a tag of the same name would leave "heads/" in it.
	return strings.TrimPrefix(reference, "refs/heads/")
}

// Origin is the address of the remote named origin, or "".
func (c Checkout) Origin() string {
	address, _ := c.ask("remote", "get-url", "origin")
	return address
}

// CommonFolder is the folder that all worktrees of the repository have in common, or "".
func (c Checkout) CommonFolder() string {
	folder, _ := c.ask("rev-parse", "--path-format=absolute", "--git-common-dir")
	return folder
}

// IsIgnored reports whether Git ignores a file.
func (c Checkout) IsIgnored(name string) bool {
	_, err := c.git(".", "check-ignore", "--quiet", "--", name)
	return err == nil
}

// TrackedAndUnchanged returns the files that Git tracks as they are. Where Git cannot tell, there are none.
func (c Checkout) TrackedAndUnchanged() sets.Set[string] {
	names := sets.New[string]()
	tracked, _ := c.git(".", "ls-files", "-z", "-v", "--recurse-submodules")
	modified, err := c.git(".", "ls-files", "-z", "--modified")
	for entry := range strings.SplitSeq(tracked, "\x00") {
		// Another letter marks a file whose changes Git was told to overlook, as people do with one that holds their keys.
		if name, usual := strings.CutPrefix(entry, "H "); usual && err == nil {
			names.Insert(name)
		}
	}
	return names.Delete(strings.Split(modified, "\x00")...)
}

// UncommittedSuffix is a suffix for the changes since the last commit, or "" if there are none. An image
// that holds them must not take the commit's tag, which CI would then skip.
func (c Checkout) UncommittedSuffix() string {
	changes, _ := c.ask("diff", "HEAD", "--binary")
	added := c.untracked(".")
	if changes == "" && len(added) == 0 {
		return ""
	}
	sum := sha256.New()
	fmt.Fprint(sum, changes)
	for _, name := range added {
		if info, err := os.Lstat(filepath.Join(c.root, name)); err == nil {
			fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("-changed-%x", sum.Sum(nil)[:4])
}

// MayReadIgnored reports whether a build has a remote context, or one with files that Git ignores. No suffix stands for those.
func (c Checkout) MayReadIgnored(build compose.Build) bool {
	if build.Remote {
		return true
	}
	ignored, err := c.askAbout(build, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
	return err != nil || ignored != ""
}

// HasUncommitted reports whether Git sees changes among the files of a build.
func (c Checkout) HasUncommitted(build compose.Build) bool {
	if build.Remote {
		return false
	}
	changes, _ := c.askAbout(build, "--no-optional-locks", "status", "--porcelain", "--untracked-files=normal")
	return changes != ""
}

// askAbout limits a question to the paths that a build reads.
func (c Checkout) askAbout(build compose.Build, args ...string) (string, error) {
	paths := append(slices.Collect(maps.Values(build.Contexts)), build.Context)
	if build.Dockerfile != "" { // Git refuses an empty path.
		paths = append(paths, build.Dockerfile)
	}
	return c.ask(slices.Concat([]string{"--literal-pathspecs"}, args, []string{"--"}, paths)...)
}
