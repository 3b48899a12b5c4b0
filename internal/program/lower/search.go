package lower

import (
	"slices"

	"bfgp/internal/planning/moves"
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
	Target pointers.Term // the key's place
	Given  bool          // it is known before the search, and is no binder
	// Crowd says that each mover may sleep on its nearest match: the map changes, and nothing is given.
	Crowd bool
	// Alike says of a crowd that only their places tell its movers apart, and that each move costs 1.
	// One search from all of them at once then finds the nearest.
	Alike   bool
	Movers  int  // how many other binders the key has
	ByMover Nest // the whole search, with those binders first
	AtPlace Nest // the search for the other binders, given those and Target
	// There is the search for a match whose mover is at its place already, or nil. It is for many movers
	// and few places, where an index finds that mover without a look around each.
	There *Nest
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
	analysis := moves.Of(d, c.A.Func)
	if len(analysis.Moves) == 0 {
		return nil
	}
	n := &Nearest{Target: c.A.Args[analysis.Moves[0].Position]}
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
	n.Movers, n.Given = len(movers), len(others) == len(rest)
	// With few places to choose from it is quicker to measure the way to each, unless each mover would do that anew.
	few, anew := n.Given || tiedToGiven(d, c, n.Target), n.Movers > 0 && !analysis.Fixed
	if !once || !n.Target.IsVar() || few && !anew {
		return nil
	}
	n.ByMover, n.AtPlace = planNest(d, slices.Concat(movers, others), c.Subs[0]), planNest(d, rest, c.Subs[0], n.Target)
	n.Crowd = anew && n.Movers == 1 && !n.Given && len(n.ByMover.Levels[0].Tests) == 0 && isClosed(c)
	n.Alike = n.Crowd && areAlike(d, c, movers[0], analysis)
	if few && !n.Crowd && len(analysis.Paid) == 0 { // or else a way that costs nothing may be as near
		arrived := syntax.Is(ram.Read(ram.State, c.A.Func, c.A.Args...))
		n.There = new(planNest(d, c.Binders, syntax.All(arrived, c.Subs[0])))
	}
	return n
}

// areAlike reports whether neither a search nor the moves of its key look at the mover.
func areAlike(d *pointers.Domain, c *syntax.Cond, mover syntax.Binder, analysis moves.Map) bool {
	position, once := query.Position(c.A.Args, mover.Var)
	if !once || mover.Down || c.Subs[0].Mentions(mover.Var) || len(analysis.Paid) > 0 {
		return false
	}
	return !slices.ContainsFunc(analysis.Moves, func(m moves.Move) bool {
		own := m.Atom.Args[position]
		_, apart := query.Position(m.Atom.Args, own)
		if !own.IsVar() || !apart || len(m.Vacancy)+len(m.Prices) > 0 {
			return true
		}
		forAll := d.IsA(d.Functions[c.A.Func].Params[position], d.Schemas[m.Schema].Vars[own].Type)
		return !forAll || slices.ContainsFunc(m.Conditions, func(f pointers.Formula) bool {
			literal, _ := f.Positive()
			return slices.Contains(literal.Terms, own) || slices.Contains(literal.Atom.Args, own)
		})
	})
}

// isClosed reports whether a condition reads only its own variables.
func isClosed(c *syntax.Cond) bool {
	var own []pointers.Term
	for part := range c.Each {
		own = append(own, syntax.VarsOf(part.Binders)...)
		for t := range part.Terms {
			if t.IsVar() && !slices.Contains(own, *t) {
				return false
			}
		}
	}
	return true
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
