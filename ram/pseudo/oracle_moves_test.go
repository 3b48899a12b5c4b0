package pseudo_test

import (
	"maps"
	"math/big"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

func moverOf(hop *syntax.Stmt) int { return slices.Index(hop.Cond.A.Args, hop.Var) }

func startOf(hop *syntax.Stmt) *syntax.Cond {
	start := hop.Cond.Clone()
	start.A.Args[moverOf(hop)] = hop.Binders[len(hop.Binders)-1].Var
	return start
}

func sameLiteral(a, b *syntax.Cond) bool {
	if a.Op == syntax.Not && b.Op == syntax.Not {
		a, b = a.Subs[0], b.Subs[0]
	}
	return a.Op == syntax.Holds && b.Op == syntax.Holds && a.A.Equal(b.A)
}

// hopsLike lists the methods by moves that make one graph with this one.
func (o *oracle) hopsLike(hop *syntax.Stmt) syntax.Block {
	sameType := func(a, b syntax.Binder) bool { return o.tree.Vars[a.Var].Type == o.tree.Vars[b.Var].Type }
	return slices.DeleteFunc(slices.Clone(o.tree.Body), func(s *syntax.Stmt) bool {
		return s.Op != syntax.Hop || formOf(s.Cond) != formOf(hop.Cond) || moverOf(s) != moverOf(hop) || !slices.EqualFunc(s.Binders, hop.Binders, sameType)
	})
}

// route takes a mover to its target, and reports as try does.
func (o *oracle) route(hops syntax.Block, objects []pointers.ObjectID, guesses int, undoes bool) (refused refusal) {
	before, places := o.save(), o.members(hops[0].Var)
	target := slices.Index(places, objects[moverOf(hops[0])])
	argsAt := func(place int) []pointers.ObjectID {
		args := slices.Clone(objects)
		args[moverOf(hops[0])] = places[place]
		return args
	}
	at := func(place int) *syntax.Cond { return ground(hops[0].Cond, argsAt(place)) }
	whereabouts := func() (all []int) {
		for place := range places {
			if o.holds(at(place)) {
				all = append(all, place)
			}
		}
		return all
	}
	for place, placed := 0, len(whereabouts()) > 0; place < len(places) && !placed; place++ {
		if place != target {
			if o.make(at(place), guesses, false) {
				refused = noGuessLeft
			}
			placed = o.holds(at(place))
		}
	}
	banned := map[[2]int]bool{}
	for !o.halted() && !o.holds(at(target)) {
		g := newGraph(len(places), func(from, to int) (least *big.Rat) {
			for _, hop := range hops {
				cost := o.hopCost(hop, append(argsAt(to), places[from]))
				if cost != nil && !banned[[2]int{from, to}] && (least == nil || cost.Cmp(least) < 0) {
					least = cost
				}
			}
			return least
		})
		starts := slices.DeleteFunc(whereabouts(), func(place int) bool { return g.distances(target)[place] == nil })
		if len(starts) == 0 {
			o.restore(before)
			return refused
		}
		for here := starts[0]; here != target && !o.halted(); {
			there, denied := g.nexts(here, target)[0], noRefusal
			for _, hop := range hops {
				if args := append(argsAt(there), places[here]); !o.halted() && !o.holds(at(there)) && o.hopCost(hop, args) != nil {
					denied = max(denied, o.try(hop, args, guesses, undoes))
				}
			}
			if o.halted() || o.holds(at(there)) {
				here = there
				continue
			}
			if denied != noRefusal {
				o.restore(before)
				return denied
			}
			banned[[2]int{here, there}] = true
			o.banned++
			break
		}
	}
	return noRefusal
}

// hopCost is 1, and 10 for each false side condition, or nil if the move is no edge.
func (o *oracle) hopCost(hop *syntax.Stmt, objects []pointers.ObjectID) (least *big.Rat) {
	defer o.enter(hop, objects)()
	vars, needs, sides := o.conditionsOf(hop)
	loose := slices.DeleteFunc(slices.Clone(vars), syntax.All(needs...).Mentions)
	tied := slices.DeleteFunc(vars, func(v pointers.Term) bool { return slices.Contains(loose, v) })
	// Here the variables give their objects to blanks too.
	blanks := o.blanks
	o.blanks = maps.Clone(blanks)
	maps.DeleteFunc(o.blanks, func(v pointers.Term, _ bool) bool { return slices.Contains(loose, v) || slices.Contains(tied, v) })
	defer func() { o.blanks = blanks }()
	o.each(syntax.Up(tied...), func() bool {
		if !o.holds(syntax.All(needs...)) {
			return true
		}
		cost := big.NewRat(1, 1)
		for _, side := range sides {
			own := slices.DeleteFunc(slices.Clone(loose), func(v pointers.Term) bool { return !side.Mentions(v) })
			if !o.exists(own, func() bool { return o.holds(side) }) {
				cost.Add(cost, big.NewRat(10, 1))
			}
		}
		if least == nil || cost.Cmp(least) < 0 {
			least = cost
		}
		return true
	})
	return least
}

// conditionsOf sorts what a hop asks for, before it branches, into what makes an edge and side conditions.
func (o *oracle) conditionsOf(hop *syntax.Stmt) (vars []pointers.Term, needs, sides []*syntax.Cond) {
	aboutMover := func(c *syntax.Cond) bool {
		return c.Op == syntax.Holds && c.A.View == ram.State && c.A.Func == hop.Cond.A.Func
	}
	begun := false
	for _, s := range hop.Body {
		var tests []*syntax.Cond
		required := false
		switch {
		case s.Op == syntax.Find || s.Op == syntax.Choose:
			vars, tests = append(vars, syntax.VarsOf(s.Cond.Binders)...), s.Cond.Subs[0].Conjuncts()
		case s.Op == syntax.If && s.Body.Only(syntax.Fail) && len(s.Else) == 0:
			tests, required = []*syntax.Cond{syntax.Negate(s.Cond)}, !begun
		case s.Op == syntax.Make:
			tests, begun = []*syntax.Cond{s.Cond}, true
		case s.Op == syntax.Act || s.Op == syntax.MarkAtom || s.Op == syntax.UnmarkAtom:
			vars, tests, begun = append(vars, o.blanksOf(s.A)...), o.needsOf(s), true
		default:
			return vars, needs, sides
		}
		for _, test := range tests {
			if test.Any(func(c *syntax.Cond) bool { return c.Op.Kind().Sugar || c.Op.Kind().Moves || c.Op == syntax.Some }) {
				o.abstain() // the reference does not say what the parts of these count for
			}
			repeats := func(other *syntax.Cond) bool { return sameLiteral(test, other) }
			switch {
			case test.Any(aboutMover) || slices.ContainsFunc(slices.Concat(needs, sides), repeats):
			case required || o.static(test):
				needs = append(needs, test)
			default:
				sides = append(sides, test)
			}
		}
	}
	return vars, needs, sides
}
