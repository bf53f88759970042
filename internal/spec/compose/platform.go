package compose

import (
	"cmp"
	"strings"
)

// architectureAliases holds the other names that Docker accepts.
var architectureAliases = map[string]string{"x86_64": "amd64", "x86-64": "amd64", "aarch64": "arm64", "i386": "386", "armhf": "arm", "armel": "arm"}

// ArchitectureOf gives the arm64 of linux/arm64/v8, as nodes are labelled. It is empty if the platform names none.
func ArchitectureOf(platform string) string {
	rest := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(platform), "linux"), "/")
	architecture, _, _ := strings.Cut(rest, "/")
	return cmp.Or(architectureAliases[architecture], architecture)
}

// architecture is the only one that a built image runs on. A pulled image may have several, and its platform is often there only for a Mac.
func (s *service) architecture() string {
	if s.build == nil {
		return ""
	}
	return ArchitectureOf(s.build.Platform)
}
