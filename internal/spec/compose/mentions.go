package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/internal/model/workload"
)

var (
	hostLikeWord = regexp.MustCompile(`[\w.-]+`)
	// beforeHost matches the end of a text after which a host's name is likely, such as // or --host=.
	beforeHost = regexp.MustCompile(`(?i)(//|@|(^|\s)(-h|nc( -\w+)*|wait-for\S*) ?|(host|hostname|hosts|server|servers|addr|address|_pass)["']?\s*[=: ]\s*["']?)$`)
	// nonHostVariable matches a variable, such as POSTGRES_DB, whose value may equal a service's name without meaning its host.
	nonHostVariable = regexp.MustCompile(`(?i)(DB|DATABASE|USER|USERNAME|PASSWORD|PASS|BUCKET|SCHEMA|QUEUE|TOPIC|MODULE|APP|ID|[^T]_?NAME)$`)
)

// mentionCost is about the work of judging one mention, in bytes of the budget.
const mentionCost = 100

// renameHosts replaces the names of renamed services where a text uses them as hosts. before is the word before
// the text in a command, such as a flag. isHost says that the whole text is likely a host, or a list of hosts.
func (b *budget) renameHosts(before, text string, renamed map[string]string, isHost bool) string {
	var out strings.Builder
	done, whole := 0, before+text
	for _, at := range hostLikeWord.FindAllStringIndex(text, -1) {
		name, known := renamed[text[at[0]:at[1]]]
		if !known || b.exhausted() {
			continue
		}
		b.SpendText(mentionCost)
		start, rest := len(before)+at[0], text[at[1]:]
		hasPort := len(rest) > 1 && rest[0] == ':' && rest[1] >= '0' && rest[1] <= '9'
		isUser := strings.HasSuffix(whole[:start], "//") && strings.Contains(strings.SplitN(rest[:min(len(rest), 200)], "/", 2)[0], "@")
		if !isUser && (hasPort || isHost && isListEntry(text, at[0], at[1]) || beforeHost.MatchString(whole[max(0, start-40):start])) {
			out.WriteString(text[done:at[0]] + name)
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

// isListEntry reports whether a part of a text is all of it, or one entry between commas.
func isListEntry(text string, start, end int) bool {
	before, after := strings.TrimRight(text[:start], " "), text[end:]
	return (before == "" || before[len(before)-1] == ',') && (after == "" || after[0] == ',')
}

// rewriteMentions renames hosts in a service's variables, commands and inline files.
func (c *converter) rewriteMentions(s *service, renamed map[string]string) {
	names := slices.Collect(maps.Keys(renamed))
	change := func(at keyPath, before, text string, isHost bool) string {
		if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			return text
		}
		changed := c.budget.renameHosts(before, text, renamed, isHost)
		if changed != text {
			c.note(at, "a host's name in %s is rewritten to one that Kubernetes allows", at[len(at)-1])
		}
		return changed
	}
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		s.env[name] = change(s.at("environment", name), "", s.env[name], strings.Contains(strings.ToUpper(name), "HOST") || !nonHostVariable.MatchString(name))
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

var hostSuffix = regexp.MustCompile(`(HOST_?(NAME)?|ADDR(ESS)?|SERVER)$`)

var hostAndPort = regexp.MustCompile(`([\w.-]+):(\d{2,5})\b|(https?)://([\w.-]+)(?:$|[^\w.:-])`)

// addMentionedPorts gives a service each port at which another calls it: NAME:PORT in a value, a command or a mounted file, or a pair of variables such as DB_HOST and DB_PORT.
func (c *converter) addMentionedPorts() {
	byName := c.servicesByHostName()
	mention := func(host string, port int32) {
		if s := byName[strings.ToLower(host)]; s != nil {
			s.ports.add(port, "")
		}
	}
	for _, s := range c.services {
		for _, text := range s.texts() {
			if !strings.Contains(text, ":") {
				continue
			}
			for _, match := range hostAndPort.FindAllStringSubmatch(text, -1) {
				mention(match[1], parsePort(match[2]))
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

// texts lists a service's values, commands and mounted texts, always in the same order.
func (s *service) texts() []string {
	texts := slices.Concat(s.Entrypoint, s.Command)
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		texts = append(texts, s.env[name])
	}
	if s.HealthCheck != nil {
		texts = append(texts, s.HealthCheck.Test...)
	}
	for _, files := range s.files {
		for _, entry := range workload.Entries(files) {
			texts = append(texts, ptr.Deref(entry.Text, ""))
		}
	}
	return texts
}
