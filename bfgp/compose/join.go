package compose

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"bfgp/internal/query"
	"bfgp/pointers"
)

// shape is what a rule's text needs that is worth computing only once.
type shape struct {
	once  sync.Once
	tests []literal // all of them, the most selective first
	// orders lists the variables as their loops nest: freely, and with the goal's outermost.
	free, goalFirst []pointers.Term
	names           []string
}

func (a *analysis) shapeOf(r *rule) *shape {
	s := r.shape
	s.once.Do(func() {
		s.tests = a.tests(r)
		rank := func(l literal) float64 {
			if r.goal != nil && slices.ContainsFunc(a.open(*r.goal), l.equal) {
				return a.stats.share(a.open(*r.goal)[0]) // these read best side by side
			}
			return a.stats.share(l)
		}
		slices.SortStableFunc(s.tests, func(x, y literal) int { return cmp.Compare(rank(x), rank(y)) })
		s.free, s.goalFirst = a.order(r.vars, s.tests, ^varSet(0), 0), a.order(r.vars, s.tests, ^varSet(0), r.goalVars())
		s.names = a.names(r)
	})
	return s
}

// tests lists everything that must hold for a rule to run.
func (a *analysis) tests(r *rule) []literal {
	var tests []literal
	if r.goal != nil {
		tests = a.open(*r.goal)
	}
	for _, s := range r.steps[:r.skipped()] {
		tests = append(tests, literal{Operand: s.Operand})
	}
	for _, c := range r.conds {
		if !slices.ContainsFunc(tests, c.equal) {
			tests = append(tests, c)
		}
	}
	return tests
}

// open is the test that a goal is still to be achieved.
func (a *analysis) open(goal literal) []literal {
	if a.goalBlind {
		return []literal{goal.not()}
	}
	return []literal{goal.inGoal(), goal.not()}
}

// order nests the loops over some variables so that they visit few tuples.
func (a *analysis) order(vars []pointers.Variable, tests []literal, open, first varSet) []pointers.Term {
	var q query.Query
	estimates := query.Estimates{
		Objects: func(v pointers.Term) float64 { return a.stats.objects[vars[v].Type] },
		Penalty: func(v pointers.Term, bound []pointers.Term) float64 {
			if a.stats.determines(tests, v, ^varSet(0)) && !a.stats.determines(tests, v, setOf(bound)|^open) {
				return guessingPenalty
			}
			return 1
		},
	}
	for v := range pointers.Var(len(vars)) {
		if open.has(v) {
			q.Vars = append(q.Vars, v)
		}
		if first.has(v) {
			estimates.Outermost = append(estimates.Outermost, v)
		}
	}
	for _, l := range tests {
		share := a.stats.share(l)
		q.Tests = append(q.Tests, query.Test{Uses: l.terms(), Indexed: share < 1, Share: share})
	}
	return query.Order(query.Plan(q, estimates))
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
