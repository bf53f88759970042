package compose

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const mostHosts = 20

// assignHosts gives each published web port a URL, and leads localhost's addresses there.
func (c *converter) assignHosts() error {
	spec := &c.result.Spec
	// urls holds the variable for each port of your machine, and variables that for each ${PREVIEW_URL_NAME} that the files may write.
	urls, variables := map[string]string{}, map[string]string{}
	for _, s := range c.services {
		for i, port := range s.ports.web {
			name := slug(s.Name, 34)
			if i > 0 {
				name = fmt.Sprint(name, "-", port)
			}
			variable := urlVariable
			switch {
			case s == c.app && i == 0:
			case s.role == workload.Job:
				continue
			case len(spec.Hosts) == mostHosts:
				c.note(s.at("ports"), "port %d gets no URL, since a preview has at most %d more. Choose them with %s: {publish: […]}", port, mostHosts, extension)
				continue
			default:
				name = unique(name, func(name string) bool { return variables[variableOf(name)] != "" })
				variable, spec.Hosts = variableOf(name), append(spec.Hosts, v1alpha1.Host{Name: name, Workload: s.name, Port: port})
			}
			variables[variableOf(name)] = variable
			for _, published := range s.Ports {
				if target(published) == port && published.Protocol != "udp" {
					urls[published.Published] = variable
				}
			}
		}
	}
	for _, s := range c.services {
		c.leadToURLs(s, urls)
		c.noteLocalURLs(s, urls)
		if err := c.resolveURLs(s, variables); err != nil {
			return err
		}
	}
	return nil
}

func variableOf(host string) string {
	return hostURLPrefix + strings.ToUpper(strings.ReplaceAll(host, "-", "_"))
}

var (
	localURL = regexp.MustCompile(`http://(?:localhost|127\.0\.0\.1)(?::(\d+))?([\w.:-]*)`)
	// ownAddress matches the variables that say where to listen or to probe, and hostList those that say which hosts to answer.
	ownAddress = regexp.MustCompile(`(?i)ASPNETCORE_URLS|LISTEN|BIND|HEALTH|INTERNAL`)
	hostList   = regexp.MustCompile(`(?i)(ALLOWED|TRUSTED)_(HOSTS|DOMAINS)`)
)

// noteLocalURLs tells of a published port's address where no variable can stand.
func (c *converter) noteLocalURLs(s *service, urls map[string]string) {
	check := func(at place, text string) {
		if !strings.Contains(text, "http://localhost") {
			return
		}
		if match := localURL.FindStringSubmatch(text); urls[cmp.Or(match[1], "80")] != "" {
			c.note(at, "%s stays as it is in %s, and so does not lead to the preview", match[0], at[len(at)-1])
		}
	}
	if s.Build != nil {
		for _, name := range slices.Sorted(maps.Keys(s.build.Args)) {
			check(s.at("build", "args", name), s.build.Args[name])
		}
	}
	for _, files := range s.files {
		for _, entry := range workload.Entries(files) {
			check(s.at("volumes", string(files.MountPath)), ptr.Deref(entry.Text, ""))
		}
	}
}

func (c *converter) leadToURLs(s *service, urls map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		value := s.env[name]
		if hostList.MatchString(name) && strings.Contains(value, "localhost") && !references.MatchString(value) && s.role != workload.Dependency {
			c.note(s.at("environment", name), "%s lacks the preview's host. Add ${PREVIEW_HOST:-localhost} to it", name)
		}
		if !strings.Contains(value, "http://") || ownAddress.MatchString(name) {
			continue
		}
		s.env[name] = localURL.ReplaceAllStringFunc(value, func(address string) string {
			match := localURL.FindStringSubmatch(address)
			variable := urls[cmp.Or(match[1], "80")]
			if variable == "" || match[2] != "" {
				return address
			}
			c.note(s.at("environment", name), "in %s, %s becomes %s", name, address, reference(variable))
			return reference(variable)
		})
	}
}

// resolveURLs checks each ${PREVIEW_URL_NAME}. That of the app's own service is the preview's URL.
func (c *converter) resolveURLs(s *service, variables map[string]string) (err error) {
	resolve := func(at place, text string) string {
		if !strings.Contains(text, referenceStart) {
			return text
		}
		return references.ReplaceAllStringFunc(text, func(match string) string {
			name := references.FindStringSubmatch(match)[1]
			if !strings.HasPrefix(name, hostURLPrefix) {
				return match
			}
			if variables[name] == "" && err == nil {
				err = c.fault(at, "%s names no service that has a URL. There are: %s", match, strings.Join(slices.Sorted(maps.Keys(variables)), ", "))
			}
			return reference(variables[name])
		})
	}
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		s.env[name] = resolve(s.at("environment", name), s.env[name])
	}
	for i, line := range [][]string{s.Entrypoint, s.Command, s.healthTest()} {
		for j := range line {
			line[j] = resolve(s.at([]string{"entrypoint", "command", "healthcheck"}[i]), line[j])
		}
	}
	return err
}
