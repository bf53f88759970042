package compose

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

var hostSuffix = regexp.MustCompile(`(HOST_?(NAME)?|ADDR(ESS)?|SERVER)$`)

var hostAndPort = regexp.MustCompile(`([\w.-]+):(\d{2,5})\b|(https?)://([\w.-]+)(?:$|[^\w.:-])`)

// upstreamWithoutPort matches a line of nginx's that means port 80.
var upstreamWithoutPort = regexp.MustCompile(`server\s+([\w.-]+)[\s;]`)

// addMentionedPorts gives a service each port at which another calls it: NAME:PORT in a value, a command or a mounted file, or a pair of variables such as DB_HOST and DB_PORT.
func (c *converter) addMentionedPorts() {
	byName := c.servicesByHostName()
	mention := func(host string, port int32) {
		if s := serviceCalled(strings.ToLower(host), byName); s != nil {
			s.ports.add(port, "")
		}
	}
	for _, s := range c.services {
		for _, text := range s.texts {
			if s.known.ResolvesOnce {
				for _, match := range upstreamWithoutPort.FindAllStringSubmatch(text, -1) {
					mention(match[1], 80)
				}
			}
			if !strings.Contains(text, ":") {
				continue
			}
			for _, match := range hostAndPort.FindAllStringSubmatch(text, -1) {
				// A bound folder may hold the Compose file itself, in which mariadb:11 is an image.
				if named := byName[strings.ToLower(match[1])]; named == nil || !strings.HasPrefix(path.Base(named.Image), match[0]) {
					mention(match[1], parsePort(match[2]))
				}
				mention(match[4], map[string]int32{"http": 80, "https": 443}[match[3]])
			}
		}
		for _, name := range slices.Sorted(maps.Keys(s.env)) {
			if at := hostSuffix.FindStringIndex(name); at != nil {
				mention(s.env[name], parsePort(s.env[name[:at[0]]+"PORT"]))
			}
		}
	}
}

// gatherTexts lists each service's values, commands and mounted texts, always in the same order.
func (c *converter) gatherTexts() error {
	for _, s := range c.services {
		texts := slices.Concat(s.Entrypoint, s.Command)
		for _, name := range slices.Sorted(maps.Keys(s.env)) {
			texts = append(texts, s.env[name])
		}
		texts = append(texts, ptr.Deref(s.HealthCheck, types.HealthCheckConfig{}).Test...)
		for _, files := range s.files {
			for _, entry := range workload.Entries(files) {
				texts = append(texts, ptr.Deref(entry.Text, ""))
			}
		}
		if s.texts = append(s.texts, texts...); s.known.ResolvesOnce {
			s.fillTemplates()
		}
	}
	return nil
}

// mentions reports whether one of a service's texts has a name in it.
func (s *service) mentions(name string) bool {
	return slices.ContainsFunc(s.texts, func(text string) bool { return strings.Contains(text, name) })
}

// fillTemplates fills a proxy's variables into its texts, as nginx's image does.
func (s *service) fillTemplates() {
	room := 16 << 10 // A long value that is named many times would multiply the text.
	for i, text := range s.texts {
		s.texts[i] = templateVariable.ReplaceAllStringFunc(text, func(reference string) string {
			value := s.env[strings.Trim(reference, "${}")]
			if value == "" || len(value) > room {
				return reference
			}
			room -= len(value)
			return value
		})
	}
}

var templateVariable = regexp.MustCompile(`\$(\w+|\{\w+\})`)

// readProxySettings comes before the binds, which may use up the reads.
func (c *converter) readProxySettings() error {
	for _, s := range c.services {
		if s.known.ResolvesOnce {
			s.texts = c.builtInSettings(s)
		}
	}
	return nil
}

// builtInSettings reads the configuration that a proxy's Dockerfile copies, and then its other single files. They name the ports of its upstreams,
// which it looks up only once, and only a workload with a declared port has an address that outlives its pod.
func (c *converter) builtInSettings(s *service) (texts []string) {
	if s.build == nil || s.build.Remote {
		return nil
	}
	const maxFiles = 32
	room := 32 << 10 // Many services may share one large file, and each would have it searched.
	isUntracked := func(name string) bool { return c.Untracked != nil && c.Untracked(name) }
	var settings, others []dockerfile.Copy
	for _, copied := range s.build.dockerfile.Target.Copies {
		if copied.From != "" && s.isConfiguration(copied.To) {
			settings = append(settings, copied)
		} else if copied.From != "" {
			others = append(others, copied)
		}
	}
	for i, copied := range append(settings, others...) {
		// What cannot be read names no port, and the build will say what is wrong.
		name, info, err := c.repository.Resolve(s.build.Context, copied.From)
		if err != nil || info.IsDir() && i >= len(settings) || isUntracked(name) {
			continue
		}
		files := []string{"."}
		if info.IsDir() {
			listing, _ := c.repository.Walk(name, maxFiles, maxFiles, isUntracked)
			files = listing.Files
		}
		for _, file := range files[:min(len(files), maxFiles-len(texts))] {
			_, content, err := c.repository.Text(name, file)
			if room == 0 || err != nil && i >= len(settings) { // A forge may send all of each large file, and the reads are limited.
				return texts
			}
			content = content[:min(len(content), room)]
			texts, room = append(texts, string(content)), room-len(content)
		}
	}
	return texts
}
