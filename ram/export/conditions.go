package export

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// plain reports whether a condition can be an expression: it moves no variable,
// and binds none that is needed outside its search.
func plain(c *syntax.Cond, used usage) bool {
	switch {
	case c.Op.Kind().Moves || c.Op == syntax.Bind:
		return false
	case c.Op == syntax.Truth:
		return true
	case c.Op == syntax.Some:
		return !slices.ContainsFunc(c.Bound(), used)
	}
	for i, sub := range c.Subs {
		later := usage(unused)
		if c.Op.Kind().Binds {
			later = used.or(c.Subs[i+1:])
		}
		if !plain(sub, later) {
			return false
		}
	}
	return true
}

// step is as much of a conjunction as one "if" can test.
type step struct {
	init   *stmt // declares what the test binds
	test   expr
	passed func() // emits the side effect, if there is one
}

// step takes the first step of a conjunction, and returns the rest. It may emit
// statements that work out the test.
func (e *emitter) step(conds []*syntax.Cond, used usage) (step, []*syntax.Cond) {
	n := 0
	for n < len(conds) && plain(conds[n], used.or(conds[n+1:])) {
		n++
	}
	if n > 0 || len(conds) == 0 {
		return step{test: e.condition(syntax.All(conds[:n]...))}, conds[n:]
	}
	c, rest := conds[0], conds[1:]
	switch c.Op {
	case syntax.Some:
		return e.bindingSearch(c, used.or(rest)), rest
	case syntax.Bind:
		e.let(c.Binders[0].Var, c.Subs[0])
		return e.step(rest, used)
	case syntax.Advances, syntax.Retreats:
		down := c.Op == syntax.Retreats
		return step{test: e.atEnd(c.Var, down).negated(), passed: func() { e.move(c.Var, down) }}, rest
	}
	held := e.declare(e.flag("held"), e.lang.no) // whether any part of this Or or Not did
	for i, sub := range c.Subs {
		untried := expr{}
		if i > 0 {
			untried = truth(held.use()).negated()
		}
		e.when(untried, func() { e.given(sub.Conjuncts(), unused, func() { e.assign(held, e.lang.yes) }) })
	}
	if c.Op == syntax.Not {
		return step{test: truth(held.use()).negated()}, rest
	}
	return step{test: truth(held.use())}, rest
}

// branch emits one "if". What the step binds lasts only for that statement.
func (e *emitter) branch(s step, then, otherwise func()) {
	statement := &stmt{op: ifStmt, init: s.init, test: s.test}
	statement.body = e.nested(func() {
		if s.passed != nil {
			s.passed()
		}
		then()
	})
	statement.otherwise = e.nested(otherwise)
	if s.init != nil {
		e.live = e.live[:len(e.live)-len(s.init.vars)]
	}
	e.emit(statement)
}

// given emits code that runs then if all the conditions hold.
func (e *emitter) given(conds []*syntax.Cond, used usage, then func()) {
	if len(conds) == 0 {
		then()
		return
	}
	if conds[0].Op == syntax.Bind {
		e.givenBind(conds[0], func() { e.given(conds[1:], used, then) })
		return
	}
	if len(conds) > longChain && !plain(syntax.All(conds...), used) {
		e.once(func(skip func()) {
			e.require(conds, used, skip)
			then()
		})
		return
	}
	first, rest := e.step(conds, used)
	e.branch(first, func() { e.given(rest, used, then) }, func() {})
}

// require emits code that takes the jump fail unless all the conditions hold.
// What they bind lasts for the rest of the block.
func (e *emitter) require(conds []*syntax.Cond, used usage, fail func()) {
	for len(conds) > 0 && !e.ended() {
		var s step
		if s, conds = e.step(conds, used); s.init != nil {
			e.emit(s.init)
		}
		if e.when(s.test.negated(), fail); s.passed != nil {
			s.passed()
		}
	}
}

