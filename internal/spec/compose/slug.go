package compose

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"
)

// words splits a name into its parts, in lower case.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// slug makes a DNS label of at most this length. A name that has to be cut ends in a hash, so that two long names stay apart.
func slug(name string, length int) string {
	label := cmp.Or(strings.Join(words(name), "-"), "x")
	if len(label) > length {
		return fmt.Sprintf("%s-%06x", strings.TrimRight(label[:length-7], "-"), crc32.ChecksumIEEE([]byte(name))>>8)
	}
	return label
}

// unique returns the label, with -2, -3 and so on after it if it is taken.
func unique(label string, taken func(string) bool) string {
	free := label
	for i := 2; taken(free); i++ {
		free = fmt.Sprint(label, "-", i)
	}
	return free
}
