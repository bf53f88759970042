package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

// On a laptop the browser's host is localhost, which frameworks allow. This file has them allow the preview's hosts too.

var (
	// allowListName matches a variable that says which hosts a server answers for, or which pages may call it.
	allowListName = regexp.MustCompile(`(?i)((ALLOW(ED)?|TRUSTED|VALID|PERMITTED|STATEFUL|CORS|CSRF)_?(HOST(NAME)?|DOMAIN|ORIGIN)S?|(HOST|ORIGIN|CORS)S?_?(WHITE|ALLOW)_?LIST)(_?LIST)?$`)
	// localEntry matches the laptop in such a list. Its groups are the entry, its quote and its scheme.
	localEntry = regexp.MustCompile(`(?:^|[\s,;|(\[^])((["']?)(https?://)?(?:\.?localhost|127\\?\.0\\?\.0\\?\.1|` + referenceStart + `PREVIEW_URL\w*` + referenceEnd + `)(?::\d+)?/?["']?)(?:$|[\s,;|)\]$])`)
	// listSeparator matches what stands between two entries.
	listSeparator = regexp.MustCompile(`[,;|]\s*|\s+`)
	// enclosedList matches a list in JSON, in Python, or in a regular expression. The address [::1] starts none.
	enclosedList = regexp.MustCompile(`^\s*(\[[^:]|[(^])`)
)

// knownSeparators holds the separators of well-known lists, by the end of their names.
var knownSeparators = map[string]string{
	"AllowedHosts": ";", "NEXTCLOUD_TRUSTED_DOMAINS": " ", "HOMEPAGE_ALLOWED_HOSTS": ",", "SANCTUM_STATEFUL_DOMAINS": ",", workload.RailsHosts: ",",
}

// publicHost is one of the preview's hosts, by the names of its variables.
type publicHost struct {
	url, host string
	service   *service
}

// allowHosts adds the preview's hosts to a service's lists of allowed hosts and origins. The app's main host is the first.
func (c *converter) allowHosts(s *service, hosts []publicHost) {
	if s.known.Kind == catalog.Backing {
		return // It has such a list only by sharing an env file, and a new host must not restart it.
	}
	env := c.imageVariables(s)
	maps.Copy(env, s.env)
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if !allowListName.MatchString(name) || name == workload.ViteHosts {
			continue
		}
		if list := withHosts(name, env[name], hosts, ownHosts(s, hosts)[0]); list != env[name] {
			s.env[name] = list
			c.explain(s.at("environment", name), "%s allows localhost, so it allows the preview's hosts too", name)
			if strings.Count(list, reference(hostVariable)) > 1 {
				c.explain(s.at("environment", name), "it has them twice, since one entry does not show whether the program splits %s at commas or at spaces", name)
			}
		}
	}
	if s.role == workload.Job || s.role == workload.Dependency || s.build == nil && !s.known.IsLanguage {
		return
	}
	rails := slices.DeleteFunc([]string{env[workload.RailsHosts]}, func(own string) bool { return own == "" })
	for _, h := range hosts {
		rails = append(rails, reference(h.host))
	}
	s.env[workload.RailsHosts] = strings.Join(rails, ",")
	if _, set := env[workload.ReactHostCheck]; !set {
		s.env[workload.ReactHostCheck] = "true"
	}
	// Vite 6 and 7 take one name, in which a leading dot stands for all hosts below it. The app may be a proxy before this service.
	if _, set := env[workload.ViteHosts]; !set && slices.Equal(ownHosts(s, hosts), hosts[:1]) {
		s.env[workload.ViteHosts] = reference(hosts[0].host)
	} else if !set {
		s.env[workload.ViteHosts] = "." + reference(domainVariable)
	}
}

// imageVariables gives the ENV of a service's image, without what a source may override. An image must not be able to forge a reference.
func (c *converter) imageVariables(s *service) map[string]string {
	env := map[string]string{}
	for _, entry := range s.config.Env {
		name, value, known := strings.Cut(entry, "=")
		if _, provided := c.Provided[name]; known && !provided && !strings.Contains(entry, referenceStart) {
			env[name] = value
		}
	}
	return env
}

// ownHosts lists the hosts that lead to a service. If there is none, it gives the app's.
func ownHosts(s *service, hosts []publicHost) []publicHost {
	if own := slices.DeleteFunc(slices.Clone(hosts), func(h publicHost) bool { return h.service != s }); len(own) > 0 {
		return own
	}
	return hosts[:1]
}

// withHosts adds hosts to a list that has the laptop, in the form of the laptop's entry. A variable for a single host gets own in its place.
func withHosts(name, list string, hosts []publicHost, own publicHost) string {
	match := localEntry.FindStringSubmatchIndex(list)
	if match == nil {
		return list
	}
	entry, quote := list[match[2]:match[3]], list[match[4]:match[5]]
	isReplaced := strings.Contains(entry, referenceStart)
	isOrigin, isEnclosed := isReplaced || match[6] >= 0, enclosedList.MatchString(list)
	entryFor := func(h publicHost) string {
		if isOrigin {
			return reference(h.url)
		}
		return reference(h.host)
	}
	var added []string
	for _, h := range hosts {
		if !strings.Contains(list, entryFor(h)) {
			added = append(added, quote+entryFor(h)+quote)
		}
	}
	separator, isPlural := separatorOf(name, list), strings.HasSuffix(strings.ToUpper(name), "S") || strings.HasSuffix(strings.ToUpper(name), "LIST")
	after := func(separator string) string { return separator + strings.Join(added, separator) }
	switch trimmed := strings.TrimRight(list, ",; \n"); {
	case added == nil:
		return list
	case isEnclosed:
		return list[:match[3]] + after(separator) + list[match[3]:]
	case separator != "":
		return trimmed + after(separator)
	case isReplaced: // It may be sent as a header just as it is.
		return list
	case !isPlural:
		return entryFor(own)
	case isOrigin:
		return trimmed + after(",")
	default:
		// One entry does not show where the program splits the list. This has every host whole, whether that is at commas or at spaces.
		return trimmed + after(",") + ", " + trimmed + after(" ")
	}
}

// separatorOf gives what separates a list's entries, or "" if nothing shows that.
func separatorOf(name, list string) string {
	if separator := listSeparator.FindString(strings.Trim(list, "[]() \t\n")); separator != "" {
		return separator
	}
	for suffix, separator := range knownSeparators {
		if strings.HasSuffix(name, suffix) {
			return separator
		}
	}
	switch list = strings.TrimSpace(list); {
	case strings.HasPrefix(list, "^"):
		return "|"
	case enclosedList.MatchString(list):
		return ","
	default:
		return ""
	}
}
