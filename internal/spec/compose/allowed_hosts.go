package compose

import (
	"cmp"
	"encoding/json"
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
	// localEntry matches the laptop in such a list. Its groups are the separator before it, the entry, its quote, its scheme and the separator after it.
	localEntry = regexp.MustCompile(`(?:^|[(\[^]|(\s*[,;|]\s*|\s+))((["']?)(https?://)?(?:\.?localhost|127\\?\.0\\?\.0\\?\.1|` + referenceStart + `PREVIEW_URL\w*` + referenceEnd + `)(?::\d+)?/?["']?)(?:$|[)\]$]|(\s*[,;|]\s*|\s+))`)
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

// withHosts repeats the laptop's entry in a list for each host, with the text that separates that entry from its neighbours.
// A variable for a single host gets own in its place.
func withHosts(name, value string, hosts []publicHost, own publicHost) string {
	list := strings.TrimSpace(value)
	match, at := localEntry.FindStringSubmatch(list), localEntry.FindStringSubmatchIndex(list)
	if match == nil {
		return value
	}
	before, entry, quote, scheme, after := match[1], match[2], match[3], match[4], match[5]
	head, tail := list[:at[4]], list[at[5]:]
	isReplaced := strings.Contains(entry, referenceStart)
	isOrigin := isReplaced || scheme != ""
	entryFor := func(h publicHost) string {
		if isOrigin {
			return reference(h.url)
		}
		return reference(h.host)
	}
	entries := []string{entry}
	for _, h := range hosts {
		if !strings.Contains(list, entryFor(h)) {
			entries = append(entries, quote+entryFor(h)+quote)
		}
	}
	separator := cmp.Or(separatorBetween(before, after, quote, head+tail), knownSeparator(name))
	switch isPlural := strings.HasSuffix(strings.ToUpper(name), "S") || strings.HasSuffix(strings.ToUpper(name), "LIST"); {
	case len(entries) == 1:
		return value
	case separator != "":
		return head + strings.Join(entries, separator) + tail
	case isReplaced: // It may be sent as a header just as it is.
		return value
	case !isPlural:
		return entryFor(own)
	case isOrigin:
		return strings.Join(entries, ",")
	default:
		// One entry does not show where the program splits the list. This has every host whole, whether that is at commas or at spaces.
		return strings.Join(entries, ",") + ", " + strings.Join(entries, " ")
	}
}

// separatorBetween chooses from the separators before and after an entry. rest is the list without the entry. It gives "" if the entry is all that there is.
func separatorBetween(before, after, quote, rest string) string {
	switch {
	case strings.TrimSpace(before) != "":
		return before
	case strings.TrimSpace(after) != "":
		return after
	case json.Unmarshal([]byte(rest), new([]string)) == nil:
		return ","
	case before+after != "", rest == "":
		return cmp.Or(before, after)
	case quote != "":
		return ","
	default: // What else surrounds a single entry is a regular expression.
		return "|"
	}
}

func knownSeparator(name string) string {
	for suffix, separator := range knownSeparators {
		if strings.HasSuffix(name, suffix) {
			return separator
		}
	}
	return ""
}
