package stages

import (
	"fmt"
	"strings"

	"bfgp/domains/vectors"
	"bfgp/internal/program/syntax"
)

// writer spells a program as pseudo-code. It puts parentheses everywhere, since the printer drops the needless ones.
type writer struct {
	top     *frame
	taken   map[string]bool
	indexes bool // the program needs the definition of number-at
}

// frame is where terms are computed: at the top level, or for one cell in the body of a loop.
// A scalar is always computed at the top level, and so before the loop that is being written.
type frame struct {
	*writer
	cell  string
	lines *[]string
	names map[*term]string
	sides map[op]string // the variables that point at the cell's neighbours
}

func (s *Search) write(p program) string {
	w := &writer{taken: map[string]bool{"cell": true, "other": true, "k": true}}
	w.top = w.newFrame("", new([]string))
	if s.hasArgument {
		w.top.add("var k = second-argument")
	}
	if p.swaps != nil {
		w.swaps(p.swaps)
	}
	switch first := p.segments[0]; {
	case s.form == vectors.Number || s.form == vectors.Truth:
		w.top.add(w.top.give(first.value, func(t *term) []string { return []string{"result = " + w.top.number(t)} })...)
	case len(p.segments) > 1 || first.value.op != value || first.guard != nil || first.downward:
		for _, segment := range p.segments {
			w.segment(segment)
		}
	case len(*w.top.lines) == 0:
		w.top.add("pass")
	}
	if w.indexes {
		w.top.add("define number-at(i): sum value(cell) for cell where index-of(cell) == i")
	}
	return strings.Join(*w.top.lines, "\n") + "\n"
}

func (w *writer) newFrame(cell string, lines *[]string) *frame {
	return &frame{writer: w, cell: cell, lines: lines, names: map[*term]string{}, sides: map[op]string{}}
}

func (w *writer) newLoop() *frame { return w.newFrame("cell", new([]string)) }

func (f *frame) add(lines ...string) { *f.lines = append(*f.lines, lines...) }

func block(header string, body ...string) []string {
	lines := []string{header + ":"}
	for _, line := range body {
		lines = append(lines, "    "+line)
	}
	return lines
}

// declare adds a number variable.
func (f *frame) declare(name, start string) string {
	name = syntax.Numbered(name, func(name string) bool { return f.taken[name] })
	f.taken[name] = true
	f.add("var " + name + " = " + start)
	return name
}

// closeLoop writes the loop whose frame this is. Its body ends with some lines, under a condition unless that is empty.
func (f *frame) closeLoop(header, condition string, last ...string) {
	switch {
	case condition == "":
	case len(*f.lines) == 0:
		header += " where " + condition
	default:
		last = block("if "+condition, last...)
	}
	f.top.add(block(header, append(*f.lines, last...)...)...)
}

// guard is the condition under which the rest of a loop's body runs. One that cannot hold again leaves the loop.
func (f *frame) guard(c *term) string {
	switch {
	case c == nil:
		return ""
	case c.op == soFar:
		f.add(block("if "+f.condition(c.a, false), "break")...)
		return ""
	}
	return f.condition(c, true)
}

func (w *writer) segment(s segment) {
	f := w.top
	if !s.once {
		f = w.newLoop()
	}
	condition := f.guard(s.guard)
	appends := f.give(s.value, func(t *term) []string {
		if t.op == value {
			return []string{"append(cell)"}
		}
		return []string{"result = " + f.number(t), "append-result()"}
	})
	switch {
	case s.once:
		f.add(appends...)
	case s.downward:
		f.closeLoop("for cell in reversed cell", condition, appends...)
	default:
		f.closeLoop("for cell in cell", condition, appends...)
	}
}

// give returns the lines that deliver a number, in each branch if it is a choice.
func (f *frame) give(t *term, deliver func(*term) []string) []string {
	if t.op != choice {
		return deliver(t)
	}
	return append(block("if "+f.condition(t.when, true), deliver(t.a)...), block("else", f.give(t.b, deliver)...)...)
}

func (w *writer) swaps(s *swaps) {
	if s.change != nil {
		f := w.newLoop()
		f.closeLoop("for cell in cell", "", "result = "+f.number(s.change), "store(cell)")
	}
	f := w.newLoop()
	first, second, header, conditions := "cell", "other", "for cell in cell, other in cell", []string{"cell < other"}
	if s.pairing != allPairs {
		first, second, header, conditions = f.side(left), "cell", "for cell in cell", nil
	}
	if s.pairing == neighbourPasses {
		header = "for round in cell, cell in cell"
	}
	if s.key != nil {
		a, b := w.newFrame(first, f.lines).number(s.key), w.newFrame(second, f.lines).number(s.key)
		conditions = append(conditions, comparison(a, s.rel, b))
	}
	f.closeLoop(header, strings.Join(conditions, " and "), fmt.Sprintf("swap(%s, %s)", first, second))
}
