package compose

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const maxHosts = 20

// assignHosts gives each published web port a URL. In the services' variables, it replaces http://localhost:PORT with that URL.
func (c *converter) assignHosts() error {
	spec := &c.result.Spec
	// urlByPort holds the URL's variable for each port that is published on a laptop.
	// variables holds the pod's variable for each ${PREVIEW_URL_NAME} and ${PREVIEW_HOST_NAME} that the files may use.
	urlByPort, variables := map[string]string{}, map[string]string{}
	hosts := []publicHost{{urlVariable, hostVariable, c.app}}
	// A server may call its URL although no file shows it, as WordPress does with the host that it is asked for.
	spec.CallsOwnURL = true
	for _, s := range c.services {
		for i, port := range s.ports.web {
			name := slug(s.Name, 34)
			if i > 0 {
				name = fmt.Sprint(name, "-", port)
			}
			host := hosts[0]
			switch {
			case s == c.app && i == 0:
			case s.role == workload.Job:
				continue
			case len(spec.Hosts) == maxHosts:
				c.note(s.at("ports"), "port %d gets no URL, since a preview has at most %d more. Choose them with %s: {publish: […]}", port, maxHosts, extension)
				continue
			default:
				name = unique(name, func(name string) bool { return variables[publicHostOf(name, s).url] != "" })
				host = publicHostOf(name, s)
				hosts, spec.Hosts = append(hosts, host), append(spec.Hosts, v1alpha1.Host{Name: name, Workload: s.name, Port: port})
			}
			byName := publicHostOf(name, s)
			variables[byName.url], variables[byName.host] = host.url, host.host
			for _, published := range s.Ports {
				if targetPort(published) == port && published.Protocol != "udp" {
					urlByPort[published.Published] = host.url
				}
			}
		}
	}
	noted := sets.New[[2]string]()
	for _, s := range c.services {
		fromExamples := c.exampleVariables(s)
		maps.Copy(s.env, fromExamples)
		c.replaceLocalURLs(s, urlByPort)
		c.noteLocalURLs(s, urlByPort, noted)
		if err := c.resolveURLVariables(s, variables); err != nil {
			return err
		}
		c.allowHosts(s, hosts)
		maps.DeleteFunc(s.env, func(name, value string) bool { return value != "" && value == fromExamples[name] })
	}
	return nil
}

func publicHostOf(name string, s *service) publicHost {
	suffix := "_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	return publicHost{urlVariable + suffix, hostVariable + suffix, s}
}

var (
	// localURL matches an address on the laptop. Its groups are the scheme, the port, and any rest that makes it another host.
	localURL = regexp.MustCompile(`(http|ws)://(?:localhost|127\.0\.0\.1)(?::(\d+))?([\w.:-]*)`)
	// listenAddressVariable matches the variables that say where to listen or to probe, in which localhost must stay.
	listenAddressVariable = regexp.MustCompile(`(?i)ASPNETCORE_URLS|LISTEN|BIND|HEALTH|INTERNAL`)
)

// noteLocalURLs adds a note for http://localhost:PORT in a build argument or a mount, where no variable can take its place.
// noted holds the places and texts that have had their note, since several services may bind one folder.
func (c *converter) noteLocalURLs(s *service, urlByPort map[string]string, noted sets.Set[[2]string]) {
	const stays = "localhost stays as it is in %s, and so does not lead to the preview. If the service uses that address, have it read it from its environment"
	isNews := func(place, text string) bool {
		start := strings.Index(text, "http://localhost")
		if start < 0 || noted.Has([2]string{place, text}) {
			return false
		}
		noted.Insert([2]string{place, text})
		return urlByPort[cmp.Or(localURL.FindStringSubmatch(text[start:])[2], "80")] != ""
	}
	if s.Build != nil {
		for _, name := range slices.Sorted(maps.Keys(s.build.Args)) {
			if isNews(name, s.build.Args[name]) {
				c.note(s.at("build", "args", name), stays, name)
			}
		}
	}
	for _, files := range s.files {
		var names []string
		for _, entry := range workload.Entries(files) {
			name, text := path.Join(string(files.MountPath), string(entry.Path)), ptr.Deref(entry.Text, "")
			if IsEnvFileName(path.Base(name)) { // The environment wins over such a file.
				text = envLine.ReplaceAllStringFunc(text, func(line string) string {
					if _, set := s.env[envLine.FindStringSubmatch(line)[1]]; set {
						return ""
					}
					return line
				})
			}
			if isNews(name, text) && !toolingFile.MatchString(path.Base(name)) {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			c.note(s.at("volumes", string(files.MountPath)), stays, firstFew(names))
		}
	}
}

func (c *converter) replaceLocalURLs(s *service, urlByPort map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		if !strings.Contains(s.env[name], "://") || listenAddressVariable.MatchString(name) {
			continue
		}
		s.env[name] = localURL.ReplaceAllStringFunc(s.env[name], func(address string) string {
			match := localURL.FindStringSubmatch(address)
			switch variable := urlByPort[cmp.Or(match[2], "80")]; {
			case variable == "" || match[3] != "":
			case match[1] == "ws":
				host := strings.Replace(variable, urlVariable, hostVariable, 1)
				c.note(s.at("environment", name), "%s does not lead to the preview. Write wss://${%s} in compose.preview.yaml, or ws:// if previews have no https", address, host)
			default:
				c.explain(s.at("environment", name), "in %s, %s becomes %s", name, address, reference(variable))
				return reference(variable)
			}
			return address
		})
	}
}

// resolveURLVariables checks that each ${PREVIEW_URL_NAME} and ${PREVIEW_HOST_NAME} names a service with a URL. The app's own lose their suffix.
func (c *converter) resolveURLVariables(s *service, variables map[string]string) (err error) {
	resolve := func(at keyPath, text string) string {
		if !strings.Contains(text, referenceStart) {
			return text
		}
		return referencePattern.ReplaceAllStringFunc(text, func(match string) string {
			name := referencePattern.FindStringSubmatch(match)[1]
			if !isHostVariable(name) {
				return match
			}
			if variables[name] == "" && err == nil {
				alike := slices.DeleteFunc(slices.Sorted(maps.Keys(variables)), func(other string) bool {
					return strings.HasPrefix(other, urlVariable) != strings.HasPrefix(name, urlVariable)
				})
				err = c.errorAt(at, "%s names no service that has a URL. There are: %s", match, strings.Join(alike, ", "))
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
