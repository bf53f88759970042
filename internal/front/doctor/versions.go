package doctor

import (
	"context"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/version"
)

func judgeKubernetes(gitVersion string) []Finding {
	if parsed, _ := version.ParseGeneric(gitVersion); parsed != nil && parsed.LessThan(version.MajorMinor(1, 32)) {
		return found(Failed, "Upgrade the cluster to 1.32 or later.", "%s is too old for the CRDs' rules.", gitVersion)
	}
	return ok("%s", gitVersion)
}

func (e *exam) checkVersions(context.Context) ([]Finding, error) {
	return judgeVersions(e.Version, e.programs), nil
}

func judgeVersions(pluginVersion string, programs []program) []Finding {
	if programs == nil {
		return nil
	}
	first := programs[0]
	for _, p := range programs[1:] {
		if p.container.Image != first.container.Image {
			return found(Failed, "Give all three one image, by finishing the upgrade.", "The %s runs %s, but the %s runs %s.", first.role, first.container.Image, p.role, p.container.Image)
		}
	}
	switch plugin, installed := releases(pluginVersion, programs); {
	case plugin != nil && installed.LessThan(plugin):
		return found(Warning, "Upgrade the install: see docs/install.md.", "The operator is v%s, and ignores what is new in this plugin's v%s.", installed, plugin)
	case plugin != nil && plugin.LessThan(installed):
		return found(Warning, "Install the plugin of that release.", "The operator is v%s, and this plugin only v%s.", installed, plugin)
	default:
		return ok("The operator is %s, and this plugin %s.", first.container.Image, pluginVersion)
	}
}

// releases returns the plugin's version, and the installed one as its image's tag gives it. Both are nil unless both are known.
func releases(pluginVersion string, programs []program) (plugin, installed *version.Version) {
	if programs == nil {
		return nil, nil
	}
	image, _ := reference.Parse(programs[0].container.Image)
	if tagged, ok := image.(reference.Tagged); ok {
		installed, _ = version.ParseSemantic(tagged.Tag())
	}
	if plugin, _ = version.ParseSemantic(pluginVersion); plugin == nil || installed == nil {
		return nil, nil
	}
	return plugin, installed
}
