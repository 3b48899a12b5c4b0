// Package query is the one query planner. A query asks for the values of some
// variables under which some tests pass. Its plan is nested loops: their order,
// the index that each draws from, and the depth at which each test is made.
//
// The planner evaluates nothing, and knows a test only by the variables that it
// uses. The interpreter, the planners' states, composition and the exporters each
// describe their own conditions to it, and run or write the plan in their own way.
package query

import (
	"slices"

	"bfgp/pointers"
)

// Query is a conjunction of tests. Terms that are not among Vars are given.
type Query struct {
	Vars  []pointers.Term
	Tests []Test
	// Rows says that an index can bind all the open arguments of an atom in one
	// loop. Otherwise each loop binds one variable.
	Rows bool
}

// Test is one conjunct.
type Test struct {
	// Uses lists the terms that it reads: if it is Indexed, the atom's arguments.
	Uses []pointers.Term
	// Indexed marks an atom that must be true, and whose true instances can be listed.
	Indexed bool
	// Share is how many of all tuples are expected to pass an Indexed test, from 0 to 1.
	Share float64

	// Binds lists the variables of a search within the test, which later tests may use.
	Binds []pointers.Term
	// Own lists the variables of all searches within the test, seen by later tests or not.
	Own []pointers.Term
	// Volatile marks a test that the body of the loops may falsify.
	Volatile bool
	// Costly keeps a test from being made further out than those written before it.
	Costly bool
	// Innermost keeps a test within all the loops.
	Innermost bool
}

// Scan is the Source of a loop that tries every object of its variable's type.
const Scan = -1

// Level is one depth of a plan. Level 0 comes before the loops, and has only tests.
// Tests are given by their places in Query.Tests.
type Level struct {
	Vars   []pointers.Term
	Source int   // the test whose index gives Vars their values, or Scan
	Tests  []int // the others, to be made in this order at the start of each round
	// Again lists the tests, the Source too, that the body may falsify. They are
	// repeated after it, outermost level first, and a failure ends this level's round.
	Again []int
}

// Position says where a variable stands among an atom's arguments, if an index
// can list its values once the others are known: it must stand there just once.
func Position(args []pointers.Term, v pointers.Term) (position int, ok bool) {
	position = slices.Index(args, v)
	return position, position >= 0 && !slices.Contains(args[position+1:], v)
}

// Nest plans a query whose answers must come in the order of its variables, the
// first outermost.
func Nest(q Query) []Level {
	loops := make([][]pointers.Term, len(q.Vars))
	for i := range q.Vars {
		loops[i] = q.Vars[i : i+1 : i+1]
	}
	return q.place(loops)
}

// Contexts lists, for each loop of a plan, the variables that it and the loops within it
// read but do not bind. Nothing else from outside decides what they find.
func (q *Query) Contexts(plan []Level) [][]pointers.Term {
	contexts := make([][]pointers.Term, len(plan)-1)
	var read []pointers.Term
	for depth := len(plan) - 1; depth > 0; depth-- {
		level := &plan[depth]
		bound := slices.Clone(level.Vars)
		if level.Source != Scan {
			read = append(read, q.Tests[level.Source].Uses...)
		}
		for _, i := range level.Tests {
			t := &q.Tests[i]
			free := slices.DeleteFunc(slices.Clone(t.Uses), func(v pointers.Term) bool { return slices.Contains(t.Own, v) })
			read, bound = append(read, free...), append(bound, t.Binds...)
		}
		read = slices.DeleteFunc(read, func(t pointers.Term) bool { return !t.IsVar() || slices.Contains(bound, t) })
		slices.Sort(read)
		read = slices.Compact(read)
		contexts[depth-1] = slices.Clone(read)
	}
	return contexts
}

// place puts each test as far out as it can go, and gives each loop its source.
func (q *Query) place(loops [][]pointers.Term) []Level {
	levels := make([]Level, len(loops)+1)
	searched := make([][]pointers.Term, len(levels)) // the variables that each level's tests bind
	for i, vars := range loops {
		levels[i+1].Vars = vars
	}
	innermost, deepest := len(loops), 0
	for i := range q.Tests {
		t := &q.Tests[i]
		depth, outermost := innermost, 0
		if t.Costly {
			outermost = deepest
		}
		for depth > outermost && !t.usesAny(levels[depth].Vars) && !t.usesAny(searched[depth]) {
			depth--
		}
		// To repeat a search could change the variables that inner loops rely on.
		if t.Innermost || t.Volatile && len(t.Binds) > 0 {
			depth = innermost
		}
		deepest = max(deepest, depth)
		searched[depth] = append(searched[depth], t.Binds...)
		levels[depth].Tests = append(levels[depth].Tests, i)
		if t.Volatile && depth < innermost {
			levels[depth].Again = append(levels[depth].Again, i)
		}
	}
	for depth := range levels {
		q.chooseSource(&levels[depth], searched[depth])
	}
	return levels
}

// chooseSource takes the most selective test that can drive a loop, the first among equals.
func (q *Query) chooseSource(l *Level, searched []pointers.Term) {
	l.Source = Scan
	for _, i := range l.Tests {
		t := &q.Tests[i]
		usable := q.lists(t, l.Vars) && !t.usesAny(searched)
		if usable && (l.Source == Scan || t.Share < q.Tests[l.Source].Share) {
			l.Source = i
		}
	}
	l.Tests = slices.DeleteFunc(l.Tests, func(i int) bool { return i == l.Source })
}

// lists reports whether a test's index can give values to all the variables of a loop.
func (q *Query) lists(t *Test, vars []pointers.Term) bool {
	for _, v := range vars {
		position, once := Position(t.Uses, v)
		if position < 0 || !once && !q.Rows {
			return false
		}
	}
	return t.Indexed && len(vars) > 0
}

func (t *Test) usesAny(vars []pointers.Term) bool {
	return slices.ContainsFunc(vars, func(v pointers.Term) bool { return slices.Contains(t.Uses, v) })
}
