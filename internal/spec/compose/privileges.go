package compose

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// accountID gives the number of a user or a group that needs no look-up, or nil.
func accountID(text string) *int64 {
	if text == "root" {
		return new(int64(0))
	}
	return workload.NumericID(text)
}

// setUser writes a service's user and groups. A number goes to Kubernetes, and a name to the helper, which looks it up in the image.
func (c *converter) setUser(s *service, container *v1alpha1.Container) error {
	user, group, _ := strings.Cut(s.User, ":")
	isName := func(text string) bool { return text != "" && accountID(text) == nil }
	isMalformed := func(text string) bool { return text != "" && !workload.IsAccountName(text) }
	if isMalformed(user) || isMalformed(group) {
		return c.errorAt(s.at("user"), "%.100q is no user. Write a name or a number, as in www-data or 1000:1000", s.User)
	}
	groups := slices.DeleteFunc(slices.Clone(s.GroupAdd), func(text string) bool { return text == "" })
	if slices.ContainsFunc(groups, isMalformed) {
		return c.errorAt(s.at("group_add"), "each entry must be a group's name or number")
	}
	if err := c.checkCount(s.at("group_add"), "groups there", len(groups), 32); err != nil {
		return err
	}
	needsUser := (isName(user) || isName(group)) && s.User != s.config.User
	// The look-up starts as root. A numeric user goes without, so that it runs at the restricted level too.
	needsGroups := slices.ContainsFunc(groups, isName) && (accountID(user) == nil || *accountID(user) == 0)
	name := cmp.Or(s.User, s.config.User, "root")
	if user == "" && group != "" {
		name = "root" + s.User
	}
	isWellFormed := !slices.ContainsFunc(strings.SplitN(name, ":", 2), func(part string) bool { return !workload.IsAccountName(part) })
	if (needsUser || needsGroups) && isWellFormed && (s.User != "" || !s.config.Unread) && s.spellOutCommand(container) {
		container.RunAsName, container.Groups = name, groups
		return nil
	}
	if container.RunAsUser, container.RunAsGroup = accountID(user), accountID(group); container.RunAsUser == nil {
		container.RunAsImageUser = new(true)
	}
	if needsUser {
		c.note(s.at("user"), "its image could not be read, so the image's own stands for a name in %q. Write numbers, or give it an entrypoint", s.User)
	}
	for _, text := range groups {
		switch {
		case isName(text):
			c.note(s.at("group_add", text), "%s is dropped, since its name cannot be looked up here. Write its number", text)
		case text == "root":
			container.Groups = append(container.Groups, "0")
		default:
			container.Groups = append(container.Groups, text)
		}
	}
	return nil
}

const (
	allCapabilities = "ALL"
	// rawSockets is the one default capability that the baseline level lets a container keep, but not add.
	rawSockets = "NET_RAW"
	lowPorts   = "NET_BIND_SERVICE"
)

func capabilityNames(written []string) (names []string) {
	for _, name := range written {
		names = append(names, strings.TrimPrefix(strings.ToUpper(name), "CAP_"))
	}
	return names
}

// setCapabilities gives a container what Docker would leave of the default capabilities. It needs the user.
func (c *converter) setCapabilities(s *service, container *v1alpha1.Container) error {
	add, drop := capabilityNames(s.CapAdd), capabilityNames(s.CapDrop)
	defaults := append(slices.Clip(workload.BaselineCapabilities), rawSockets)
	if i := slices.IndexFunc(add, func(name string) bool { return !slices.Contains(defaults, name) }); i >= 0 {
		return c.errorAt(s.at("cap_add", s.CapAdd[i]), "a preview's containers get only Docker's default capabilities, and %.40s is none of them. %s", add[i], leaveOutAdvice)
	}
	var kept, dropped []string
	for _, name := range defaults {
		if slices.Contains(add, name) || !slices.Contains(drop, name) && !slices.Contains(drop, allCapabilities) {
			kept = append(kept, name)
		} else {
			dropped = append(dropped, name)
		}
	}
	switch {
	case container.RunAsUser != nil && *container.RunAsUser != 0:
		// Such a user holds no capability. But a program whose file has this one, as Caddy's does, cannot be executed once it is dropped.
		if slices.Contains(kept, lowPorts) {
			container.Capabilities = &v1alpha1.Capabilities{Add: []string{lowPorts}}
		}
	case slices.Contains(drop, allCapabilities) && !slices.Contains(kept, rawSockets):
		container.Capabilities = &v1alpha1.Capabilities{Add: kept, Drop: []string{allCapabilities}}
	case len(dropped) > 0:
		container.Capabilities = &v1alpha1.Capabilities{Drop: dropped}
	}
	return nil
}

func (c *converter) setSysctls(s *service, container *v1alpha1.Container) error {
	for _, name := range slices.Sorted(maps.Keys(s.Sysctls)) {
		switch value := s.Sysctls[name]; {
		case !slices.Contains(workload.BaselineSysctls, name):
			c.note(s.at("sysctls", name), "%.100s keeps the node's default, since a pod may not set it", name)
		case !workload.IsSysctlValue(value):
			return c.errorAt(s.at("sysctls", name), "%s takes numbers", name)
		case container.Sysctls == nil:
			container.Sysctls = map[string]string{name: value}
		default:
			container.Sysctls[name] = value
		}
	}
	return nil
}
