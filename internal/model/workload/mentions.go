package workload

import (
	"regexp"
	"slices"
	"strings"
)

// texts lists the literal texts that the workload's container gets: its commands, variables and inline files.
func (w Workload) texts() []string {
	texts := slices.Concat(w.Command, w.Args, w.HealthCommand)
	for _, variable := range w.Env {
		texts = append(texts, variable.Name+"="+variable.Value)
	}
	for _, files := range w.Files {
		for _, entry := range Entries(files) {
			if entry.Text != nil {
				texts = append(texts, *entry.Text)
			}
		}
	}
	return texts
}

// mentions reports whether one of the workload's texts matches the pattern, in which WORD stands for the word.
func (w Workload) mentions(word, pattern string) bool {
	texts := slices.DeleteFunc(w.texts(), func(text string) bool { return !strings.Contains(text, word) })
	return len(texts) > 0 && slices.ContainsFunc(texts, regexp.MustCompile(strings.ReplaceAll(pattern, "WORD", regexp.QuoteMeta(word))).MatchString)
}

// Reads reports whether the workload's command, variables or inline files name a variable.
func (w Workload) Reads(variable string) bool { return w.mentions(variable, `\bWORD\b`) }

// asAddress matches //db, user@db, db:5432, and db as the value of a setting such as DB_HOST or --server.
const asAddress = `(//|@)WORD($|[^-\w.@])|(^|[^-\w.])WORD:\d|(?i:host|server|addr|upstream|broker|endpoint)\w*["']?[=: ]+["']?(\S*,)?WORD($|[^-\w.])`

// Calls reports whether the spec shows that the workload uses a host name. The bare word does not
// show that: a database often has the name of its app.
func (w Workload) Calls(host string) bool {
	return slices.Contains(w.After, host) || w.mentions(host, asAddress)
}
