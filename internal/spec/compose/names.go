package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// hostNames lists every name by which Compose lets the others reach a service, its own first.
func (c *converter) hostNames(s *service) []string {
	names := []string{s.Name, s.ContainerName, s.Hostname}
	for _, network := range slices.Sorted(maps.Keys(s.Networks)) {
		names = append(names, ptr.Deref(s.Networks[network], types.ServiceNetworkConfig{}).Aliases...)
	}
	for _, other := range c.services {
		for _, link := range other.Links {
			if name, alias, _ := strings.Cut(link, ":"); name == s.Name {
				names = append(names, alias)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "localhost" })
}

// servicesByHostName gives a name that two services have to the one that is called so, or else to the first.
func (c *converter) servicesByHostName() map[string]*service {
	byName := map[string]*service{}
	for _, s := range slices.Backward(c.services) {
		for _, name := range c.hostNames(s) {
			byName[strings.ToLower(name)] = s
		}
	}
	for _, s := range c.services {
		byName[strings.ToLower(s.Name)] = s
	}
	return byName
}

const mostAliases = 16

func (c *converter) assignNames() error {
	owners, renamed := c.servicesByHostName(), map[string]string{}
	taken := func(s *service) func(string) bool {
		return func(name string) bool {
			return name == v1alpha1.WorkloadApp || name == "image-check" || owners[name] != nil && owners[name] != s ||
				slices.ContainsFunc(c.services, func(other *service) bool { return other.name == name })
		}
	}
	for _, s := range c.services {
		// A name that Kubernetes takes, and that reaches the service, stands for each of its names that is none.
		reachable := unique(slug(s.Name, 50), taken(s))
		switch s.name = reachable; {
		case s == c.app && strings.EqualFold(s.Name, v1alpha1.WorkloadApp):
			s.name, reachable = v1alpha1.WorkloadApp, v1alpha1.WorkloadApp
		case s == c.app:
			s.name, s.aliases, owners[reachable] = v1alpha1.WorkloadApp, []v1alpha1.ObjectName{v1alpha1.ObjectName(reachable)}, s
		case s.role == workload.Job:
			continue
		}
		for _, name := range c.hostNames(s) {
			switch alias := v1alpha1.ObjectName(strings.ToLower(name)); {
			case string(alias) == s.name, slices.Contains(s.aliases, alias):
			case owners[string(alias)] != s:
				c.note(s.at(), "the name %s leads only to the service %s, which has it too", name, owners[string(alias)].Name)
			case validation.IsDNS1123Subdomain(string(alias)) == nil && len(s.ports.all) > 0 && len(s.aliases) < mostAliases:
				s.aliases = append(s.aliases, alias)
			default:
				if renamed[name] = reachable; name == s.Name {
					c.note(s.at(), "the others reach it as %s, since it cannot have its own name in Kubernetes. The files' mentions are rewritten, but not an image's", reachable)
				}
			}
		}
	}
	for _, s := range c.services {
		if c.rewriteMentions(s, renamed); c.budget.exhausted() {
			return c.fault(s.at(), "it mentions renamed services thousands of times. Give those names with no underscore")
		}
	}
	return nil
}

var (
	token = regexp.MustCompile(`[\w.-]+`)
	// beforeHost ends what shows that a host's name follows.
	beforeHost = regexp.MustCompile(`(?i)(//|@|(^|\s)(-h|nc( -\w+)*|wait-for\S*) ?|(host|hostname|hosts|server|servers|addr|address|_pass)["']?\s*[=: ]\s*["']?)$`)
	// namesNoHost matches a variable whose value may well be a service's name without meaning that service.
	namesNoHost = regexp.MustCompile(`(?i)(DB|DATABASE|USER|USERNAME|PASSWORD|PASS|BUCKET|SCHEMA|QUEUE|TOPIC|MODULE|APP|ID|[^T]_?NAME)$`)
)

// mentionCost is about the work of judging one mention, in bytes of the budget.
const mentionCost = 100

// rewrite replaces the names of hosts in a text. What comes before it, such as a flag, helps to tell them.
func (b *budget) rewrite(before, text string, renamed map[string]string, isHost bool) string {
	var out strings.Builder
	done, whole := 0, before+text
	for _, at := range token.FindAllStringIndex(text, -1) {
		name, known := renamed[text[at[0]:at[1]]]
		if !known || b.exhausted() {
			continue
		}
		b.SpendText(mentionCost)
		start, rest := len(before)+at[0], text[at[1]:]
		hasPort := len(rest) > 1 && rest[0] == ':' && rest[1] >= '0' && rest[1] <= '9'
		isUser := strings.HasSuffix(whole[:start], "//") && strings.Contains(strings.SplitN(rest[:min(len(rest), 200)], "/", 2)[0], "@")
		if !isUser && (hasPort || isHost && inList(text, at[0], at[1]) || beforeHost.MatchString(whole[max(0, start-40):start])) {
			out.WriteString(text[done:at[0]] + name)
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

// inList reports whether a part of a text is all of it, or one entry between commas.
func inList(text string, start, end int) bool {
	before, after := strings.TrimRight(text[:start], " "), text[end:]
	return (before == "" || before[len(before)-1] == ',') && (after == "" || after[0] == ',')
}

func (c *converter) rewriteMentions(s *service, renamed map[string]string) {
	names := slices.Collect(maps.Keys(renamed))
	change := func(at place, before, text string, isHost bool) string {
		if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			return text
		}
		changed := c.budget.rewrite(before, text, renamed, isHost)
		if changed != text {
			c.note(at, "a host's name in %s is rewritten to one that Kubernetes allows", at[len(at)-1])
		}
		return changed
	}
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		s.env[name] = change(s.at("environment", name), "", s.env[name], strings.Contains(strings.ToUpper(name), "HOST") || !namesNoHost.MatchString(name))
	}
	for i, line := range [][]string{s.Entrypoint, s.Command, s.healthTest()} {
		for j := range line {
			line[j] = change(s.at([]string{"entrypoint", "command", "healthcheck"}[i]), line[max(0, j-1)]+" ", line[j], false)
		}
	}
	for _, files := range s.files {
		for _, entry := range workload.Entries(files) {
			if entry.Text != nil {
				*entry.Text = change(s.at("volumes", string(files.MountPath)), "", *entry.Text, false)
			}
		}
	}
}
