package export

import (
	"fmt"
	"strconv"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// This file writes what a program keeps for itself: number variables, the arithmetic
// on them, marks, and stretches.

func (e *emitter) isNumber(t pointers.Term) bool { return e.vars[t].Type == ram.Numeric }

func (e *emitter) kindOf(t pointers.Term) kind {
	if e.isNumber(t) {
		return number
	}
	return object
}

// nothing is the value of a variable whose search has failed.
func (e *emitter) nothing(t pointers.Term) string {
	if e.isNumber(t) {
		return e.lang.zero
	}
	return e.none()
}

// let declares a number variable.
func (e *emitter) let(t pointers.Term, to *syntax.Cond) {
	text := e.value(to)
	isInt := to.Op == syntax.Value && (to.A.View == ram.Number || to.A.View == ram.Distance)
	if isInt && e.lang.Language == Go {
		text = call(string(number), text)
	}
	e.declare(e.bind(t), text)
}

// write emits a statement that changes a number variable or a mark.
func (e *emitter) write(s *syntax.Stmt) {
	switch {
	case s.A.View == ram.Register:
		e.assign(e.lookup(s.A.Args[0]), e.value(s.Cond))
	case s.Op == syntax.Set:
		e.do(e.funcs[s.A.Func]+".store", fmt.Sprintf(e.lang.list, commas(e.terms(s.A.Args))), e.value(s.Cond))
	default:
		e.do(e.funcs[s.A.Func]+"."+s.Op.Kind().Word, e.terms(s.A.Args)...)
	}
}

// value spells a number.
func (e *emitter) value(c *syntax.Cond) string {
	switch c.Op {
	case syntax.Value:
		return e.number(c.A)
	case syntax.Truth:
		return e.oneIf(e.asExpression(c.Subs[0]))
	case syntax.Invoke:
		if e.procedures[c.Name].gives(boolean) {
			return e.oneIf(truth(e.invoke(c)))
		}
		return e.invoke(c)
	case syntax.Quotient, syntax.Remainder:
		e.needs[needsFloors] = true
		name := [...]string{syntax.Quotient: "quotient of", syntax.Remainder: "remainder of"}[c.Op]
		return call(e.lang.global(name), each(c.Subs, e.value)...)
	case syntax.Over:
		e.needs[needsQuotients] = true
	}
	name := [...]string{syntax.Plus: "plus", syntax.Minus: "minus", syntax.Times: "times", syntax.Over: "divide or zero"}[c.Op]
	if e.dividing && c.Op != syntax.Over {
		name, e.needs[needsOwnRange] = "own "+name, true
	}
	return call(e.lang.global(name), each(c.Subs, e.value)...)
}

func (e *emitter) oneIf(x expr) string {
	e.needs[needsTruth] = true
	return call(e.lang.global("one if"), e.asBoolean(x))
}

// asExpression is a condition that moves nothing. If one expression cannot test it, a function does.
func (e *emitter) asExpression(c *syntax.Cond) expr {
	if plain(c, unused) {
		return e.condition(c)
	}
	f, params := &function{name: e.names.global("it holds"), results: []kind{boolean}}, e.inScope(c.Mentions)
	e.defineHelper(f, params, func() {
		e.given(c.Conjuncts(), unused, func() { e.give(e.lang.yes) })
		e.give(e.lang.no)
	})
	return truth(call(f.name, e.terms(params)...))
}

// nonzero is a number as a condition.
func (e *emitter) nonzero(c *syntax.Cond) expr {
	if c.Op == syntax.Invoke && e.procedures[c.Name].gives(boolean) {
		return truth(e.invoke(c))
	}
	return e.compareNumbers(e.value(c), pointers.NotEqual, "0", e.valueVaries(c))
}

// givenBind declares the variable of a Bind, for as long as then lasts.
func (e *emitter) givenBind(c *syntax.Cond, then func()) {
	visible := len(e.live)
	e.let(c.Binders[0].Var, c.Subs[0])
	then()
	for _, v := range e.live[visible:] { // their names stay taken, as no block ends here
		v.term = noTerm
	}
}

// stretch emits a Try, an Undo or a Keep.
func (e *emitter) stretch(s *syntax.Stmt) {
	e.needs[needsStretches], e.needs[needsNesting] = true, true
	name := [...]string{syntax.Try: "begin stretch", syntax.Undo: "undo stretch", syntax.Keep: "keep stretch"}[s.Op]
	e.do(e.lang.global(name))
}

// isAuthors reports whether a statement was written, and not added by expansion.
func isAuthors(s *syntax.Stmt) bool { return s.Origin == nil || s.Origin.Op == s.Op }

// watch emits the check that a run has not been here before, with the same variables and state.
// The numbers go into a table of the state, where the runtime also sees what they gain.
func (e *emitter) watch() {
	e.needs[needsWatch] = true
	e.watched++
	place := strconv.Itoa(e.watched)
	numbers, others := []string{place}, []string{place}
	for _, v := range e.live {
		if v.kind == number {
			numbers = append(numbers, v.use())
		} else {
			others = append(others, v.use())
		}
	}
	if len(numbers) > 1 {
		e.needs[needsCounters] = true
		e.do(e.lang.global("watch numbers"), numbers...)
	}
	e.do(e.lang.global("fail if stuck"), others...)
}
