package cli

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/briandowns/spinner"
	"golang.org/x/term"

	"neuralops.ca/preview-operator/internal/front/actions"
)

// say writes a line for people to standard error. Standard output is left to what a script would read.
func (s *session) say(format string, args ...any) {
	fmt.Fprintln(s.ErrOut, plain(fmt.Sprintf(format, args...)))
}

// ciCommand matches the start of a command to GitHub Actions, Azure Pipelines or TeamCity. They obey one anywhere in a line.
var ciCommand = regexp.MustCompile(`##(vso|teamcity)?\[`)

// plain keeps someone else's text from steering the terminal, or the CI system that reads the output.
func plain(text string) string {
	text = strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
	return ciCommand.ReplaceAllString(text, "##$1 [")
}

// plainLine is plain for text that must stay on one line.
func plainLine(text string) string { return strings.Join(strings.Fields(plain(text)), " ") }

// quoted sets off someone else's lines. The bar keeps a line from reading as a CI system's command.
func quoted(text string) string {
	return "  | " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  | ")
}

// terminal reports whether a file is a terminal, and so has a person at the other end.
func terminal(file *os.File) bool { return file != nil && term.IsTerminal(int(file.Fd())) }

// confirm asks a question if there is a person to answer it, and otherwise takes the answer to be yes.
func (s *session) confirm(question string) bool {
	if file, _ := s.In.(*os.File); !terminal(file) {
		return true
	}
	fmt.Fprint(s.ErrOut, question+" [y/N] ")
	answer, _ := bufio.NewReader(s.In).ReadString('\n')
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// withProgress shows the progress of a wait: beside a spinner on a terminal, and elsewhere as one line for each change.
func (s *session) withProgress(await func(actions.Progress) error) error {
	file, _ := s.ErrOut.(*os.File)
	if !terminal(file) || os.Getenv("TERM") == "dumb" || os.Getenv("CI") != "" {
		last := ""
		return await(func(line string) {
			if line != last {
				s.say("%s", line)
			}
			last = line
		})
	}
	wheel := spinner.New(spinner.CharSets[14], 80*time.Millisecond, spinner.WithWriterFile(file), spinner.WithColor("reset"))
	wheel.Start()
	defer wheel.Stop()
	return await(func(line string) {
		// The spinner wipes the line above if it thinks that this one wraps. It counts bytes for that, including five of its own.
		const ellipsis, own = "…", 5
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > own+len(ellipsis) && len(line) > width-own {
			line = strings.ToValidUTF8(line[:width-own-len(ellipsis)], "") + ellipsis
		}
		wheel.Lock()
		defer wheel.Unlock()
		wheel.Suffix = " " + plain(line)
	})
}
