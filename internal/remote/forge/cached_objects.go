package forge

import (
	"context"
	"errors"
	"path"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
)

const (
	// mostListings bounds what one commit asks of the forge. It leaves room for all the folders that {{content}} lists of a context.
	mostListings = 5000
	// fewListings is how many folders are worth asking for one by one, where the forge could list them all at once.
	fewListings = 3
)

var errTooManyListings = tooLarge("the preview needs more than 5,000 folders of the repository")

// cachedObjects reads one commit through a Cache.
type cachedObjects struct {
	*Repository
	remote Objects
	// wide is true until the commit has been listed whole, if that may be worth it.
	wide     bool
	listings int
}

// Objects reads one commit, and asks the remote only for what the cache lacks. With wide, many folders may be
// needed. The results are shared, and must not be edited. The Objects are not for concurrent use.
func (r *Repository) Objects(remote Objects, wide bool) Objects {
	return &cachedObjects{Repository: r, remote: remote, wide: wide && r.listsWhole}
}

func (o *cachedObjects) Blob(ctx context.Context, id string) ([]byte, error) {
	if blob, found := o.get(cachedBlob, id); found {
		return blob.content, nil
	}
	content, err := o.remote.Blob(ctx, id)
	if err == nil {
		o.put(cachedBlob, id, cached{content: content})
	}
	return content, err
}

// Tree lists one folder. It takes Deep as a hint that those below it come next.
func (o *cachedObjects) Tree(ctx context.Context, folder Folder) ([]Entry, error) {
	if o.wide && !o.has(cachedTree, folder.ID) && (!o.wasListed.Load() || o.listings >= fewListings) {
		o.wide = false
		o.listDeep(ctx, Folder{Commit: folder.Commit, Path: ".", ID: folder.Commit}, func() bool { return !o.has(cachedTree, folder.ID) })
	}
	entries, err := o.listOne(ctx, folder)
	if errors.Is(err, change.ErrTooLarge) && o.listsWhole { // A deep listing may be larger.
		o.listDeep(ctx, folder, func() bool { return true })
		if tree, found := o.get(cachedTree, folder.ID); found {
			return tree.entries, nil
		}
	}
	if isWorthIt := func() bool { return o.lacksMostOf(entries) }; err == nil && folder.Deep && isWorthIt() {
		o.listDeep(ctx, folder, isWorthIt)
	}
	return entries, err
}

func (o *cachedObjects) listOne(ctx context.Context, folder Folder) ([]Entry, error) {
	if tree, found := o.get(cachedTree, folder.ID); found {
		return tree.entries, nil
	}
	folder.Deep = false
	entries, err := o.list(ctx, folder)
	if err == nil {
		o.put(cachedTree, folder.ID, cached{entries: entries})
	}
	return entries, err
}

func (o *cachedObjects) list(ctx context.Context, folder Folder) ([]Entry, error) {
	if o.listings++; o.listings > mostListings {
		return nil, errTooManyListings
	}
	entries, err := o.remote.Tree(ctx, folder)
	if err != nil {
		return nil, err
	}
	o.wasListed.Store(true)
	// A larger listing would push its own start out of the cache.
	if sizeOf(entries) > o.cache.room/2 {
		return nil, ErrTreeTooLarge
	}
	return entries, checkEntries(entries)
}

// lacksMostOf reports whether a folder's own folders are new to the cache. A commit that only edits a few leaves the rest as they were.
func (o *cachedObjects) lacksMostOf(entries []Entry) bool {
	folders, lacking := 0, 0
	for _, entry := range entries {
		if entry.isTree() {
			if folders++; !o.has(cachedTree, entry.ID) {
				lacking++
			}
		}
	}
	return lacking >= fewListings && 2*lacking > folders
}

// listDeep puts a folder and all those below it in the cache. If that fails, they are asked for one by one.
func (o *cachedObjects) listDeep(ctx context.Context, folder Folder, isStillNeeded func() bool) {
	if o.deepListing.Acquire(ctx, 1) != nil {
		return
	}
	defer o.deepListing.Release(1)
	if o.has(cachedRefusal, folder.Path) || !isStillNeeded() {
		return
	}
	if o.listsWhole {
		if o.cache.wholeListings.Acquire(ctx, 1) != nil {
			return
		}
		defer o.cache.wholeListings.Release(1)
	}
	folder.Deep = true
	all, err := o.list(ctx, folder)
	if errors.Is(err, change.ErrTooLarge) && o.listings <= mostListings {
		o.put(cachedRefusal, folder.Path, cached{})
	}
	if err == nil {
		for id, entries := range splitByFolder(folder.ID, all) {
			o.put(cachedTree, id, cached{entries: entries})
		}
	}
}

// splitByFolder gives the entries of each folder of a deep listing, by the folder's ID. It gives none if two
// entries have one path, as names that are not UTF-8 can, or if an entry lies in no folder.
func splitByFolder(topID string, all []Entry) map[string][]Entry {
	ids, byPath := map[string]string{"": topID}, map[string][]Entry{}
	for _, entry := range all {
		if _, twice := ids[entry.Name+"/"]; twice {
			return nil
		} else if entry.isTree() {
			ids[entry.Name+"/"] = entry.ID
		}
		folder, name := path.Split(entry.Name)
		entry.Name = strings.Clone(name)
		byPath[folder] = append(byPath[folder], entry)
	}
	byID := map[string][]Entry{}
	for folder, entries := range byPath {
		if ids[folder] == "" {
			return nil
		}
		byID[ids[folder]] = entries
	}
	return byID
}
