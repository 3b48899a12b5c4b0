package state

import (
	"math/rand/v2"
	"slices"

	"bfgp/internal/query"
	"bfgp/pointers"
)

// Query finds the values of some variables under which a condition holds, by
// nested loops over indexes. It cannot be run from within its own visit.
type Query struct {
	// Binding holds the given variables, which the caller sets, and the answer.
	Binding
	state  *State
	tests  []pointers.Formula // that need no wanted variable
	levels []level
}

// level is one loop: over an atom's matching rows, or over the members of a type.
type level struct {
	index   *Index
	members []int
	key     []pointers.Term // the index's key, if it has one
	prefix  []pointers.Term // the leading columns, whose objects are known
	outs    []out           // the other columns
	tests   []pointers.Formula
	scratch []int
}

type out struct {
	variable pointers.Term
	repeated bool   // an earlier column has bound it
	isA      []bool // unless the column's type is enough
}

// Size guesses how many atoms of a predicate will be true when a query runs.
type Size func(pointers.FuncID) float64

// Typical is the Size for reachable states: they resemble the current one,
// except that a predicate which is now empty may not stay so.
func (s *State) Typical(f pointers.FuncID) float64 {
	n := s.relations[f].count
	if d := s.Instance.Domain; n == 0 && (!d.Static(f) || d.Derived(f)) {
		n = len(s.Instance.Objects)
		for _, t := range d.Functions[f].Params {
			n = min(n, len(s.members[t]))
		}
	}
	return float64(n)
}

// NewQuery plans a query for the wanted variables among vars. The condition's
// other free variables are given.
func (s *State) NewQuery(vars []pointers.Variable, wanted []pointers.Term, condition pointers.Formula, size Size) *Query {
	q := &Query{Binding: NewBinding(vars), state: s}
	conjuncts, sizes := condition.Conjuncts(), query.SizesOf(s.Instance)
	sizes.Atoms = size
	for depth, planned := range sizes.PlanFormulas(vars, wanted, conjuncts, true) {
		var tests []pointers.Formula
		for _, i := range planned.Tests {
			tests = append(tests, conjuncts[i])
		}
		switch {
		case depth == 0:
			q.tests = tests
		case planned.Source == query.Scan:
			v := planned.Vars[0]
			q.levels = append(q.levels, level{members: s.members[vars[v].Type], outs: []out{{variable: v}}, tests: tests})
		default:
			q.levels = append(q.levels, q.loopOver(conjuncts[planned.Source].Atom, planned.Vars, tests))
		}
	}
	return q
}

func (l *level) binds(t pointers.Term) bool {
	return slices.ContainsFunc(l.outs, func(o out) bool { return o.variable == t })
}

// loopOver is the level that takes the open variables from the rows of an atom.
func (q *Query) loopOver(atom pointers.Atom, open []pointers.Term, tests []pointers.Formula) level {
	l, d := level{tests: tests}, q.state.Instance.Domain
	key, lead := -1, []int(nil)
	for i, t := range atom.Args {
		switch {
		case slices.Contains(open, t):
			o := out{variable: t, repeated: l.binds(t)}
			if want := q.Vars[t].Type; !d.IsA(d.Functions[atom.Func].Params[i], want) {
				o.isA = q.state.isA[want]
			}
			l.outs = append(l.outs, o)
		case key < 0:
			key, l.key = i, []pointers.Term{t}
		default:
			lead, l.prefix = append(lead, i), append(l.prefix, t)
		}
	}
	l.index = q.state.relations[atom.Func].index(key, lead)
	return l
}

// candidates returns the rows that a level loops over.
func (q *Query) candidates(l *level) []int {
	if l.index == nil {
		return l.members
	}
	key := 0
	if len(l.key) > 0 {
		key = q.Object(l.key[0])
	}
	l.scratch = q.Ground(l.scratch[:0], l.prefix)
	return l.index.matching(l.index.lists[key], l.scratch)
}

// take binds a level's variables to a row, and reports whether its tests pass.
func (q *Query) take(l *level, row []int) bool {
	row = row[len(l.prefix):]
	for i := range l.outs {
		o, object := &l.outs[i], row[i]
		if o.repeated && q.Objects[o.variable] != object || o.isA != nil && !o.isA[object] {
			return false
		}
		q.Objects[o.variable] = object
	}
	return q.passes(l.tests)
}

func (q *Query) passes(tests []pointers.Formula) bool {
	for i := range tests {
		q.state.overflow = false
		if !q.state.Holds(&tests[i], q.Binding) || q.state.overflow {
			return false
		}
	}
	return true
}

// Each calls visit with the binding set to each answer in turn, and reports
// whether it got to the end. Visit must not change the state.
func (q *Query) Each(visit func() bool) bool { return !q.passes(q.tests) || q.loop(q.levels, visit) }

func (q *Query) loop(levels []level, visit func() bool) bool {
	if len(levels) == 0 {
		return visit()
	}
	l := &levels[0]
	rows, width := q.candidates(l), len(l.prefix)+len(l.outs)
	for ; len(rows) > 0; rows = rows[width:] {
		q.state.rounds++
		if q.state.rounds%4096 == 0 && q.state.ctx.Err() != nil {
			return false
		}
		if q.take(l, rows) && !q.loop(levels[1:], visit) {
			return false
		}
	}
	return true
}

// Guess binds each level at random, and reports whether that gave an answer.
func (q *Query) Guess(rng *rand.Rand) bool {
	for i := range q.levels {
		l := &q.levels[i]
		rows, width := q.candidates(l), len(l.prefix)+len(l.outs)
		if len(rows) == 0 || !q.take(l, rows[rng.IntN(len(rows)/width)*width:]) {
			return false
		}
	}
	return q.passes(q.tests)
}
