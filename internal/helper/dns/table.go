// Package dns answers for an app's names inside each of its pods, as Docker's engine does inside a container.
package dns

import (
	"encoding/json"
	"io/fs"
	"net/netip"
	"slices"
	"strings"
)

const (
	// Address is where Docker has its name server. Many an nginx.conf names it.
	Address = "127.0.0.11"
	// Port is the one that a pod's resolver asks at.
	Port = 53
	// Domain is the first that a pod searches, so that an app's names come before those of its namespace's Services.
	Domain = "preview.internal"

	// Folder holds a pod's two tables.
	Folder = "/names"
	// FirstTable is the one that the pod's version was made with.
	FirstTable = "first"
	// NewerTable is the one that the manager writes when the names change.
	NewerTable = "newer"
)

// Entry says how one workload is reached.
type Entry struct {
	// Workload is its label.
	Workload string   `json:"workload"`
	Names    []string `json:"names"`
	// Service is empty for a workload that the others cannot reach.
	Service string `json:"service,omitempty"`
	// Ports are those that its Service passes on, for TCP and UDP alike.
	Ports []int32 `json:"ports,omitempty"`
	// IsReplicated is true if it has several pods, so that finding another does not mean that the first has gone.
	IsReplicated bool `json:"replicated,omitempty"`
}

// Table lists an app's workloads. A name belongs to the first that has it.
type Table []Entry

func (t Table) String() string {
	text, _ := json.Marshal(t) // It has only texts and numbers.
	return string(text)
}

// names is what a pod's files say at one moment.
type names struct {
	// table has the newer entries first. The older ones stay, since a version that is being replaced still calls what it knew.
	table Table
	// hosts holds the addresses in /etc/hosts, and searches the domains in /etc/resolv.conf.
	hosts    map[string][]netip.Addr
	searches []string
}

// readNames passes over a file that is missing or empty, as the newer table is until the names first change.
func readNames(files fs.FS) names {
	read := func(path string) []byte {
		content, _ := fs.ReadFile(files, strings.TrimPrefix(path, "/"))
		return content
	}
	n := names{hosts: map[string][]netip.Addr{}}
	for _, file := range []string{NewerTable, FirstTable} {
		var table Table
		if json.Unmarshal(read(Folder+"/"+file), &table) == nil {
			n.table = append(n.table, table...)
		}
	}
	for _, words := range wordsByLine(read("/etc/hosts")) {
		if address, err := netip.ParseAddr(words[0]); err == nil {
			for _, name := range words[1:] {
				n.hosts[name] = append(n.hosts[name], address)
			}
		}
	}
	for _, words := range wordsByLine(read("/etc/resolv.conf")) {
		if words[0] == "search" {
			n.searches = words[1:]
		}
	}
	return n
}

// wordsByLine leaves out comments and empty lines.
func wordsByLine(content []byte) (lines [][]string) {
	for line := range strings.Lines(strings.ToLower(string(content))) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	return lines
}

// entry finds the workload that has a name. Failing that, it takes the name for one that Compose gives a container: PROJECT-SERVICE-1,
// or with underscores before its version 2. Any project will do, since Compose takes that from a folder on a laptop.
func (n names) entry(name string) (entry Entry, exists bool) {
	candidates := []string{name}
	for _, separator := range []string{"-", "_"} {
		for rest, found := strings.CutSuffix(name, separator+"1"); found; {
			if _, rest, found = strings.Cut(rest, separator); found {
				candidates = append(candidates, rest)
			}
		}
	}
	for _, candidate := range candidates {
		if i := slices.IndexFunc(n.table, func(e Entry) bool { return slices.Contains(e.Names, candidate) }); i >= 0 {
			return n.table[i], true
		}
	}
	return Entry{}, false
}
