package compose

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// nameScores says how likely a word in its name makes a service the one that a person would open.
var nameScores = func() map[string]int {
	scores := map[string]int{}
	for score, names := range map[int]string{
		5:  "gateway proxy nginx caddy traefik ingress",
		4:  "frontend front web webapp webserver ui client www site website",
		3:  "app",
		1:  "server",
		-6: "admin worker docs studio flower mail maildev mailer smtp vite webpack assets storybook metrics exporter monitor dashboard mock test tests e2e s3 ws websocket streaming",
	} {
		for name := range strings.FieldsSeq(names) {
			scores[name] = score
		}
	}
	return scores
}()

var (
	kindScores = map[kind]int{tool: -10, proxy: 2, server: 3}
	usualPorts = []string{"3000", "4200", "5000", "5173", "8000", "8080"}
)

func (c *converter) score(s *service) int {
	score, best, worst := kindScores[s.known.kind], 0, 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(s.Name), func(r rune) bool { return r == '-' || r == '_' }) {
		best, worst = max(best, nameScores[word]), min(worst, nameScores[word])
	}
	score += cmp.Or(worst, best)
	add := func(points int, applies bool) {
		if applies {
			score += points
		}
	}
	add(2, s.build != nil)
	add(-100, len(s.ports.web) == 0)
	add(3, slices.ContainsFunc(s.Ports, func(p types.ServicePortConfig) bool { return p.Published == "80" }))
	add(1, slices.ContainsFunc(s.Ports, func(p types.ServicePortConfig) bool { return slices.Contains(usualPorts, p.Published) }))
	// What another page stands in front of, or what is named as a part of another, comes second.
	add(-3, slices.ContainsFunc(c.services, func(other *service) bool {
		inFront := slices.Contains(other.needs, s) && other.known.kind != tool
		return len(other.ports.web) > 0 && (inFront || strings.HasPrefix(s.Name, other.Name+"-"))
	}))
	return score
}

// likelyPort is where a service would serve a page although it publishes none, or zero.
func (s *service) likelyPort() int32 {
	if len(s.ports.web) > 0 {
		return s.ports.web[0]
	}
	for _, port := range s.ports.all {
		if port.Protocol == "" && !notWeb.Has(port.ContainerPort) && (s.known.kind != unknown || !slices.Contains(s.known.ports, port.ContainerPort)) {
			return port.ContainerPort
		}
	}
	return 0
}

func (c *converter) chooseApp() error {
	if name := c.settings.App; name != "" {
		if c.app = c.service(name); c.app == nil {
			return c.fault(place{extension, "app"}, "%s.app names %q, which is no service that runs", extension, name)
		}
		if c.app.likelyPort() == 0 {
			return c.fault(c.app.at("ports"), "it is the app, but has no port that speaks HTTP. Give its port with %s: {publish: [PORT]}", extension)
		}
	} else if err := c.guessApp(); err != nil {
		return err
	}
	switch c.app.ports.probed = c.app.likelyPort(); {
	case len(c.app.ports.web) == 0:
		c.app.ports.web = []int32{c.app.ports.probed}
	case len(c.app.ports.web) > 1 && c.app.settings.Publish == nil:
		c.note(c.app.at("ports"), "the preview's URL leads to port %d. To choose another, put it first in %s: {publish: […]}", c.app.ports.probed, extension)
	}
	return nil
}

func (c *converter) guessApp() error {
	var candidates, all []string
	best := math.MinInt
	for _, s := range c.services {
		all = append(all, s.Name)
		if s.known.kind == backing || c.isJob(s) || s.likelyPort() == 0 || s.settings.Publish != nil && len(s.ports.web) == 0 {
			continue
		}
		if len(s.ports.web) > 0 && s.known.kind != tool {
			candidates = append(candidates, s.Name)
		}
		if score := c.score(s); score > best {
			best, c.app = score, s
		}
	}
	if c.app == nil {
		return c.fault(place{"services"}, "none of the services (%s) publishes a port that a person would open. Name one with %s: {app: SERVICE}, and its port with %[2]s: {publish: [PORT]} on it",
			strings.Join(all, ", "), extension)
	}
	if len(candidates) != 1 {
		c.note(c.app.at(), "it is the app, which the preview's own URL leads to. To choose another, write %s: {app: SERVICE}", extension)
	}
	return nil
}

var (
	jobName        = regexp.MustCompile(`(?i)(^|[-_])(migrat(e|ions?|or)|init|setup|seed(er|s)?|bootstrap|create-?buckets?)($|[-_])`)
	endingCommand  = regexp.MustCompile(`\b(migrate( deploy)?|db:(prepare|setup|seed)|upgrade head|collectstatic|install)( --?[-\w=]+)*$`)
	endlessCommand = regexp.MustCompile(`tail -f|sleep inf|while (true|:)|crond?\b`)
)

func (c *converter) isAwaited(s *service) bool {
	return slices.ContainsFunc(c.services, func(other *service) bool {
		return other.DependsOn[s.Name].Condition == types.ServiceConditionCompletedSuccessfully
	})
}

// isJob reports whether a service ends. One that nothing awaits would count as crashing each time that it did.
func (c *converter) isJob(s *service) bool {
	if s.settings.Job != nil {
		return *s.settings.Job
	}
	keptUp := s.Restart == types.RestartPolicyAlways || s.Restart == types.RestartPolicyUnlessStopped || len(s.Ports) > 0 || len(s.healthTest()) > 0
	line := strings.Join(slices.Concat(s.Entrypoint, s.Command), " ")
	ends := s.known.kind == oneShot || jobName.MatchString(s.Name) || s.known.kind == backing && s.isClient() || endingCommand.MatchString(line)
	return c.isAwaited(s) || ends && !keptUp && !endlessCommand.MatchString(line)
}

// isOwnCode reports whether a service runs the team's code: it is built, or its image is the app's or stands beside that.
func (c *converter) isOwnCode(s *service) bool {
	own, _ := repositoryOf(s.image)
	app, _ := repositoryOf(c.app.image)
	return s.build != nil || own == app || path.Dir(own) == path.Dir(app) && path.Dir(own) != "library"
}

// isDataFolder reports whether a mount is where some database keeps its files.
func isDataFolder(mount v1alpha1.Mount) bool {
	return !mount.ReadOnly && slices.ContainsFunc([]string{"/var/lib/postgresql", "/var/lib/mysql", "/data/db"}, func(folder string) bool { return within(string(mount.MountPath), folder) })
}

func (c *converter) assignRoles() error {
	for _, s := range c.services {
		switch {
		case s == c.app:
			s.role = workload.App
		case c.isJob(s):
			if s.role = workload.Job; s.settings.Job == nil && !c.isAwaited(s) {
				c.note(s.at(), "it is taken for a job, which runs once. If it keeps running, write %s: {job: false}", extension)
			}
		case s.known.kind == backing && !s.isClient():
			if s.role = workload.Dependency; s.build != nil {
				c.note(s.at("build"), "each new image restarts it. To keep it running across commits, give it a fixed image in compose.preview.yaml")
			}
		case s.known.kind == unknown && slices.ContainsFunc(s.mounts, isDataFolder):
			s.role = workload.Dependency
		case c.isOwnCode(s), s.known.kind != unknown && !c.writesVolume(s), s.known.kind == proxy:
			s.role = workload.Component
		case len(s.needs) > 0 && !c.writesVolume(s): // As a dependency it would stay awake, and keep what it needs awake.
			s.role = workload.Component
		default:
			s.role = workload.Dependency
		}
	}
	return nil
}
