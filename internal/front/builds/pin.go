package builds

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// Pin names a built image in a spec by its digest, since a node does not pull a tag again, and places its workloads on
// nodes that can run it. Where the running spec, which may be nil, has the same image under another tag, that stays and nothing rolls.
// A tag with a new commit's ID is written all the same, because wait --commit looks for it.
func Pin(spec, running *v1alpha1.AppSpec, image Image, commit string) {
	pinned := image.Name + "@" + image.Digest
	isSame := func(old string) bool {
		return repositoryOf(old) == repositoryOf(pinned) && strings.HasSuffix(old, "@"+image.Digest) && (!NamesCommit(pinned, commit) || NamesCommit(old, commit))
	}
	if old, found := findPinned(running, isSame); found {
		pinned = string(*old.Image)
	}
	replace(spec, image.Planned, pinned, compose.ArchitectureOf(image.Platform))
}

// KeepPin gives an image that was not built this time the digest with which it runs. Without that
// its workloads would roll, and a node might start an older image that it has under the tag.
func KeepPin(spec, running *v1alpha1.AppSpec, planned string) {
	isSame := func(old string) bool {
		tagged, _, _ := strings.Cut(old, "@")
		return tagged == planned || renamed.ReplaceAllString(tagged, "") == withSuffix(planned, "")
	}
	if old, found := findPinned(running, isSame); found {
		replace(spec, planned, string(*old.Image), old.Architecture)
	}
}

// NamesCommit reports whether an image's tag holds a commit's ID, whole or abbreviated.
func NamesCommit(image, commit string) bool {
	_, tag := splitTag(image)
	return len(commit) >= 7 && strings.Contains(tag, commit[:7])
}

func findPinned(running *v1alpha1.AppSpec, matches func(image string) bool) (workload.Declaration, bool) {
	if running != nil {
		all := workload.Declarations(running)
		if i := slices.IndexFunc(all, func(d workload.Declaration) bool {
			return strings.Contains(string(*d.Image), "@") && matches(string(*d.Image))
		}); i >= 0 {
			return all[i], true
		}
	}
	return workload.Declaration{}, false
}

func replace(spec *v1alpha1.AppSpec, planned, pinned, architecture string) {
	for _, d := range workload.Declarations(spec) {
		if string(*d.Image) == planned {
			*d.Image, d.Architecture = v1alpha1.Image(pinned), architecture
		}
	}
}
