package lower

import (
	"maps"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// native is a Some that the machine may answer by itself, from its outermost loop on.
type native struct {
	domain  *pointers.Domain
	vars    []pointers.Variable
	cond    *syntax.Cond    // without the tests that come before the loops
	pointer []pointers.Term // by variable, once it has held
}

// nativeOf describes a Some whose loops have just been emitted.
func (l *lowering) nativeOf(c *syntax.Cond, levels []Level) *native {
	inner := *c
	inner.Subs = []*syntax.Cond{{Op: syntax.And, Subs: withinLoops(levels)}}
	n := &native{l.program.Domain, l.Core.Vars, &inner, slices.Clone(l.pointer)}
	if !l.private {
		n.cond = inner.Clone()
	}
	return n
}

// withinLoops lists the tests of all levels but 0.
func withinLoops(levels []Level) (tests []*syntax.Cond) {
	for _, level := range levels[1:] {
		tests = append(tests, level.Tests...)
	}
	return tests
}

// Plan translates the Some and its PlanSearch for the machine.
func (n *native) Plan() *search.Plan[ram.Operand] {
	if n.cond.Any(needsLines) {
		return nil
	}
	t := newTranslation(n)
	t.plan.Search = *t.search(n.cond)
	for _, v := range n.cond.Bound() {
		t.plan.Results = append(t.plan.Results, search.Copy{To: n.pointer[v], From: t.scope[v]})
	}
	return &t.plan
}

// needsLines reports whether a condition does more than read what the machine knows how to watch.
func needsLines(c *syntax.Cond) bool {
	op, translated := operators()[c.Op]
	return !translated || op > search.Some || !isWatchable(c.A) || !isWatchable(c.B)
}

func isWatchable(o ram.Operand) bool {
	views := []ram.View{
		ram.Index, ram.State, ram.Goal, ram.GoalNot, ram.Distance, ram.Reachable, ram.Can, ram.Same, ram.Number, ram.GoalForm, ram.GoalNumber,
	}
	return slices.Contains(views, o.View) && !syntax.Holed(o)
}

func operators() map[syntax.CondOp]search.Op {
	return map[syntax.CondOp]search.Op{
		syntax.Holds: search.Holds, syntax.Compare: search.Compare, syntax.Not: search.Not,
		syntax.And: search.And, syntax.Or: search.Or, syntax.Some: search.Some,
		syntax.Relates: search.Relates, syntax.Value: search.Value, syntax.Truth: search.Truth,
		syntax.Plus: search.Plus, syntax.Minus: search.Minus, syntax.Times: search.Times, syntax.Over: search.Over,
	}
}

// binder is a variable of one Some. All the nests of a search give it the same pointer.
type binder struct {
	of *syntax.Cond
	v  pointers.Term
}

type translation struct {
	*native
	plan  search.Plan[ram.Operand]
	slots map[binder]pointers.Term
	scope map[pointers.Term]pointers.Term // the scratch pointer of each variable that has one
}

func newTranslation(n *native) *translation {
	return &translation{native: n, slots: map[binder]pointers.Term{}, scope: map[pointers.Term]pointers.Term{}}
}

func (t *translation) scratch(v pointers.Term) pointers.Term {
	t.plan.Scratch = append(t.plan.Scratch, t.vars[v].Type)
	return pointers.Term(max(ram.MaxPointers-len(t.plan.Scratch), 0)) // the machine refuses so many
}

func (t *translation) term(v pointers.Term) pointers.Term {
	if !v.IsVar() {
		return v
	}
	if pointer, bound := t.scope[v]; bound {
		return pointer
	}
	t.plan.Given = append(t.plan.Given, t.pointer[v])
	return t.pointer[v]
}

func (t *translation) terms(vars []pointers.Term) []pointers.Term {
	terms := make([]pointers.Term, len(vars))
	for i, v := range vars {
		terms[i] = t.term(v)
	}
	return terms
}

func (t *translation) operand(o ram.Operand) ram.Operand {
	o.Args = t.terms(o.Args)
	return o
}

func (t *translation) condition(c *syntax.Cond) search.Condition[ram.Operand] {
	if c.Op == syntax.Some {
		return search.Condition[ram.Operand]{Op: search.Some, Search: t.search(c)}
	}
	result := search.Condition[ram.Operand]{Op: operators()[c.Op], Rel: c.Rel, A: t.operand(c.A), B: t.operand(c.B)}
	for _, sub := range c.Subs {
		outer := maps.Clone(t.scope)
		result.Subs = append(result.Subs, t.condition(sub))
		if !c.Op.Kind().Binds {
			t.scope = outer
		}
	}
	return result
}

func (t *translation) search(c *syntax.Cond) *search.Search[ram.Operand] {
	for _, b := range c.Binders {
		if _, ok := t.slots[binder{c, b.Var}]; !ok {
			t.slots[binder{c, b.Var}] = t.scratch(b.Var)
		}
		t.scope[b.Var] = t.slots[binder{c, b.Var}]
	}
	planned := PlanSearch(t.domain, c)
	s := &search.Search[ram.Operand]{Nest: t.nest(planned.Nest), Rel: c.Rel, KeyDepth: planned.KeyDepth}
	if !c.Ranks() {
		return s
	}
	s.Key, s.BestKey = t.operand(c.A), t.operand(c.A)
	for _, v := range c.Bound() {
		keep := search.Copy{To: t.scratch(v), From: t.scope[v]}
		s.Keep = append(s.Keep, keep)
		for i, arg := range c.A.Args {
			if arg == v {
				s.BestKey.Args[i] = keep.To
			}
		}
	}
	if n := planned.Nearest; n != nil {
		s.Nearest = &search.Nearest[ram.Operand]{
			Target: t.term(n.Target), Given: n.Given, Crowd: n.Crowd, Alike: n.Alike,
			Movers: n.Movers, ByMover: t.nest(n.ByMover), AtPlace: t.nest(n.AtPlace),
		}
		if n.There != nil {
			s.Nearest.There = t.nest(*n.There)
		}
	}
	return s
}

func (t *translation) nest(n Nest) search.Nest[ram.Operand] {
	levels := make(search.Nest[ram.Operand], len(n.Levels))
	for depth, planned := range n.Levels {
		level := &levels[depth]
		if depth > 0 {
			b := n.Binders[depth-1]
			level.Loop, level.Pointer, level.Down = t.plan.Loops, t.term(b.Var), b.Down
			level.Seeks, level.Context = planned.Seeks, t.terms(n.Contexts[depth-1])
			t.plan.Loops++
		}
		for _, c := range planned.Tests {
			level.Tests = append(level.Tests, t.condition(c))
			level.Binds = level.Binds || len(c.Bound()) > 0
		}
	}
	return levels
}
