package compose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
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
	kindScores     = map[catalog.Kind]int{catalog.Tool: -10, catalog.Proxy: 2, catalog.Server: 3}
	devServerPorts = []string{"3000", "4200", "5000", "5173", "8000", "8080"}
)

// score is the higher, the likelier a service is the app.
func (c *converter) score(s *service) int {
	score, best, worst := kindScores[s.known.Kind], 0, 0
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
	add(1, slices.ContainsFunc(s.Ports, func(p types.ServicePortConfig) bool { return slices.Contains(devServerPorts, p.Published) }))
	// A service behind another web service, or named as a part of one such as web-admin, is less likely.
	add(-3, slices.ContainsFunc(c.services, func(other *service) bool {
		inFront := slices.Contains(other.needs, s) && other.known.Kind != catalog.Tool
		return len(other.ports.web) > 0 && (inFront || strings.HasPrefix(s.Name, other.Name+"-"))
	}))
	return score
}

// likelyWebPort is the port on which a service most likely serves a page, even if it publishes none, or zero.
func (s *service) likelyWebPort() int32 {
	if len(s.ports.web) > 0 {
		return s.ports.web[0]
	}
	for _, port := range s.ports.all {
		if port.Protocol == "" && catalog.MaySpeakHTTP(port.ContainerPort) && (s.known.Kind != catalog.Unknown || !slices.Contains(s.known.Ports, port.ContainerPort)) {
			return port.ContainerPort
		}
	}
	return 0
}

// chooseApp picks the service that the preview's own URL leads to: the one that x-preview names, or else the likeliest.
func (c *converter) chooseApp() error {
	if name := c.settings.App; name != "" {
		if c.app = c.service(name); c.app == nil {
			return c.errorAt(keyPath{extension, "app"}, "%s.app names %q, which is no service that runs", extension, name)
		}
		if c.app.likelyWebPort() == 0 {
			return c.errorAt(c.app.at("ports"), "it is the app, but has no port that speaks HTTP. Give its port with %s: {publish: [PORT]}", extension)
		}
	} else if err := c.guessApp(); err != nil {
		return err
	}
	switch c.app.ports.probed = c.app.likelyWebPort(); {
	case len(c.app.ports.web) == 0:
		c.app.ports.web = []int32{c.app.ports.probed}
	case len(c.app.ports.web) > 1 && c.app.settings.Publish == nil:
		c.explain(c.app.at("ports"), "the preview's URL leads to port %d. To choose another, put it first in %s: {publish: […]}", c.app.ports.probed, extension)
	}
	return nil
}

func (c *converter) guessApp() error {
	var candidates, all []string
	best := math.MinInt
	for _, s := range c.services {
		all = append(all, s.Name)
		if s.known.Kind == catalog.Backing || c.isJob(s) || s.likelyWebPort() == 0 || s.settings.Publish != nil && len(s.ports.web) == 0 {
			continue
		}
		if len(s.ports.web) > 0 && s.known.Kind != catalog.Tool {
			candidates = append(candidates, s.Name)
		}
		if score := c.score(s); score > best {
			best, c.app = score, s
		}
	}
	if c.app == nil {
		return c.errorAt(keyPath{"services"}, "none of the services (%s) publishes a port that a person would open. Name one with %s: {app: SERVICE}, and its port with %[2]s: {publish: [PORT]} on it",
			strings.Join(all, ", "), extension)
	}
	const chosen = "it is the app, which the preview's own URL leads to. To choose another, write %s: {app: SERVICE}"
	if len(candidates) == 0 {
		c.note(c.app.at(), chosen, extension)
	} else if len(candidates) > 1 {
		c.explain(c.app.at(), chosen, extension) // The others have URLs too.
	}
	return nil
}
