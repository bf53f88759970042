package content

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"hash"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"neuralops.ca/preview-operator/internal/model/change"
)

// The limits on one context. Past them, all that is left counts. They do not depend on
// the project's other builds, since CI may build other profiles than a source runs.
const (
	maxFolders   = 4000
	maxEntries   = 100_000
	maxPathBytes = 4096
	// maxWork bounds the bytes of the patterns times those of the paths that they are matched with.
	maxWork = 1 << 30
)

// maxTotalWork bounds the work on all of a commit's contexts.
const maxTotalWork = 4 * maxWork

// ErrTooMuch is for a project whose contexts together take too long.
var ErrTooMuch = errors.New("with it the builds have too many files to match with their .dockerignore files. Give them smaller contexts, or fewer patterns")

// walker hashes one context, from the top down. A folder's ID stands for all that it holds, so a folder is listed only if a pattern reaches into it.
type walker struct {
	commit  Commit
	context string
	ignore  *Ignore
	sum     hash.Hash

	queue []visit
	// folders counts those that have been queued. Each holds its path and a flag for every pattern, so the limits apply before the queue.
	folders, entries int
	work             int64
}

// visit is an entry, named by its path from the root.
type visit struct {
	change.GitEntry
	match match
}

func (h *Hasher) walk(context change.GitEntry, ignore *Ignore) ([]byte, error) {
	w := &walker{commit: h.commit, context: context.Name, ignore: ignore, sum: sha256.New(), queue: []visit{{GitEntry: context}}, folders: 1}
	for ; len(w.queue) > 0; w.queue = w.queue[1:] {
		if err := w.addFolder(w.queue[0]); err != nil {
			return nil, err
		}
	}
	if h.work += w.work; h.work > maxTotalWork {
		return nil, ErrTooMuch
	}
	return w.sum.Sum(nil), nil
}

func (w *walker) addWhole(entry change.GitEntry) { addLine(w.sum, entry.Name, modeOf(entry), entry.ID) }

func (w *walker) mayMatch() bool {
	return w.ignore != nil && w.entries < maxEntries && w.work < maxWork
}

func (w *walker) addFolder(folder visit) error {
	isRoot := folder.Name == "." // A forge does not tell the root's own ID.
	if !isRoot && (!isFolder(folder.GitEntry) || !w.mayMatch()) {
		w.addWhole(folder.GitEntry)
		return nil
	}
	listed, err := w.commit.GitTree(folder.GitEntry, w.ignore.reachesEverywhere())
	if err != nil {
		return err
	}
	if !isRoot && slices.ContainsFunc(listed, hasOddName) {
		w.entries += len(listed)
		w.addWhole(folder.GitEntry)
		return nil
	}
	if !folder.match.isLeftOut { // The builder gets it even if it gets nothing in it.
		addLine(w.sum, folder.Name)
	}
	for _, entry := range slices.SortedFunc(slices.Values(listed), byName) {
		w.addEntry(folder, entry)
	}
	return nil
}

func (w *walker) addEntry(folder visit, entry change.GitEntry) {
	alwaysCounts := entry.Name == attributesFile || hasOddName(entry)
	entry.Name = path.Join(folder.Name, asInJSON(entry.Name))
	if w.entries++; alwaysCounts || !w.mayMatch() {
		w.addWhole(entry)
		return
	}
	name := strings.TrimPrefix(entry.Name, w.context+"/")
	found := w.ignore.match(name, folder.match)
	w.work += found.work
	switch holdsFiles := !isPlainFile(entry) && entry.Mode != modeLink; {
	case found.isLeftOut && (!holdsFiles || !w.ignore.reachesBelow(name, true)):
	case isFolder(entry) && w.folders < maxFolders && len(entry.Name) <= maxPathBytes && (found.isLeftOut || w.ignore.reachesBelow(name, false)):
		w.folders++
		w.queue = append(w.queue, visit{entry, found})
	default:
		w.addWhole(entry)
	}
}

// hasOddName is true of a name that is not UTF-8, which a forge cannot send as it is.
func hasOddName(entry change.GitEntry) bool { return strings.ContainsRune(entry.Name, utf8.RuneError) }

// asInJSON replaces each byte that is not UTF-8, as an encoder of JSON does.
func asInJSON(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
}

func byName(a, b change.GitEntry) int {
	return cmp.Or(cmp.Compare(asInJSON(a.Name), asInJSON(b.Name)), cmp.Compare(a.ID, b.ID))
}
