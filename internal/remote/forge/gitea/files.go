package gitea

import (
	"context"
	"encoding/base64"
	"math"

	"code.gitea.io/sdk/gitea"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

func (r *repository) ChangedFiles(ctx context.Context, number int64) ([]string, error) {
	pull, _, err := r.clientFor(ctx).GetPullRequest(r.owner, r.name, number)
	if err != nil {
		return nil, err
	}
	files, err := forge.ReadPages(func(page int) ([]*gitea.ChangedFile, bool, error) {
		options := gitea.ListPullRequestFilesOptions{ListOptions: gitea.ListOptions{Page: page, PageSize: pageSize}}
		return withHasMore(r.clientFor(forge.ForListing(ctx)).ListPullRequestFiles(r.owner, r.name, number, options))
	}, func(file *gitea.ChangedFile) ([2]string, error) {
		return [2]string{file.PreviousFilename, file.Filename}, nil
	})
	if err != nil {
		return nil, err
	}
	return forge.ChangedPaths(files, ptr.Deref(pull.ChangedFiles, 0), math.MaxInt)
}

func (r *repository) Tree(ctx context.Context, folder forge.Folder) ([]forge.Entry, error) {
	read := 0
	return forge.ReadTree(func(page int) ([]gitea.GitEntry, bool, error) {
		options := gitea.ListTreeOptions{Ref: folder.ID, Recursive: folder.Deep, ListOptions: gitea.ListOptions{Page: page}}
		tree, _, err := r.clientFor(forge.ForListing(ctx)).GetTrees(r.owner, r.name, options)
		if err != nil {
			return nil, false, err
		}
		if tree.SHA == "" {
			return nil, false, forge.ErrMalformed
		}
		if tree.TotalCount > forge.MostTreeEntries {
			return nil, false, forge.ErrTreeTooLarge
		}
		read += len(tree.Entries)
		return tree.Entries, read < tree.TotalCount, nil
	}, func(entry gitea.GitEntry) forge.Entry {
		return forge.Entry{Name: entry.Path, ID: entry.SHA, Mode: entry.Mode, Size: entry.Size}
	})
}

// Blob comes as JSON, since Gitea has raw bytes only by path.
func (r *repository) Blob(ctx context.Context, id string) ([]byte, error) {
	blob, _, err := r.clientFor(forge.ForListing(ctx)).GetBlob(r.owner, r.name, id)
	if err != nil {
		return nil, err
	}
	content, err := base64.StdEncoding.DecodeString(blob.Content)
	if err != nil || blob.SHA == "" || int64(len(content)) != blob.Size {
		return nil, forge.ErrMalformed
	}
	return content, nil
}
