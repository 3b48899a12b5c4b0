package compose

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	joins "bfgp/internal/query"
	"bfgp/pointers"
)

// shape is what a block's text needs that is worth computing only once.
type shape struct {
	once  sync.Once
	tests []literal // all of them, the most selective first
	// orders lists the variables as their loops nest: freely, and with the goal's outermost.
	free, goalFirst []pointers.Term
	names           []string
}

func (t *theory) shapeOf(b *block) *shape {
	s := b.shape
	s.once.Do(func() {
		s.tests = t.tests(b)
		rank := func(l literal) float64 {
			if b.goal != nil && slices.ContainsFunc(t.open(*b.goal), l.equal) {
				return t.census.share(t.open(*b.goal)[0]) // these read best side by side
			}
			return t.census.share(l)
		}
		slices.SortStableFunc(s.tests, func(x, y literal) int { return cmp.Compare(rank(x), rank(y)) })
		s.free, s.goalFirst, s.names = t.order(b, s.tests, 0), t.order(b, s.tests, b.goalVars()), t.names(b)
	})
	return s
}

// tests lists everything that must hold for a block to run.
func (t *theory) tests(b *block) []literal {
	var tests []literal
	if b.goal != nil {
		tests = t.open(*b.goal)
	}
	for _, s := range b.steps[:b.skipped()] {
		tests = append(tests, literal{Operand: s.Operand})
	}
	for _, c := range b.conds {
		if !slices.ContainsFunc(tests, c.equal) {
			tests = append(tests, c)
		}
	}
	// Arithmetic is beyond a condition, but an action can be asked whether it applies.
	if first := b.executed()[0]; !first.travels() && slices.ContainsFunc(t.schemas[first.Schema].tests, arithmetic) {
		tests = append(tests, literal{Operand: first.Operand})
	}
	return tests
}

// open is the test that a goal is still to be achieved.
func (t *theory) open(goal literal) []literal {
	if t.goalBlind {
		return []literal{goal.not()}
	}
	return []literal{goal.inGoal(), goal.not()}
}

// order nests the loops so that they visit few tuples.
func (t *theory) order(b *block, tests []literal, first varSet) []pointers.Term {
	const guessing = 10 // trying out a variable that others determine is slower than it looks, and reads badly
	var q joins.Query
	estimates := joins.Estimates{
		Objects: func(v pointers.Term) float64 { return t.census.objects[b.vars[v].Type] },
		Penalty: func(v pointers.Term, bound []pointers.Term) float64 {
			if t.census.determines(tests, v, ^varSet(0)) && !t.census.determines(tests, v, setOf(bound)) {
				return guessing
			}
			return 1
		},
	}
	for v := range pointers.Var(len(b.vars)) {
		q.Vars = append(q.Vars, v)
		if first.has(v) {
			estimates.Outermost = append(estimates.Outermost, v)
		}
	}
	for _, l := range tests {
		share := t.census.share(l)
		q.Tests = append(q.Tests, joins.Test{Uses: l.terms(), Indexed: share < 1, Share: share})
	}
	return joins.Order(joins.Plan(q, estimates))
}

// components splits variables into groups that no test connects, smallest first.
func components(tests []literal, vars varSet) []varSet {
	var groups []varSet
	for rest := vars; rest != 0; rest &^= groups[len(groups)-1] {
		groups = append(groups, connected(tests, rest&-rest, vars))
	}
	slices.SortStableFunc(groups, func(a, b varSet) int { return bits.OnesCount64(uint64(a)) - bits.OnesCount64(uint64(b)) })
	return groups
}
