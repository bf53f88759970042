package builds

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	registryv1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// Naming is what an image's name stands for, and so says whether the registry's image of that name can be trusted.
type Naming int

// The kinds of names.
const (
	// ByNothing is a name such as shop:latest, which any version may have had.
	ByNothing Naming = iota
	// ByFile is such a name in a service's image. It may be the one that production runs, so only Rebuild overwrites it.
	ByFile
	// ByOtherFiles is a commit's name, for a build that may also read files that the commit lacks.
	ByOtherFiles
	// ByCommit stands for the files, but not for arguments that come from the shell or an ignored file.
	ByCommit
	// ByContent stands for all that the build reads.
	ByContent
)

// isFixed reports whether a name stays the same when the code changes.
func (n Naming) isFixed() bool { return n == ByNothing || n == ByFile }

// recipeLabel is the label in which an image records its recipe.
const recipeLabel = "ca.neuralops.platform.recipe"

// recipe is a hash of what a build is told, beside its files. It leaves out the commit, so that a service that has not changed keeps its digest.
func (t *task) recipe() string {
	text, _ := json.Marshal([]any{t.Context, t.Dockerfile, t.Inline, t.Target, t.Args, t.Contexts, t.result.Platform})
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:16])
}

// renamed matches the suffixes that choose adds.
var renamed = regexp.MustCompile(`-(rebuilt|variant)-[a-z0-9]{8}$`)

// choose gives the name to push to, and a digest if the registry has the right image there already.
func (r run) choose(ctx context.Context, t *task) (image, digest string) {
	naming := r.Naming(t.Build)
	rebuilt := withSuffix(t.Image, "-rebuilt-"+strings.ToLower(rand.Text()[:8]))
	switch rebuild := r.Rebuild || naming == ByOtherFiles; {
	case rebuild && r.MayRename && !naming.isFixed():
		return rebuilt, ""
	case (rebuild || naming == ByNothing) && !r.MayRename:
		return t.Image, ""
	}
	found := lookUp(ctx, t.Image, t.result.Platform)
	switch {
	case naming.isFixed() && r.MayRename && found.exists:
		return rebuilt, ""
	case naming.isFixed():
		return t.Image, found.digest
	}
	// A request runs whatever has the tag, so even a free one is kept for the platform that the file implies.
	isForeign := compose.ArchitectureOf(t.result.Platform) != compose.ArchitectureOf(cmp.Or(t.Platform, DefaultPlatform))
	if image = t.Image; (found.exists || isForeign) && !found.suits(t, naming) && r.MayRename {
		image = withSuffix(t.Image, "-variant-"+t.recipe()[:8])
		found = lookUp(ctx, image, t.result.Platform)
	}
	if found.suits(t, naming) {
		return image, found.digest
	}
	return image, ""
}

// immutableTag matches a registry's refusal to overwrite a tag.
var immutableTag = regexp.MustCompile(`(?i)\bimmutab(le|ility)\b`)

// standIn gives the digest of the image that has kept a push from its immutable tag, if that image will do. Two runs
// of CI may build the same content at once, and a run that is repeated pushes its release's tag again.
func (r run) standIn(ctx context.Context, t *task) (digest string) {
	naming := r.Naming(t.Build)
	if r.Rebuild || r.MayRename && naming.isFixed() || !immutableTag.MatchString(t.row.output()) {
		return ""
	}
	if found := lookUp(ctx, t.result.Name, t.result.Platform); found.suits(t, naming) || found.recipe == "" && !r.MayRename {
		return found.digest
	}
	return ""
}

// pushed is what a registry has under a name. The digest is empty if that is for another platform.
type pushed struct {
	exists         bool
	digest, recipe string
}

// suits takes another tool's image, which records no recipe, if the build has nothing that could differ within a commit.
func (p pushed) suits(t *task, naming Naming) bool {
	return p.digest != "" && (naming == ByContent || p.recipe == t.recipe() || p.recipe == "" && len(t.Args)+len(t.bases) == 0)
}

// lookUp finds nothing where the registry does not answer, since building then does no harm.
func lookUp(ctx context.Context, image, platform string) pushed {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	reference, err := name.ParseReference(image)
	if err != nil {
		return pushed{}
	}
	wanted := registryv1.Platform{OS: "linux", Architecture: compose.ArchitectureOf(platform)}
	top, err := remote.Get(reference, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain), remote.WithPlatform(wanted))
	if err != nil {
		return pushed{}
	}
	if found, err := top.Image(); err == nil {
		if config, err := found.ConfigFile(); err == nil && config.OS == wanted.OS && config.Architecture == wanted.Architecture {
			return pushed{exists: true, digest: top.Digest.String(), recipe: config.Config.Labels[recipeLabel]}
		}
	}
	return pushed{exists: true}
}

// IsPushed reports whether the registry has an image for the default platform.
func IsPushed(ctx context.Context, image string) bool {
	return lookUp(ctx, image, DefaultPlatform).digest != ""
}

// splitTag ignores a digest.
func splitTag(image string) (repository, tag string) {
	image, _, _ = strings.Cut(image, "@")
	if i := strings.LastIndex(image, ":"); i > strings.LastIndex(image, "/") {
		return image[:i], image[i+1:]
	}
	return image, ""
}

func repositoryOf(image string) string {
	repository, _ := splitTag(image)
	return repository
}

// withSuffix shortens the tag as far as the suffix needs.
func withSuffix(image, suffix string) string {
	const longestTag = 128
	repository, tag := splitTag(image)
	if tag == "" {
		tag = name.DefaultTag
	}
	return repository + ":" + tag[:min(len(tag), longestTag-len(suffix))] + suffix
}
