package checkout

import (
	"cmp"
	"crypto/rand"
	"crypto/sha1" //nolint:gosec // It is how Git names its objects.
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/content"
)

var _ content.Checkout = Checkout{}

// The ways in which a path can differ from the commit. Each is written to follow the word "which".
const (
	isEdited        = "differs from the commit. Commit it, or restore it"
	isUntracked     = "is not committed. List it in .dockerignore or remove it, unless it belongs in the repository"
	hasOtherEndings = "has other line endings than the commit gives it. Clone with --config core.autocrlf=false --config core.eol=lf, or set eol in .gitattributes"
	lacksLFS        = "lacks its content from Git LFS. Run git lfs pull"
	lacksSubmodule  = "is a submodule that is not checked out. Run git submodule update --init --recursive, or list it in .dockerignore"
)

// Suffix implements content.Checkout. It goes by the files' sizes and times, so that no private file can be guessed from a name.
func (c Checkout) Suffix(of content.Hash, exact bool) (string, error) {
	switch {
	case of.Unknown != "" && c.withChanges: // It may depend on this machine's variables.
		return "-changed-" + strings.ToLower(rand.Text()[:16]), nil
	case of.Unknown != "" || !c.withChanges && !exact:
		return "", nil
	}
	sent, err := c.sentDifferences(of.Inputs)
	names := slices.Sorted(maps.Keys(sent))
	switch {
	case len(names) == 0:
		return "", err
	case !c.withChanges:
		return "", &content.UncommittedError{Path: names[0], Cause: sent[names[0]]}
	}
	sum := sha256.New()
	for _, name := range names {
		fmt.Fprintf(sum, "%q", name)
		if info, err := c.Lstat(name); err == nil {
			fmt.Fprintln(sum, info.Mode(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("-changed-%.8x", sum.Sum(nil)), nil
}

// Recheck fails if a build's inputs, which were as the commit has them, are so no more. A builder reads them long after the image has got its name.
func (c Checkout) Recheck(inputs []content.Input) error {
	if len(inputs) == 0 {
		return nil
	}
	c.differences = sync.OnceValues(c.readDifferences)
	sent, err := c.sentDifferences(inputs)
	if len(sent) > 0 {
		return fmt.Errorf("%q has changed during the build, so the image may not be what its name stands for. Run the command again", slices.Min(slices.Collect(maps.Keys(sent))))
	}
	return err
}

// sentDifferences gives the cause for each file that a builder gets of the inputs, and that is not as the commit has it.
func (c Checkout) sentDifferences(inputs []content.Input) (map[string]string, error) {
	all, err := c.differences()
	if err != nil {
		return nil, err
	}
	sent := map[string]string{}
	for _, input := range inputs {
		for name, cause := range all {
			c.findSent(input, name, func(file string) { sent[file] = cause })
		}
	}
	return sent, nil
}

func isWithin(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}

// findSent reports the files at or below a path that a builder gets as part of an input, or the path itself if it is missing.
func (c Checkout) findSent(input content.Input, name string, found func(file string)) {
	isMissing := func(name string) bool { _, err := c.Lstat(name); return err != nil }
	if isWithin(input.Path, name) && name != input.Path && !isMissing(input.Path) {
		name = input.Path
	}
	if !isWithin(name, input.Path) {
		return
	}
	isLeftOut := func(name string, isFolder bool) bool {
		return input.Ignore.LeavesOut(cmp.Or(workload.PathBelow(name, input.Path), "."), isFolder)
	}
	if info, err := c.Lstat(name); err != nil || !info.IsDir() {
		if !isLeftOut(name, false) {
			found(name)
		}
		return
	}
	_ = fs.WalkDir(c.FS, name, func(below string, entry fs.DirEntry, err error) error {
		switch isFolder := entry != nil && entry.IsDir(); {
		case isLeftOut(below, isFolder) && isFolder:
			return fs.SkipDir
		case isLeftOut(below, isFolder):
		case !isFolder || err != nil || c.isEmptySubmodule(below):
			found(below)
		}
		return nil
	})
}

func (c Checkout) isEmptySubmodule(name string) bool {
	all, _ := c.differences()
	return all[name] == lacksSubmodule
}

func (c Checkout) readDifferences() (map[string]string, error) {
	head, err := c.head()
	if err != nil {
		return nil, err
	}
	found := map[string]string{}
	return found, c.findDifferences(".", head, found)
}

// overlookNothing undoes the settings with which Git passes over what a builder sees. Windows has no modes to compare.
var overlookNothing = []string{"-c", "core.symlinks=true", "-c", "core.ignoreCase=false", "-c", fmt.Sprint("core.fileMode=", runtime.GOOS != "windows")}

// findDifferences adds how the repository or submodule in a folder differs from a commit. A path that Git does not track may be a folder's.
// What Git ignores counts too, since a builder does not read .gitignore.
func (c Checkout) findDifferences(folder string, of commit, found map[string]string) (err error) {
	list := func(args ...string) []string {
		listed, failure := c.git(folder, slices.Concat(overlookNothing, args)...)
		if failure != nil && err == nil {
			err = fmt.Errorf("git cannot compare %s with its commit: %w", path.Join(c.root, folder), failure)
		}
		return strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })
	}
	suspects := list("-c", "diff.autoRefreshIndex=true", "diff", "--name-only", "--no-renames", "--ignore-submodules=dirty", "-z", of.id, "--")
	for _, line := range list("ls-files", "-v", "-z") {
		if letter, name, _ := strings.Cut(line, " "); letter != "H" { // Git was told to overlook this file, or a sparse checkout lacks it.
			suspects = append(suspects, name)
		}
	}
	for _, line := range list("ls-files", "--eol", "-z", "--", ".", ":(exclude,attr:filter=lfs)") {
		if about, name, _ := strings.Cut(line, "\t"); endingsDiffer(about) {
			found[path.Join(folder, name)] = hasOtherEndings
		}
	}
	for _, name := range list("ls-files", "--others", "--directory", "-z") {
		found[path.Join(folder, name)] = isUntracked
	}
	for _, name := range suspects {
		entries := of.folders[path.Dir(name)]
		switch i := slices.IndexFunc(entries, func(entry change.GitEntry) bool { return entry.Name == path.Base(name) }); {
		case i < 0:
			found[path.Join(folder, name)] = isUntracked
		case entries[i].Mode != modeSubmodule && !c.isExactly(path.Join(folder, name), entries[i]):
			found[path.Join(folder, name)] = isEdited
		}
	}
	for _, name := range list("ls-files", "-z", "--", ":(attr:filter=lfs)") {
		if name = path.Join(folder, name); c.startsWith(name, change.LFSPointer) {
			found[name] = lacksLFS
		}
	}
	for above, entries := range of.folders {
		for _, entry := range entries {
			if entry.Mode == modeSubmodule && err == nil {
				err = c.findSubmoduleDifferences(path.Join(folder, above, entry.Name), entry.ID, found)
			}
		}
	}
	return err
}

var endings = regexp.MustCompile(`^i/(lf|crlf|mixed) +w/(lf|crlf|mixed) `)

// endingsDiffer reads what git ls-files --eol says of a file. Git converts line endings by each machine's settings, and reports no change.
func endingsDiffer(about string) bool {
	match := endings.FindStringSubmatch(about)
	if match == nil {
		return false
	}
	committed, onDisk := match[1], match[2]
	if strings.Contains(about, "eol=crlf") {
		return onDisk != "crlf" && (onDisk != committed || committed == "lf")
	}
	return onDisk != committed
}

func (c Checkout) findSubmoduleDifferences(folder, id string, found map[string]string) error {
	if _, err := c.Lstat(path.Join(folder, ".git")); err == nil {
		if wanted, err := c.readCommit(folder, id); err == nil {
			return c.findDifferences(folder, wanted, found)
		}
	}
	found[folder] = lacksSubmodule
	return nil
}

// isExactly compares bytes. Git also reports a file as changed that was committed with other line endings than its attributes ask for.
func (c Checkout) isExactly(name string, entry change.GitEntry) (same bool) {
	_ = c.readChanged(name, func(file gitFile) error {
		sum := sha1.New() //nolint:gosec // It is how Git names its objects.
		if len(entry.ID) == 2*sha256.Size {
			sum = sha256.New()
		}
		fmt.Fprintf(sum, "blob %d\x00", file.size)
		_, err := io.Copy(sum, file.content)
		same = file.mode == entry.Mode && hex.EncodeToString(sum.Sum(nil)) == entry.ID
		return err
	})
	return same
}
