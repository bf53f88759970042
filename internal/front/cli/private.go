package cli

import (
	"path"
	"slices"
	"sync"

	"neuralops.ca/preview-operator/internal/front/checkout"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// privateFiles tells the files that are this machine's own from those that the team shares. A file is shared only if
// Git tracks it and it is unchanged, so where Git cannot tell, all are private. The main Compose file and compose.preview.yaml
// are written to be committed, so each is private only if Git ignores it.
func privateFiles(files checkout.Checkout, options compose.Options) func(name string) bool {
	main := options.Files[:min(1, len(options.Files))]
	if len(main) == 0 {
		for _, name := range compose.DefaultNames {
			main = append(slices.Clip(main), path.Join(options.Folder, name))
		}
	}
	shared := sync.OnceValue(files.TrackedAndUnchanged)
	return func(name string) bool {
		isForTeam := slices.Contains(main, name) || slices.Contains(compose.PreviewNames, path.Base(name))
		return !shared().Has(name) && (!isForTeam || files.IsIgnored(name))
	}
}
