package branch

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// lfsPointer starts what a commit holds in place of a file that is stored with Git LFS.
var lfsPointer = []byte("version https://git-lfs.github.com/spec/v1\n")

// checkMounted finds a mount whose content a checkout would fetch from elsewhere. The preview would run with a pointer or an empty folder in its place.
func checkMounted(files fs.FS, spec *v1alpha1.AppSpec) error {
	for _, w := range workload.All(spec) {
		for _, mounted := range w.Files {
			for _, entry := range workload.Entries(mounted) {
				if content, _ := workload.Bytes(entry.Content); bytes.HasPrefix(content, lfsPointer) {
					return fmt.Errorf("the file that %s mounts at %s is stored with Git LFS, which a source cannot read. Commit it as a plain file, or put it in an image",
						w.Name, path.Join(string(mounted.MountPath), string(entry.Path)))
				}
			}
		}
	}
	for _, origin := range spec.VolumeOrigins {
		for folder := origin.Name; origin.Kind == v1alpha1.OriginFolder && folder != "." && fs.ValidPath(folder); folder = path.Dir(folder) {
			if info, err := fs.Lstat(files, folder); err == nil && info.Sys() == (change.Submodule{}) {
				return fmt.Errorf("the bind of %s needs the submodule %s, which a source cannot read. Put its files in an image", origin.Name, folder)
			}
		}
	}
	return nil
}
