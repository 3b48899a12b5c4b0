package lower

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
	"bfgp/ram"
)

// Search is the plan of a Some for those who answer it again and again in a large
// problem: the machine and the exported planners. See "Searches" in docs/machine.md.
type Search struct {
	Nest
	// KeyDepth is the level after whose tests the key is known. Below it, one match is enough.
	KeyDepth int
	Nearest  *Nearest // nil unless the best match can be found outward
}

// Nest is loops that may remember which of their candidates fail.
type Nest struct {
	Binders []syntax.Binder
	Levels  []Level // each loop draws from its widest atom
	// Contexts lists, for each loop, the variables from outside it that it and the loops
	// within it read. What fails for some values of these says nothing about others.
	Contexts [][]pointers.Term
}

// Nearest finds the match with the least distance by going outward from each mover.
type Nearest struct {
	Target  pointers.Term // the binder that is the key's place
	Movers  int           // how many other binders the key has
	ByMover Nest          // the whole search, with those binders first
	AtPlace Nest          // the search for the other binders, given those and Target
}

// PlanSearch plans a Some.
func PlanSearch(d *pointers.Domain, c *syntax.Cond) Search {
	s := Search{Nest: planNest(d, c.Binders, c.Subs[0])}
	if !c.Ranks() {
		return s
	}
	inKey := func(v pointers.Term) bool { return slices.Contains(c.A.Args, v) }
	for depth, level := range s.Levels {
		if depth > 0 && inKey(c.Binders[depth-1].Var) || slices.ContainsFunc(syntax.All(level.Tests...).Bound(), inKey) {
			s.KeyDepth = depth
		}
	}
	if c.A.View == ram.Distance && c.Rel == pointers.Less && !slices.ContainsFunc(c.Subs[0].Bound(), inKey) {
		s.Nearest = planNearest(d, c)
	}
	return s
}

// planNest expects the rows of wide atoms to be short, and more so if they have a
// variable with many values.
func planNest(d *pointers.Domain, binders []syntax.Binder, guard *syntax.Cond, manifold ...pointers.Term) Nest {
	q, conjuncts := describe(d, binders, guard, nil)
	for i := range q.Tests {
		t := &q.Tests[i]
		t.Share = 1 / float64(1+len(t.Uses))
		if slices.ContainsFunc(manifold, func(v pointers.Term) bool { return slices.Contains(t.Uses, v) }) {
			t.Share /= 2
		}
	}
	plan := query.Nest(q)
	return Nest{Binders: binders, Levels: Planned(plan, conjuncts), Contexts: q.Contexts(plan)}
}

func planNearest(d *pointers.Domain, c *syntax.Cond) *Nearest {
	moves := d.Moves(c.A.Func)
	if len(moves) == 0 {
		return nil
	}
	n := &Nearest{Target: c.A.Args[moves[0].Position]}
	var movers, others, rest []syntax.Binder
	for _, b := range c.Binders {
		switch {
		case b.Var == n.Target:
			others = append(others, b)
		case slices.Contains(c.A.Args, b.Var):
			movers = append(movers, b)
		default:
			others, rest = append(others, b), append(rest, b)
		}
	}
	_, once := query.Position(c.A.Args, n.Target)
	if !once || len(others) == len(rest) || tiedToGiven(d, c, n.Target) {
		return nil
	}
	n.Movers = len(movers)
	n.ByMover, n.AtPlace = planNest(d, slices.Concat(movers, others), c.Subs[0]), planNest(d, rest, c.Subs[0], n.Target)
	return n
}

// tiedToGiven reports whether an atom relates a binder to objects that are known before the
// search. Its row is then likely to be far shorter than the way to the nearest match.
func tiedToGiven(d *pointers.Domain, c *syntax.Cond, v pointers.Term) bool {
	bound := c.Bound()
	isOpen := func(t pointers.Term) bool { return t != v && slices.Contains(bound, t) }
	return slices.ContainsFunc(c.Subs[0].Conjuncts(), func(test *syntax.Cond) bool {
		args := test.A.Args
		relates := test.Op == syntax.Holds && test.A.Indexed(d) && len(args) > 1
		return relates && slices.Contains(args, v) && !slices.ContainsFunc(args, isOpen)
	})
}
