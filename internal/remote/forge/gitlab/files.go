package gitlab

import (
	"context"
	"strconv"
	"strings"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

const (
	// mostChanges is GitLab's default limit on the files of a diff.
	mostChanges = 1000
	// diffsPerPage is small because each item holds its patch.
	diffsPerPage = 30
)

func (p *project) ChangedFiles(ctx context.Context, number int64) ([]string, error) {
	merge, _, err := p.client.MergeRequests.GetMergeRequest(p.path, number, nil, gitlab.WithContext(ctx))
	switch {
	case err != nil:
		return nil, err
	case strings.HasSuffix(merge.ChangesCount, "+"): // GitLab also cuts a diff by its lines and bytes, at any number of files.
		return nil, forge.ErrTooManyChanges
	case merge.DiffRefs.HeadSha != "" && merge.DiffRefs.HeadSha != merge.SHA: // The diff is still that of an earlier commit.
		return nil, forge.ErrIncomplete
	}
	counted, _ := strconv.Atoi(merge.ChangesCount) // It is empty until the diff is there.
	files, err := forge.ReadPages(func(page int) ([]*gitlab.MergeRequestDiff, bool, error) {
		options := &gitlab.ListMergeRequestDiffsOptions{ListOptions: gitlab.ListOptions{Page: int64(page), PerPage: diffsPerPage}}
		return withHasMore(p.client.MergeRequests.ListMergeRequestDiffs(p.path, number, options, gitlab.WithContext(forge.ForListing(ctx))))
	}, func(diff *gitlab.MergeRequestDiff) ([2]string, error) {
		return [2]string{diff.OldPath, diff.NewPath}, nil
	})
	if err != nil {
		return nil, err
	}
	return forge.ChangedPaths(files, counted, mostChanges)
}

func (p *project) Tree(ctx context.Context, folder forge.Folder) ([]forge.Entry, error) {
	return forge.ReadTree(func(page int) ([]*gitlab.TreeNode, bool, error) {
		options := &gitlab.ListTreeOptions{Ref: &folder.Commit, Recursive: &folder.Deep, ListOptions: gitlab.ListOptions{Page: int64(page), PerPage: pageSize}}
		if folder.Path != "." {
			options.Path = &folder.Path
		}
		nodes, response, err := p.client.Repositories.ListTree(p.path, options, gitlab.WithContext(forge.ForListing(ctx)))
		if err == nil && response.TotalPages > forge.MostTreePages {
			return nil, false, forge.ErrTreeTooLarge
		}
		// A listing is never cached, so its headers can be trusted to say whether another page follows.
		return nodes, err == nil && (response.NextPage != 0 || response.NextLink != ""), err
	}, func(node *gitlab.TreeNode) forge.Entry {
		entry := forge.Entry{Name: node.Name, ID: node.ID, Mode: node.Mode}
		if folder.Deep {
			entry.Name = strings.TrimPrefix(node.Path, folder.Path+"/")
		}
		return entry
	})
}

func (p *project) Blob(ctx context.Context, id string) ([]byte, error) {
	content, _, err := p.client.Repositories.RawBlobContent(p.path, id, gitlab.WithContext(forge.ForBytes(ctx)))
	return content, err
}
