package builds

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	// keptLines is how much of a builder's output is kept for its failure, and longestLine where a line with no end is broken.
	keptLines, longestLine = 40, 16 << 10
	redrawInterval         = 100 * time.Millisecond
)

// Display shows all builds together. On a terminal each has one line that changes. In a log, each line of output starts with
// its service's name, which also keeps it from reading as a CI system's command.
type Display struct {
	Out io.Writer
	// Size gives a terminal's columns and lines. It is nil for a log.
	Size func() (width, height int)
	// Plain removes the control characters from a line.
	Plain func(string) string

	mutex     sync.Mutex
	rows      []*row
	nameWidth int
	// drawn counts the lines that the next drawing replaces.
	drawn int
}

// row is one build's part of the display. The builder writes its output to it.
type row struct {
	display     *Display
	name, state string
	// began is zero unless a builder runs.
	began   time.Time
	lines   []string
	partial []byte
}

func (d *Display) add(name string) *row {
	r := &row{display: d, name: name, state: "waiting"}
	d.rows, d.nameWidth = append(d.rows, r), max(d.nameWidth, len(name))
	return r
}

// start keeps a terminal up to date, until stop is called.
func (d *Display) start() (stop func()) {
	if d.Size == nil {
		return func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			select {
			case <-time.After(redrawInterval):
				d.draw(false)
			case <-stopped:
				d.draw(true)
				return
			}
		}
	})
	return func() { close(stopped); drawing.Wait() }
}

// draw fits all but the last drawing into the window, since it cannot erase a line that has wrapped or scrolled away.
func (d *Display) draw(isLast bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	width, height := d.Size()
	var lines []string
	for _, r := range d.rows {
		line := r.state
		if !r.began.IsZero() {
			verb, _, _ := strings.Cut(r.state, " ")
			line = fmt.Sprintf("%s %s  %s", verb, time.Since(r.began).Truncate(time.Second), strings.Join(r.lines[max(len(r.lines)-1, 0):], ""))
		}
		if line = strings.ReplaceAll(r.prefixed(":", line), "\t", " "); !isLast && len(line) >= width {
			line = strings.ToValidUTF8(line[:max(width-1, 0)], "") // No character has more columns than bytes.
		}
		if isLast || len(lines) < height-1 {
			lines = append(lines, line+"\n")
		}
	}
	fmt.Fprint(d.Out, d.erase()+strings.Join(lines, ""))
	d.drawn = len(lines)
}

// erase gives the codes that remove the last drawing.
func (d *Display) erase() (codes string) {
	if d.drawn > 0 {
		codes = fmt.Sprintf("\r\x1b[%dA\x1b[J", d.drawn)
	}
	d.drawn = 0
	return codes
}

func (r *row) prefixed(mark, text string) string {
	return r.display.Plain(fmt.Sprintf("%-*s %s %s", r.display.nameWidth, r.name, mark, strings.ReplaceAll(text, "\n", " ")))
}

// set gives the row a state in which no builder runs.
func (r *row) set(state string) { r.change(state, time.Time{}) }

// begin starts the clock, and forgets the output of the step before.
func (r *row) begin(state string) { r.change(state, time.Now()) }

// end adds the time that the step took.
func (r *row) end(state string) {
	r.set(fmt.Sprintf("%s in %s", state, time.Since(r.began).Round(100*time.Millisecond)))
}

func (r *row) change(state string, began time.Time) {
	d := r.display
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if r.state, r.began, r.lines = state, began, nil; d.Size == nil {
		fmt.Fprintln(d.Out, r.prefixed(":", state))
	}
}

// note prints a line that stays.
func (r *row) note(text string) {
	d := r.display
	d.mutex.Lock()
	defer d.mutex.Unlock()
	fmt.Fprintln(d.Out, d.erase()+r.prefixed(":", "note: "+text))
}

// Write implements io.Writer. A carriage return ends a line too, as in a progress bar.
func (r *row) Write(output []byte) (int, error) {
	r.display.mutex.Lock()
	defer r.display.mutex.Unlock()
	for r.partial = append(r.partial, output...); ; {
		if end := bytes.IndexAny(r.partial, "\r\n"); end >= 0 {
			r.addLine(string(r.partial[:end]))
			r.partial = r.partial[end+1:]
		} else if len(r.partial) > longestLine {
			r.addLine(string(r.partial))
			r.partial = nil
		} else {
			return len(output), nil
		}
	}
}

func (r *row) flush() { _, _ = r.Write([]byte("\n")) }

var colourOrMove = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

func (r *row) addLine(line string) {
	if line = r.display.Plain(colourOrMove.ReplaceAllString(line, "")); strings.TrimSpace(line) == "" {
		return
	}
	if r.lines = append(r.lines[max(len(r.lines)-keptLines+1, 0):], line); r.display.Size == nil {
		fmt.Fprintln(r.display.Out, r.prefixed("|", line))
	}
}

// output is the end of what the builder has written.
func (r *row) output() string {
	r.display.mutex.Lock()
	defer r.display.mutex.Unlock()
	return strings.Join(r.lines, "\n")
}

// quote gives that for the end of an error. A terminal no longer shows it, and a log has it among the other builds' lines.
func (r *row) quote() string {
	if output := r.output(); output != "" {
		return "\nIts last lines:\n  | " + strings.ReplaceAll(output, "\n", "\n  | ")
	}
	return ""
}
