package translator

import (
	"fmt"
	"strconv"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// StepError is a well-formed step that is no action of the instance, which
// makes its plan invalid rather than unreadable.
type StepError struct {
	Step  int    // counted from 1
	Text  string // the step as written
	Cause string
	where error
}

func (e *StepError) Error() string { return e.where.Error() }

// ParsePlan reads steps such as (pick b1 rooma left). Each may have a number or
// a time before it and a duration after it: 0.001: (pick b1 rooma left) [1].
// It leaves the types of the arguments to the plan's checker.
//
// With a *StepError it also returns the steps before the one at fault.
func ParsePlan(in *pointers.Instance, name, text string) (_ []pointers.Action, err error) {
	defer catch(&err)
	s := &scanner{file: newFile(name, text)}
	r := planReader{in: in, schemas: tableOf(in.Domain.SchemaNames()), objects: tableOf(objectNames(in.Objects))}
	var clock timeline
	var words []word
	for s.peek() != endOfText {
		labelled := clock.stamp(s)
		s.peek()
		start := s.pos
		words = stepWords(s, labelled, words[:0])
		if r.invalid == nil { // the rest is still checked for syntax
			r.step(s.file, word{strings.TrimSpace(s.file.Text[start:s.pos]), start}, words)
		}
		if s.accept('[') { // a duration, or [D:1.00; C:0.10]
			_, rest, closed := strings.Cut(s.file.Text[s.pos:], "]")
			end := len(s.file.Text) - len(rest)
			if !closed || strings.ContainsAny(s.file.Text[s.pos:end], "(\r\n") {
				fail(s.file, s.pos-1, `this "[" is never closed`)
			}
			s.pos = end
		}
	}
	if r.invalid != nil {
		return r.plan, r.invalid
	}
	return r.plan, nil
}

const aStep = "a step such as (action object ...)"

// stepWords appends an action's name and arguments. After a label such as "0:"
// they may do without parentheses, and then end with their line.
func stepWords(s *scanner, labelled bool, words []word) []word {
	if start := s.pos; s.accept('(') {
		words = append(words, s.name("the name of an action"))
		for s.more(start) {
			words = append(words, s.name(`an object or ")"`))
		}
		return words
	}
	if !labelled {
		s.unexpected(s.next(), aStep)
	}
	words = append(words, s.name(aStep))
	for s.run(" \t"); s.pos < len(s.file.Text) && nameBytes[s.file.Text[s.pos]] != 0; s.run(" \t") {
		words = append(words, s.next())
	}
	return words
}

type planReader struct {
	in               *pointers.Instance
	schemas, objects nameTable
	plan             []pointers.Action
	invalid          *StepError
}

func (r *planReader) step(file source.File, step word, words []word) {
	reject := func(at int, cause string) {
		r.invalid = &StepError{Step: len(r.plan) + 1, Text: step.text, Cause: cause, where: file.Errorf(at, "%s", cause)}
	}
	d, name, args := r.in.Domain, words[0], words[1:]
	id, ok := r.schemas.find(name.text)
	if !ok {
		reject(name.at, fmt.Sprintf("unknown action %s%s", name, source.Hint(name.text, d.SchemaNames())))
		return
	}
	if s := &d.Schemas[id]; len(args) != s.Arity {
		reject(step.at, wrongArity(s.Name, s.Arity, len(args)))
		return
	}
	action := pointers.Action{Schema: pointers.SchemaID(id), Args: make([]pointers.ObjectID, len(args))}
	for i, arg := range args {
		o, ok := r.objects.find(arg.text)
		if !ok {
			reject(arg.at, fmt.Sprintf("unknown object %s%s", arg, source.Hint(arg.text, objectNames(r.in.Objects))))
			return
		}
		action.Args[i] = pointers.ObjectID(o)
	}
	r.plan = append(r.plan, action)
}

// timeline reads the numbers or times of steps. Steps run in the order they are
// written, so a stamp that says otherwise is ambiguous.
type timeline struct {
	last    float64
	started bool
}

// stamp reports whether there was one that ended in a colon.
func (t *timeline) stamp(s *scanner) bool {
	if s.peek() == '(' {
		return false
	}
	w := s.next()
	if w.is("step") {
		w = s.next()
	}
	time, err := strconv.ParseFloat(strings.TrimSuffix(w.text, "."), 64)
	if err != nil || !w.isNumber() {
		s.unexpected(w, aStep)
	}
	if t.started && time < t.last {
		fail(s.file, w.at, "the step at %s comes after a later one; put the steps in order", w)
	}
	t.last, t.started = time, true
	return s.accept(':')
}
