// Package content computes {{content}}: a hash of all that a build reads. It reads only Git's objects, so the plugin,
// which has a checkout, and a source, which has a forge, get the same hash.
//
// CI may run an older plugin than the manager, so the rules and the limits of this package decide stored names, and never change.
// Wherever a rule is in doubt it counts more, since that costs only a build.
package content

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Commit is the Git objects of one commit. The Name of an entry that is passed in is its path from the root.
type Commit interface {
	CommitID() (string, error)
	// GitTree lists one folder. The root's ID is the commit's. With deep, most of the folders below it will be asked for next.
	GitTree(folder change.GitEntry, deep bool) ([]change.GitEntry, error)
	// GitBlob reads a file. Of one that has more than MaxBlobBytes, it may give any longer text than that.
	GitBlob(file change.GitEntry) ([]byte, error)
}

// Checkout is a Commit whose builder gets the files on a disk, which may differ from it.
type Checkout interface {
	// Suffix keeps the name of what is built from other files apart from the commit's. With exact, other files are an *UncommittedError.
	Suffix(of Hash, exact bool) (string, error)
}

// UncommittedError names a file that a builder would get, and that is not as the commit has it.
type UncommittedError struct{ Path, Cause string }

func (e *UncommittedError) Error() string { return fmt.Sprintf("%q, which %s", e.Path, e.Cause) }

// Build is what goes into one image. Its paths count from the root, and lead through no link.
type Build struct {
	Context string
	// Dockerfile is not read if Inline is given.
	Dockerfile, Inline string
	Target, Platform   string
	Args               map[string]string
	// Folders and Images hold the additional contexts by name. An image of another build is given by that build's hash.
	Folders, Images map[string]string
	// Secrets holds, by its ID, each secret's file, or "". Only a committed file counts: as in a builder's own cache, any other value does not.
	Secrets map[string]string
	SSH     []string
	// Copied lists the paths that the Dockerfile names in the context.
	Copied []string

	// Unknown, if given, says why the files and the fields above do not decide the image.
	Unknown string
	// Service tells the builds of one commit apart where nothing else is known of them.
	Service string
}

// Hash is the value of {{content}} for one build.
type Hash struct {
	Text string
	// Unknown, if given, says why Text stands for the commit, and so changes with each.
	Unknown string
	// Inputs lists what the builder gets of the repository, unless the hash is Unknown.
	Inputs []Input
}

// Input is a file, or a folder less what Ignore leaves out.
type Input struct {
	Path   string
	Ignore *Ignore
}

// Hasher hashes the builds of one commit.
type Hasher struct {
	commit Commit
	// contexts holds the result of each walk, since a monorepo's builds often share one.
	contexts map[string][]byte
	work     int64
}

// NewHasher reads nothing yet.
func NewHasher(commit Commit) *Hasher { return &Hasher{commit: commit, contexts: map[string][]byte{}} }

// Of fails only where the Commit does, or with ErrTooMuch.
func (h *Hasher) Of(build Build) (Hash, error) {
	id, err := h.commit.CommitID()
	if err != nil {
		return Hash{}, err
	}
	r := &reading{Hasher: h, root: change.GitEntry{Name: ".", ID: id, Mode: modeFolder}, sum: sha256.New(), unknown: build.Unknown}
	if r.unknown == "" {
		r.addBuild(build)
	}
	if r.unknown != "" {
		// Nothing but the commit may count here: the two sides may disagree on the rest, and an argument may be a secret.
		r.sum, r.inputs = sha256.New(), nil
		r.add("commit", id, build.Service)
	}
	if r.err != nil {
		return Hash{}, r.err
	}
	return Hash{Text: fmt.Sprintf("%.16x", r.sum.Sum(nil)), Unknown: r.unknown, Inputs: r.inputs}, nil
}

// reading is the work on one build. After its first error it reads nothing more.
type reading struct {
	*Hasher
	root    change.GitEntry
	sum     hash.Hash
	inputs  []Input
	unknown string
	err     error
}

func (r *reading) add(fields ...string) { addLine(r.sum, fields...) }

// addLine gives each field its length, so that no two lists of fields give the same bytes.
func addLine(sum hash.Hash, fields ...string) {
	for _, field := range fields {
		fmt.Fprintf(sum, "%d:%s", len(field), field)
	}
	fmt.Fprintln(sum)
}

func (r *reading) addBuild(build Build) {
	r.add("build", build.Inline, build.Target, build.Platform, strings.Join(slices.Sorted(slices.Values(build.SSH)), ","))
	for _, name := range slices.Sorted(maps.Keys(build.Args)) {
		r.add("argument", name, build.Args[name])
	}
	for _, name := range slices.Sorted(maps.Keys(build.Images)) {
		r.add("image", name, build.Images[name])
	}
	for _, id := range slices.Sorted(maps.Keys(build.Secrets)) {
		if r.add("secret", id); build.Secrets[id] != "" {
			file := r.find(build.Secrets[id])
			r.add(file.ID)
		}
	}
	if build.Inline == "" {
		if file := r.addFile(build.Dockerfile); !isPlainFile(file) {
			r.giveUp("the commit does not hold %s", build.Dockerfile)
		}
	}
	for _, name := range build.Copied {
		if r.find(name).ID == "" {
			r.giveUp("its Dockerfile copies %s, which the commit does not hold", name)
		}
	}
	// Builders differ on whether an additional context has a .dockerignore, so it counts whole.
	for _, name := range slices.Sorted(maps.Keys(build.Folders)) {
		r.add("context", name)
		r.addContext(build.Folders[name], nil)
	}
	r.addContext(build.Context, r.readIgnore(build))
}

func (r *reading) giveUp(format, name string) {
	if r.unknown == "" {
		r.unknown = fmt.Sprintf(format, name)
	}
}

// addFile counts one file, also that it is absent.
func (r *reading) addFile(name string) change.GitEntry {
	file := r.findWithAttributes(name)
	r.add("file", name, modeOf(file), file.ID)
	r.inputs = append(r.inputs, Input{Path: name})
	return file
}

func (r *reading) addContext(name string, ignore *Ignore) {
	folder := r.findWithAttributes(name)
	if folder.ID == "" || folder.Mode == modeLink {
		r.giveUp("the commit does not hold %s", name)
	}
	if r.unknown != "" || r.err != nil {
		return
	}
	key := fmt.Sprintf("%q %q", name, ignore.Patterns())
	if r.contexts[key] == nil {
		r.contexts[key], r.err = r.walk(folder, ignore)
	}
	r.add("folder", name, string(r.contexts[key]))
	r.add(ignore.Patterns()...)
	r.inputs = append(r.inputs, Input{Path: name, Ignore: ignore})
}
