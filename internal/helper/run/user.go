package run

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// accounts holds the lines of an image's /etc/passwd and /etc/group, each split into its fields.
type accounts struct{ users, groups [][]string }

// The fields of those lines.
const (
	nameField, idField    = 0, 2
	groupField, homeField = 3, 5
	membersField          = 3
)

type identity struct {
	user, group int
	groups      []int
	home        string
}

// become changes this process from root to a user of the image.
func become(user string, moreGroups []string) error {
	known := accounts{users: entries(readBounded("/etc/passwd"), homeField), groups: entries(readBounded("/etc/group"), membersField)}
	present, _ := os.Getgroups()
	root, _ := known.lookUp("0", nil)
	wanted, err := known.lookUp(user, moreGroups)
	if err != nil {
		return err
	}
	// The pod's own groups, such as that of its volumes, stay. Those that the runtime gave to root do not.
	wanted.groups = append(wanted.groups, slices.DeleteFunc(present, func(group int) bool { return slices.Contains(root.groups, group) })...)
	// The runtime has set root's, unless the image or the spec has one.
	if home := os.Getenv("HOME"); home == "" || home == root.home {
		_ = os.Setenv("HOME", wanted.home)
	}
	// Only their owner can open /dev/stdout and /dev/stderr, to which many images link their logs.
	null, _ := os.Stat(os.DevNull)
	for _, stream := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && !os.SameFile(info, null) {
			_ = stream.Chown(wanted.user, -1)
		}
	}
	if err := errors.Join(syscall.Setgroups(wanted.groups), syscall.Setgid(wanted.group), syscall.Setuid(wanted.user)); err != nil {
		return fmt.Errorf("cannot become the user %s: %w", user, err)
	}
	return nil
}

// readBounded gives nothing for a file that is missing or is no regular one.
func readBounded(name string) string {
	const maxBytes = 1 << 20
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(name) //nolint:gosec // Both names are constants.
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxBytes))
	return string(text)
}

// entries passes over the lines that lack the last field that is needed, or a number.
func entries(text string, lastField int) (all [][]string) {
	for line := range strings.Lines(text) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) > lastField && number(fields[idField]) >= 0 {
			all = append(all, fields)
		}
	}
	return all
}

// number is -1 for a name.
func number(text string) int {
	if parsed, err := strconv.ParseUint(text, 10, 31); err == nil {
		return int(parsed)
	}
	return -1
}

// find gives the number of a name, or -1, and its entry, or nil. A number needs no entry.
func find(all [][]string, name string) (id int, entry []string) {
	id = number(name)
	for _, entry := range all {
		if id < 0 && entry[nameField] == name || number(entry[idField]) == id {
			return number(entry[idField]), entry
		}
	}
	return id, nil
}

// lookUp follows Docker: a user is in the groups that list it, unless a group is given.
func (a accounts) lookUp(userAndGroup string, moreGroups []string) (identity, error) {
	user, group, _ := strings.Cut(userAndGroup, ":")
	id, entry := find(a.users, user)
	if id < 0 {
		return identity{}, fmt.Errorf("the image's /etc/passwd has no user %s", user)
	}
	found, groups := identity{user: id, home: "/"}, []string{cmp.Or(group, "0")}
	if entry != nil {
		found.home, groups[0] = cmp.Or(entry[homeField], "/"), cmp.Or(group, entry[groupField])
		for _, other := range a.groups {
			if group == "" && slices.Contains(strings.Split(other[membersField], ","), entry[nameField]) {
				groups = append(groups, other[idField])
			}
		}
	}
	for _, name := range append(groups, moreGroups...) {
		id, _ := find(a.groups, name)
		if id < 0 {
			return identity{}, fmt.Errorf("the image's /etc/group has no group %s", name)
		}
		found.groups = append(found.groups, id)
	}
	found.group = found.groups[0]
	return found, nil
}
