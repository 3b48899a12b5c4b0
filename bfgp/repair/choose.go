package repair

import (
	"cmp"
	"math"
	"slices"
)

// solution is a draft that solves every example, in so many steps.
type solution[D, E any] struct {
	*node[D, E]
	steps int64
}

// afterthought is the work to spend, after a first solution, on finding a
// smaller or a faster one.
func (e *engine[D, E]) afterthought() int64 {
	if e.solutions[0].depth == 1 {
		return leastAfterthought + e.stats.Work/4
	}
	return 4*leastAfterthought + e.stats.Work/2
}

// doubts reports whether a search that has passed its limit should go on for a
// while, because one edit might still do what now takes several.
func (e *engine[D, E]) doubts(limit int64) bool {
	several := !slices.ContainsFunc(e.solutions, func(s solution[D, E]) bool { return s.changes <= 1 })
	return several && e.root.waiting() && e.stats.Work-limit < mostDoubt
}

// promising reports whether a node's edits can still match the solutions in hand.
func (e *engine[D, E]) promising(n *node[D, E]) bool {
	if len(e.solutions) == 0 {
		return true
	}
	first := e.solutions[0]
	return n.changes < first.changes || n.changes == first.changes && n.depth < first.depth
}

// choose takes, of the solutions with the fewest changes, the likeliest. Each
// doubling of the steps counts against a solution, beyond the first.
func (e *engine[D, E]) choose() solution[D, E] {
	fastest := slices.MinFunc(e.solutions, func(a, b solution[D, E]) int {
		return cmp.Or(cmp.Compare(a.changes, b.changes), cmp.Compare(a.steps, b.steps))
	})
	price := func(s solution[D, E]) float64 {
		return s.path + slowBits*max(math.Log2(float64(s.steps+1)/float64(fastest.steps+1))-1, 0)
	}
	return slices.MinFunc(e.solutions, func(a, b solution[D, E]) int {
		return cmp.Or(cmp.Compare(a.changes, b.changes), cmp.Compare(price(a), price(b)))
	})
}
