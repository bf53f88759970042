package cli

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// privateFiles tells the files that are this machine's own from those that the team shares. A file is shared only if
// Git tracks it and it is unchanged, so where Git cannot tell, all are private. The main Compose file and compose.preview.yaml
// are written to be committed, so each is private only if Git ignores it.
func privateFiles(ctx context.Context, root string, options compose.Options) func(name string) bool {
	main := options.Files[:min(1, len(options.Files))]
	if len(main) == 0 {
		for _, name := range compose.DefaultNames {
			main = append(slices.Clip(main), path.Join(options.Folder, name))
		}
	}
	shared := sync.OnceValue(func() sets.Set[string] { return trackedAndUnchanged(ctx, root) })
	return func(name string) bool {
		isForTeam := slices.Contains(main, name) || slices.Contains(compose.PreviewNames, path.Base(name))
		return !shared().Has(name) && (!isForTeam || isIgnored(ctx, root, name))
	}
}

func trackedAndUnchanged(ctx context.Context, root string) sets.Set[string] {
	names := sets.New[string]()
	tracked, _ := git(ctx, root, "ls-files", "-z", "-v", "--recurse-submodules")
	modified, err := git(ctx, root, "ls-files", "-z", "--modified")
	for entry := range strings.SplitSeq(tracked, "\x00") {
		// Another letter marks a file whose changes Git was told to overlook, as people do with one that holds their keys.
		if name, usual := strings.CutPrefix(entry, "H "); usual && err == nil {
			names.Insert(name)
		}
	}
	return names.Delete(strings.Split(modified, "\x00")...)
}

func isIgnored(ctx context.Context, root, name string) bool {
	_, err := git(ctx, root, "check-ignore", "--quiet", "--", name)
	return err == nil
}
