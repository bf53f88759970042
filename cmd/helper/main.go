// Command helper does inside a preview's pod what Docker's engine does for a container. It is static, so it runs in any image.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/helper/dns"
)

// commands holds what each first argument runs. Each file of this package adds its own.
var commands = map[string]func(args []string) error{}

func main() {
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: helper", strings.Join(slices.Sorted(maps.Keys(commands)), "|"), "…")
		os.Exit(2)
	}
	if err := commands[os.Args[1]](os.Args[2:]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[1], err)
		if errors.Is(err, dns.ErrMoved) {
			os.Exit(dns.CodeMoved)
		}
		os.Exit(1)
	}
}
