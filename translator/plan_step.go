package translator

import (
	"strconv"
	"strings"
)

const aStep = "a step such as (action object ...)"

// writtenStep is the text of a step, without its label and duration.
type writtenStep struct {
	word
	words []word // the action's name and arguments, until the next step is read
}

// step reads a step in any of its spellings.
func (r *planReader) step() writtenStep {
	labelled := r.label()
	r.peek()
	start := r.pos
	r.words = r.words[:0]
	if r.accept('(') {
		r.takeName("the name of an action")
		for r.more(start) {
			r.takeName(`an object or ")"`)
		}
	} else {
		r.unbracketed(labelled)
	}
	text := strings.TrimSpace(r.file.Text[start:r.pos])
	r.duration()
	return writtenStep{word{text, start}, r.words}
}

// label reads the number or time of a step, and reports whether a colon followed.
// Steps run in the order they are written, so a label that says otherwise is ambiguous.
func (r *planReader) label() bool {
	ahead := r.scanner
	w := ahead.next()
	number := strings.TrimSuffix(w.text, ".")
	if w.is("step") {
		w = ahead.next()
		number, _, _ = strings.Cut(w.text, ".") // Madagascar's step 0.10 follows its 0.9
	}
	if !w.isNumber() {
		return false
	}
	time, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return false
	}
	if time < r.time {
		fail(r.file, w.at, "the step at %s comes after a later one; put the steps in order", w)
	}
	r.scanner, r.time = ahead, time
	r.accept(')')
	return r.accept(':')
}

// unbracketed reads a step that starts with its action's name. Prose looks much
// the same, so without a label it must be a call or name an action of the domain.
func (r *planReader) unbracketed(labelled bool) {
	name := r.takeName(aStep)
	if c := r.current(); c == '(' || c == '[' {
		r.arguments()
		return
	}
	for r.run(" \t"); nameBytes[r.current()] != 0; r.run(" \t") {
		r.takeName("an object")
	}
	cost, hasCost := r.cost()
	if !labelled && !r.schemas.has(name.text) && !(r.inLog && hasCost) {
		r.refuse(name, aStep)
	}
	alone := len(r.words) == 1
	switch c := r.current(); {
	case hasCost && !(alone && r.takesOne(name)):
		r.pos += len(cost)
	case c == '(' && alone:
		r.arguments()
	case c != endOfText && !strings.ContainsRune("\r\n;[", rune(c)):
		r.refuse(r.next(), "the end of the step")
	}
}

// takesOne tells the argument in "visit (1)" from a cost.
func (r *planReader) takesOne(action word) bool {
	id, ok := r.schemas.find(action.text)
	return ok && r.in.Domain.Schemas[id].Arity == 1
}

// cost looks ahead for the "(3)" that Fast Downward prints after a step.
func (r *planReader) cost() (text string, ok bool) {
	ahead := r.scanner
	ok = ahead.run("(").text == "(" && ahead.run("0123456789.").text != "" && ahead.run(")").text == ")"
	return r.file.Text[r.pos:ahead.pos], ok
}

// arguments reads (a, b) or [a,b].
func (r *planReader) arguments() {
	closing := byte(')')
	if r.current() == '[' {
		closing = ']'
	}
	r.pos++
	expected := `an object or "` + string(closing) + `"`
	for !r.accept(closing) {
		r.takeName(expected)
		r.accept(',')
	}
}

// duration skips [1.000] or LPG's [D:1.00; C:0.10].
func (r *planReader) duration() {
	if r.peek() != '[' || r.atEnd() {
		return
	}
	inside, _, closed := strings.Cut(r.file.Text[r.pos+1:], "]")
	if !closed || strings.ContainsAny(inside, "(\r\n") {
		refuseForeignLine(r.file, r.pos)
		fail(r.file, r.pos, `this "[" is never closed`)
	}
	if strings.Trim(inside, "0123456789.+-eE DdCc:;\t") != "" {
		fail(r.file, r.pos, "expected a duration such as [1.000]")
	}
	r.pos += len("[") + len(inside) + len("]")
}

func (r *planReader) takeName(expected string) word {
	w := r.next()
	if !w.isName() {
		r.refuse(w, expected)
	}
	r.words = append(r.words, w)
	return w
}

func (r *planReader) refuse(found word, expected string) {
	refuseForeignLine(r.file, found.at)
	r.unexpected(found, expected)
}

// current is peek without its skipping.
func (s *scanner) current() byte {
	if s.pos == len(s.file.Text) {
		return endOfText
	}
	return s.file.Text[s.pos]
}
