package github

import (
	"context"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

// mostChanges is where GitHub stops listing a request's files.
const mostChanges = 3000

func (r *repository) ChangedFiles(ctx context.Context, number int64) ([]string, error) {
	pull, _, err := r.client.PullRequests.Get(ctx, r.owner, r.name, int(number))
	if err != nil {
		return nil, err
	}
	files, err := forge.ReadPages(func(page int) ([]*github.CommitFile, bool, error) {
		return withHasMore(r.client.PullRequests.ListFiles(forge.ForListing(ctx), r.owner, r.name, int(number), &github.ListOptions{Page: page, PerPage: pageSize}))
	}, func(file *github.CommitFile) ([2]string, error) {
		return [2]string{file.GetPreviousFilename(), file.GetFilename()}, nil
	})
	if err != nil {
		return nil, err
	}
	return forge.ChangedPaths(files, pull.GetChangedFiles(), mostChanges)
}

// ListsTreesWhole implements forge.WholeLister.
func (*repository) ListsTreesWhole() {}

func (r *repository) Tree(ctx context.Context, folder forge.Folder) (entries []forge.Entry, _ error) {
	if ctx = forge.ForListing(ctx); folder.Deep {
		ctx = forge.ForWholeTree(ctx)
	}
	tree, _, err := r.client.Git.GetTree(ctx, r.owner, r.name, folder.ID, folder.Deep)
	switch {
	case err != nil:
		return nil, err
	case tree.GetSHA() == "":
		return nil, forge.ErrMalformed
	case tree.GetTruncated():
		return nil, forge.ErrTreeTooLarge
	}
	for _, entry := range tree.Entries {
		entries = append(entries, forge.Entry{Name: entry.GetPath(), ID: entry.GetSHA(), Mode: entry.GetMode(), Size: int64(entry.GetSize())})
	}
	return entries, nil
}

func (r *repository) Blob(ctx context.Context, id string) ([]byte, error) {
	content, _, err := r.client.Git.GetBlobRaw(forge.ForBytes(ctx), r.owner, r.name, id)
	return content, err
}
