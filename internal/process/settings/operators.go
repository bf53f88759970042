package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Operators are those who may read logs and act in the console. The zero value holds nobody.
type Operators struct {
	everyone                   bool
	addresses, domains, groups []string
}

// Include reports whether someone who has signed in with this address and these groups is an operator.
func (o Operators) Include(address string, groups []string) bool {
	address = lowerASCII(address)
	at := strings.LastIndex(address, "@")
	return o.everyone || slices.Contains(o.addresses, address) || at > 0 && slices.Contains(o.domains, address[at:]) ||
		slices.ContainsFunc(groups, func(group string) bool { return slices.Contains(o.groups, group) })
}

// Nobody reports whether there is no operator.
func (o Operators) Nobody() bool {
	return !o.everyone && len(o.addresses)+len(o.domains)+len(o.groups) == 0
}

// lowerASCII leaves all but ASCII letters alone. Unicode lowers the Kelvin sign to k, so someone else's address could match an operator's.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, text)
}

func parseOperators(value string) (o Operators, err error) {
	entries, err := splitList(value)
	for _, entry := range entries {
		group, isGroup := strings.CutPrefix(entry, "group:")
		user, domain, _ := strings.Cut(lowerASCII(entry), "@")
		switch {
		case entry == "*":
			o.everyone = true
		case isGroup && strings.TrimSpace(group) != "":
			o.groups = append(o.groups, strings.TrimSpace(group))
		case domain == "" || strings.Contains(domain, "@") || strings.ContainsAny(entry, " \t\n*;<>\""):
			return Operators{}, fmt.Errorf("%q: write an address, @domain, group:NAME or *, with commas between them", entry)
		case user == "":
			o.domains = append(o.domains, "@"+domain)
		default:
			o.addresses = append(o.addresses, user+"@"+domain)
		}
	}
	return o, err
}