// condition turns a plain condition into an expression.
func (e *emitter) condition(c *syntax.Cond) expr {
	switch {
	case e.best != nil && c == e.best.beaten:
		return e.beats()
	case c.Op == syntax.And:
		return join(allOf, each(c.Subs, e.condition)...)
	case c.Op == syntax.Or:
		return join(anyOf, each(c.Subs, e.condition)...)
	case c.Op == syntax.Not:
		return e.condition(c.Subs[0]).negated()
	case c.Op == syntax.Some:
		return e.search(c)
	case c.Op == syntax.AtLast:
		return e.atEnd(c.Var, false)
	case c.Op == syntax.Holds:
		return e.holds(c.A)
	case c.Op == syntax.Invoke || c.Op.Kind().Number:
		return e.nonzero(c)
	case c.Op == syntax.Relates && c.Rel != always && c.Rel != 0:
		return e.compareNumbers(e.value(c.Subs[0]), c.Rel, e.value(c.Subs[1]), e.valueVaries(c))
	case c.Rel == always:
		return expr{op: allOf}
	case c.Rel == 0:
		return expr{op: anyOf}
	case c.A.View == ram.Index:
		return e.comparePositions(c)
	}
	return e.compareNumbers(e.number(c.A), c.Rel, e.number(c.B), e.readsVarying(c.A) || e.readsVarying(c.B))
}

func (e *emitter) atEnd(t pointers.Term, down bool) expr {
	return compare(e.term(t), pointers.Equal, e.start(t, !down))
}

// comparePositions compares objects where it can, as they are numbered in order.
func (e *emitter) comparePositions(c *syntax.Cond) expr {
	a := c.A.Args[0]
	if c.B.View == ram.Number {
		return compare(e.term(a), c.Rel, e.start(a, false))
	}
	b := c.B.Args[0]
	if !a.IsVar() || !b.IsVar() || e.typeOf(a) == e.typeOf(b) {
		return compare(e.term(a), c.Rel, e.term(b))
	}
	e.needs[needsPointers] = true
	return compare(call(e.typeOf(a)+".position", e.term(a)), c.Rel, call(e.typeOf(b)+".position", e.term(b)))
}

func (e *emitter) holds(o ram.Operand) expr {
	args := e.terms(o.Args)
	switch {
	case o.View == ram.Same && e.vacant(o.Args[0]) && e.vacant(o.Args[1]):
		return join(allOf, compare(args[0], pointers.Equal, args[1]), compare(args[0], pointers.NotEqual, e.none()))
	case o.View == ram.Same:
		return compare(args[0], pointers.Equal, args[1])
	case o.View == ram.Can:
		return truth(call(e.applicable(o), args...))
	case o.View == ram.Reachable:
		return truth(call(e.route(o.Func)+".reachable", args...))
	case o.View == ram.GoalForm:
	case o.View == ram.Distance || o.View == ram.Register || o.View == ram.GoalNumber || e.domain.Functions[o.Func].Kind != pointers.Predicate:
		return e.compareNumbers(e.number(o), pointers.NotEqual, "0", e.readsVarying(o))
	}
	return truth(call(e.table(o)+e.lang.holds, args...))
}

func (e *emitter) number(o ram.Operand) string {
	switch o.View {
	case ram.Number:
		return e.numeral(pointers.Decimal{Digits: o.Value, Places: o.Places})
	case ram.Register:
		return e.term(o.Args[0])
	case ram.Distance:
		return call(e.route(o.Func)+".distance", e.terms(o.Args)...)
	default:
		return call(e.table(o)+e.lang.value, e.terms(o.Args)...)
	}
}

// table names the atoms that an operand reads: those of the state or of the goal.
func (e *emitter) table(o ram.Operand) string {
	if o.View == ram.State {
		return e.funcs[o.Func]
	}
	if o.View.HasPattern() {
		return e.patternTable(o)
	}
	e.needs[needsWanted] = true
	if o.View == ram.Goal {
		return e.funcs[o.Func] + ".wanted"
	}
	return e.funcs[o.Func] + ".unwanted"
}
