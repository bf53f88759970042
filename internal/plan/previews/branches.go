package previews

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
)

const (
	// wildcards are the characters that make an entry of spec.branches a pattern.
	wildcards = `*?[{\`
	// longestBranch and mostSpareBranches keep the source's status small, whatever a pattern matches.
	longestBranch     = 1024
	mostSpareBranches = 100
)

func baselineBranch(spec *v1alpha1.PreviewSourceSpec) string {
	if spec.Baseline == nil {
		return ""
	}
	return spec.Baseline.Branch
}

// ExactBranches lists the branches that a source names in full, the baseline's first.
func ExactBranches(spec *v1alpha1.PreviewSourceSpec) (names []string) {
	if name := baselineBranch(spec); name != "" {
		names = append(names, name)
	}
	for _, name := range spec.Branches {
		if !strings.ContainsAny(name, wildcards) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// BranchPrefixes lists the fewest prefixes that cover all of a source's patterns.
func BranchPrefixes(spec *v1alpha1.PreviewSourceSpec) (prefixes []string) {
	var all []string
	for _, pattern := range spec.Branches {
		if i := strings.IndexAny(pattern, wildcards); i >= 0 {
			all = append(all, pattern[:i])
		}
	}
	slices.Sort(all)
	for _, prefix := range all {
		if len(prefixes) == 0 || !strings.HasPrefix(prefix, prefixes[len(prefixes)-1]) {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

// NamesBranch reports whether a source wants a preview of a branch.
func NamesBranch(spec *v1alpha1.PreviewSourceSpec, name string) bool {
	return len(name) <= longestBranch && (name == baselineBranch(spec) ||
		slices.ContainsFunc(spec.Branches, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) }))
}

// ChooseBranches picks from a forge's list the branches to keep track of: all that the source names and that have a preview,
// and enough of the others to fill every place. Among those, release/10 goes before release/9.
func ChooseBranches(source Source, entries Entries, heads map[string]string) (chosen []change.Key) {
	var spare []change.Key
	listed := listingOf(&source.Status)
	for name := range heads {
		switch key := change.OfBranch(name); {
		case !NamesBranch(&source.Spec, name):
		case entries[key].Preview != nil, listed[key].Preview != "":
			chosen = append(chosen, key)
		default:
			spare = append(spare, key)
		}
	}
	slices.SortFunc(spare, func(a, b change.Key) int { return b.Compare(a) })
	return append(chosen, spare[:min(len(spare), int(*source.Spec.MaxPreviews)+mostSpareBranches)]...)
}

// BranchesWithPreviews lists the branches that have a stored preview.
func (e Entries) BranchesWithPreviews() []change.Key {
	return slices.DeleteFunc(e.Keys(), func(key change.Key) bool { return key.Kind != change.Branch || e[key].Preview == nil })
}

// KeyOf matches one of a source's previews to its change by name, which no edit can alter. A branch's
// name cannot be read back from that, so it is taken from the preview or the status, and must give the name.
func KeyOf(source *v1alpha1.PreviewSource, preview *v1alpha1.PreviewApp) (change.Key, bool) {
	if sourceName, number, named := status.ParsePreviewName(preview.Name); named {
		return change.Request(number), sourceName == source.Name
	}
	branch := preview.Annotations[v1alpha1.AnnotationBranch]
	if i := slices.IndexFunc(source.Status.Branches, func(listed v1alpha1.PullRequestStatus) bool { return listed.Preview == preview.Name }); i >= 0 {
		branch = source.Status.Branches[i].Branch
	}
	return change.OfBranch(branch), branch != "" && status.BranchPreviewName(source.Name, branch) == preview.Name
}

func (p *planner) isBaseline(key change.Key) bool {
	return key.Kind == change.Branch && key.ID == baselineBranch(&p.source.Spec)
}

// goalOfBranch is goalByPoll for a branch. The filter is for requests, and no branch is stale, since not every forge lists a branch's age.
func (p *planner) goalOfBranch(key change.Key, entry Entry) (goal, v1alpha1.SkipReason) {
	switch named, live := NamesBranch(&p.source.Spec, key.ID), p.source.isLive(entry.Preview, p.now); {
	case !named && live && entry.Preview.Annotations[v1alpha1.AnnotationServedAsBaseline] != "":
		return leaveAlone, "" // People have filled it by hand, and an edit of spec.baseline must not erase that.
	case !named:
		return noPreview, ""
	case !entry.Change.Open && slices.Contains(ExactBranches(&p.source.Spec), key.ID):
		return noPreview, v1alpha1.SkipMissing
	case !entry.Change.Open:
		return noPreview, ""
	case live:
		return currentPreview, ""
	case isAt(entry.Preview, entry.Change.Commit):
		return leaveAlone, ""
	default:
		return newPreview, ""
	}
}

// notInBranch matches what Git allows in no branch's name, apart from the wildcards.
var notInBranch = regexp.MustCompile(`[\x00-\x20\x7f~:]|\.\.|//|^[/.]|/\.|[/.]$`)

// checkBranches names the first branch or pattern that could match nothing.
func checkBranches(spec *v1alpha1.PreviewSourceSpec) error {
	check := func(field, name string) error {
		if notInBranch.MatchString(name) || strings.HasPrefix(name, "refs/heads/") {
			return fmt.Errorf("%s: %q is not a branch's name. Write it as in main or release/1.0, without refs/heads/", field, name)
		}
		return nil
	}
	for _, pattern := range spec.Branches {
		switch err := check("spec.branches", pattern); {
		case err != nil:
			return err
		case !doublestar.ValidatePattern(pattern):
			return fmt.Errorf("spec.branches: %q is not a pattern. Close its brackets and braces, or put a backslash before them", pattern)
		case strings.HasPrefix(pattern, "!"):
			return fmt.Errorf("spec.branches: %q starts with !, which negates nothing here. List only the branches that get a preview", pattern)
		}
	}
	name := baselineBranch(spec)
	if strings.ContainsAny(name, `*?[\`) {
		return fmt.Errorf("spec.baseline.branch: %q is a pattern. Name one branch", name)
	}
	return check("spec.baseline.branch", name)
}
