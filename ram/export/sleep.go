package export

import (
	"slices"
	"strconv"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// The loops of a search pass over candidates that have failed, until something
// that they read changes. The runtime's tables note the reads and announce the
// writes. So the emitter only names each loop and its context, and says where a
// candidate must stay awake: at a match, and before a test whose reads do not decide it.

// maySleep reports whether the loops of a search may remember failures.
func (e *emitter) maySleep(c *syntax.Cond) bool {
	// A function of a list changes its tables directly.
	return !e.needs[needsLists] && !(c.Ranks() && e.isWatched(c.A))
}

// isWatched reports whether the proof that a run drifts needs every comparison of an operand.
func (e *emitter) isWatched(o ram.Operand) bool { return e.mayDrift && e.readsVarying(o) }

// searchNest is the loops of a plan for a search.
func (e *emitter) searchNest(c *syntax.Cond, plan lower.Nest) nest {
	n := nest{binders: plan.Binders, levels: plan.Levels, contexts: plan.Contexts}
	for depth := range n.binders {
		if n.remembers(depth) && e.maySleep(c) {
			return n
		}
	}
	n.contexts = nil
	return n
}

// remembers reports whether the loop of a binder skips sleeping candidates. The
// innermost has nothing to remember if every candidate is a match.
func (n nest) remembers(depth int) bool {
	if n.contexts == nil || n.binders[depth].Down {
		return false
	}
	level := n.levels[depth+1]
	allMatch := len(level.Tests) == 0 || len(level.Tests) == 1 && level.Seeks
	return depth+1 < len(n.contexts) || !allMatch
}

// awake names the candidates of a loop that are not asleep.
func (e *emitter) awake(v pointers.Term, context []pointers.Term) string {
	e.needs[needsSleep], e.needs[needsSeek] = true, true
	e.remembering++
	// No candidate sleeps on a test that reads a number variable.
	context = slices.DeleteFunc(slices.Clone(context), e.isNumber)
	return call(e.typeOf(v)+".awake", append([]string{strconv.Itoa(e.remembering)}, e.terms(context)...)...)
}

// stayAwake keeps the candidates of the loops around it from sleeping.
func (e *emitter) stayAwake() {
	e.needs[needsSleep], e.needs[needsSeek] = true, true
	e.do(e.lang.global("stay awake"))
}

// givenAwake is given, for the tests of a loop that may remember its failures.
func (e *emitter) givenAwake(tests []*syntax.Cond, used usage, then func()) {
	i := slices.IndexFunc(tests, func(c *syntax.Cond) bool { return c.Any(e.isOpaque) })
	if i < 0 {
		e.given(tests, used, then)
		return
	}
	e.given(tests[:i], used.or(tests[i:]), func() {
		e.stayAwake()
		e.given(tests[i:], used, then)
	})
}

// isOpaque reports whether a part of a condition may rest on more than its objects
// and the atoms that it is seen to read. Any kind that is not listed here may.
func (e *emitter) isOpaque(c *syntax.Cond) bool {
	switch c.Op {
	case syntax.And, syntax.Or, syntax.Not, syntax.AtLast:
		return false
	case syntax.Some:
		return c.Ranks()
	case syntax.Holds:
		return !e.isLookUp(c.A)
	case syntax.Compare:
		againstBest := e.best != nil && c == e.best.beaten
		return againstBest || !e.isLookUp(c.A) || !e.isLookUp(c.B)
	default:
		return true
	}
}

func (e *emitter) isLookUp(o ram.Operand) bool {
	switch o.View {
	case ram.State, ram.Goal, ram.GoalNot, ram.GoalForm, ram.GoalNumber, ram.Same, ram.Index, ram.Number:
		return !e.isWatched(o)
	default:
		return false
	}
}
