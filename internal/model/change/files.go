package change

import "errors"

// ErrTooLarge is wrapped by a failure to read more of a change than the limits allow. Another try would fail too.
var ErrTooLarge = errors.New("too large")

// Submodule is what fs.FileInfo.Sys returns for a folder of a commit that is a submodule.
type Submodule struct{}
