package actions

import (
	"regexp"
	"strings"
)

var (
	// lineRestart matches what takes a terminal's cursor back to the start of its line.
	lineRestart = regexp.MustCompile(`\r|\x1b\[[01]?G`)
	// terminalCodes matches escape sequences, such as colours, and every control character except backspaces, tabs and line feeds.
	terminalCodes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x07\x0b-\x1f\x7f]`)
)

// PlainLog makes a log valid UTF-8, and takes out what only a terminal would understand. Of a progress bar it keeps the last step.
func PlainLog(text string) string {
	lines := strings.Split(strings.ToValidUTF8(text, "\uFFFD"), "\n")
	for i, line := range lines {
		lines[i] = ""
		for _, step := range lineRestart.Split(line, -1) {
			if step = applyBackspaces(terminalCodes.ReplaceAllString(step, "")); step != "" {
				lines[i] = step
			}
		}
	}
	return strings.Join(lines, "\n")
}

func applyBackspaces(line string) string {
	var kept []rune
	for _, letter := range line {
		if letter == '\b' {
			kept = kept[:max(len(kept)-1, 0)]
		} else {
			kept = append(kept, letter)
		}
	}
	return string(kept)
}
