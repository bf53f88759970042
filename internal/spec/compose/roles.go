package compose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

var (
	jobName        = regexp.MustCompile(`(?i)(^|[-_])(migrat(e|ions?|or)|init|setup|seed(er|s)?|bootstrap|create-?buckets?)($|[-_])`)
	oneShotCommand = regexp.MustCompile(`\b(migrate( deploy)?|db:(prepare|setup|seed)|upgrade head|collectstatic|install)( --?[-\w=]+)*$`)
	daemonCommand  = regexp.MustCompile(`tail -f|sleep inf|while (true|:)|crond?\b`)
)

// isAwaited reports whether another service waits for this one to complete.
func (c *converter) isAwaited(s *service) bool {
	return slices.ContainsFunc(c.services, func(other *service) bool {
		return other.DependsOn[s.Name].Condition == types.ServiceConditionCompletedSuccessfully
	})
}

// isJob reports whether a service runs to an end. Any service may end. It guesses where nothing awaits that end, because
// a job also holds back those that come after it: a migration then runs before the app, and its failure keeps the old version serving.
func (c *converter) isJob(s *service) bool {
	if s.settings.Job != nil {
		return *s.settings.Job
	}
	isLongRunning := s.restartsAlways() || len(s.Ports) > 0 || len(s.healthTest()) > 0
	line := strings.Join(slices.Concat(s.Entrypoint, s.Command), " ")
	ends := s.known.Kind == catalog.OneShot || jobName.MatchString(s.Name) || s.known.Kind == catalog.Backing && s.runsOnlyClient() || oneShotCommand.MatchString(line)
	return c.isAwaited(s) || ends && !isLongRunning && !daemonCommand.MatchString(line)
}

// isOwnCode reports whether a service runs the team's code: it is built, it is a language's image with a bind, or its image is the app's or has the same owner in the registry.
func (c *converter) isOwnCode(s *service) bool {
	own, _ := catalog.RepositoryOf(s.image)
	app, _ := catalog.RepositoryOf(c.app.image)
	runsBoundCode := s.known.IsLanguage && slices.ContainsFunc(s.Volumes, func(entry types.ServiceVolumeConfig) bool { return entry.Type == types.VolumeTypeBind })
	return s.build != nil || runsBoundCode || own == app || path.Dir(own) == path.Dir(app) && path.Dir(own) != "library"
}

// isDatabaseMount reports whether a mount is where some database keeps its files.
func isDatabaseMount(mount v1alpha1.Mount) bool {
	return !mount.ReadOnly && slices.ContainsFunc(catalog.DatabaseFolders, func(folder string) bool { return within(string(mount.MountPath), folder) })
}

// assignRoles makes each service beside the app a job, a dependency or a component.
func (c *converter) assignRoles() error {
	for _, s := range c.services {
		switch {
		case s == c.app:
			s.role = workload.App
		case c.isJob(s):
			if s.role = workload.Job; s.settings.Job == nil && !c.isAwaited(s) {
				c.explain(s.at(), "it is taken for a job, which runs once. If it keeps running, write %s: {job: false}", extension)
			}
		case s.known.Kind == catalog.Backing && !s.runsOnlyClient():
			if s.role = workload.Dependency; s.build != nil {
				c.explain(s.at("build"), "each new image restarts it. To keep it running across commits, give it a fixed image in compose.preview.yaml")
			}
		case s.known.Kind == catalog.Unknown && slices.ContainsFunc(s.mounts, isDatabaseMount):
			s.role = workload.Dependency
		case c.isOwnCode(s), s.known.Kind != catalog.Unknown && !c.writesVolume(s), s.known.Kind == catalog.Proxy:
			s.role = workload.Component
		case len(s.needs) > 0 && !c.writesVolume(s): // As a dependency it would stay awake, and keep what it needs awake.
			s.role = workload.Component
		default:
			s.role = workload.Dependency
		}
	}
	return nil
}
