package translator

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A planner's log holds its plan between two lines that we know by their start.
// All that stands between them must be steps, and nothing outside may look like one.

var planOpeners = [...]string{
	"ff: found legal plan as follows",                           // FF and Metric-FF
	"ff: goal can be simplified to TRUE",                        // their empty plan
	"Plan computed:", "Time: (ACTION)", "No action in solution", // LPG
	"Found Plan:",                            // ENHSP
	"Solution found!", "Actual search time:", // Fast Downward
	"PLAN FOUND:", // Madagascar
}

var planClosers = [...]string{
	"time spent:", "plan cost:", "plan (cost:", // FF and Metric-FF
	"METRIC_VALUE", "Solution number:", "Solution found:", // LPG
	"Plan-Length:",        // ENHSP
	"Plan length:",        // Fast Downward
	"actions in the plan", // Madagascar, after their number
}

// announces reports whether a line's message starts with one of the markers.
func announces(line string, markers []string) bool {
	message := strings.TrimLeft(withoutStamp(line), "0123456789 ")
	return slices.ContainsFunc(markers, func(marker string) bool {
		return len(message) >= len(marker) && strings.EqualFold(message[:len(marker)], marker)
	})
}

// withoutStamp drops the "[t=0.01s, 9000 KB]" of Fast Downward's messages.
func withoutStamp(line string) string {
	if strings.HasPrefix(line, "[t=") {
		_, line, _ = strings.Cut(line, "]")
	}
	return line
}

// lines yields the lines that are left, but for empty ones and comments.
func (s scanner) lines() iter.Seq[word] {
	return func(yield func(word) bool) {
		for s.peek() != endOfText {
			line := lineAt(s.file, s.pos)
			s.pos += len(line.text)
			if !yield(line) {
				return
			}
		}
	}
}

// skipToPlan passes the log before a plan, if there is one.
func (r *planReader) skipToPlan() {
	if r.peek() == '(' {
		return
	}
	start := r.scanner
	for line := range start.lines() {
		switch {
		case announces(line.text, planOpeners[:]):
			if !r.inLog {
				r.refuseSteps(scanPart(r.file, word{text: r.file.Text[:line.at]}))
			}
			r.inLog, r.pos = true, line.at+len(line.text)
		case r.inLog:
			return
		}
	}
}

// atEnd reports whether no step is left to read.
func (r *planReader) atEnd() bool {
	const enough = 80 // for a stamp and a marker; a whole plan may stand on one line
	c := r.peek()
	if c == '(' || c == endOfText {
		return c == endOfText
	}
	head := r.file.Text[r.pos:min(r.pos+enough, len(r.file.Text))]
	return announces(head[:endOfLine(head, 0)], planClosers[:])
}

// checkAfterPlan checks the log from its closing line on.
func (r *planReader) checkAfterPlan() {
	closer := lineAt(r.file, r.pos)
	counts := announces(closer.text, []string{"Plan-Length:", "Plan length:", "actions in the plan"})
	promised := counts && strings.ContainsAny(withoutStamp(closer.text), "123456789")
	unopened := closer.text != "" && !r.inLog
	if len(r.words) == 0 && (promised || unopened) {
		fail(r.file, closer.at, "this line ends a plan, but the log does not list its steps; give the file that the planner wrote")
	}
	r.refuseSteps(&r.scanner)
}

func (r *planReader) refuseSteps(log *scanner) {
	for line := range log.lines() {
		if stepShape().MatchString(line.text) || r.namesStep(line) {
			fail(r.file, line.at, "this looks like a step, but stands outside the plan; if the file holds several plans, keep one")
		}
	}
}

// stepShape matches a line that has the form of a step, whatever its names.
var stepShape = sync.OnceValue(func() *regexp.Regexp {
	const (
		labelled  = `(step\s*)?\d[\d.]*\s*:\s*[(\pL]`
		bracketed = `([\d.]+\)?\s*|[^\s()]+)?\([^()]*\)\s*(\[.*\]\s*)?(;.*)?$`
	)
	return regexp.MustCompile(`(?i)^(` + labelled + `|` + bracketed + `)`)
})

// namesStep reports whether a line starts as an action of the instance does.
func (r *planReader) namesStep(line word) bool {
	s := scanPart(r.file, line)
	nextName := func() word {
		s.run("()[], \t")
		return s.next()
	}
	name := nextName()
	if name.isNumber() {
		name = nextName()
	}
	if !r.schemas.has(name.text) {
		return false
	}
	arg := nextName()
	return arg.text == "" || arg.isNumber() || r.objects.has(arg.text)
}
