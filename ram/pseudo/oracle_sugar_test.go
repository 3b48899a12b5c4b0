package pseudo_test

import (
	"math/big"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// newSugarOracle runs a copy of a tree, in which each "_" is a variable of its own.
func newSugarOracle(t *pseudo.Tree, in *pointers.Instance) *oracle {
	tree, blanks := (*syntax.Tree)(t).Clone(), map[pointers.Term]bool{}
	name := func(a ram.Operand) {
		for i, arg := range a.Args {
			switch {
			case arg != syntax.Blank:
				continue
			case a.View == ram.Can:
				a.Args[i] = tree.NewVar("_", tree.Domain.Schemas[a.Schema].Vars[i].Type)
			default:
				a.Args[i] = tree.NewVar("_", tree.Domain.Functions[a.Func].Params[i])
			}
			blanks[a.Args[i]] = true
		}
	}
	for s := range tree.Body.Each {
		name(s.A)
		for c := range s.Cond.Each {
			name(c.A)
		}
	}
	o := newOracle((*pseudo.Tree)(tree), in)
	o.blanks, o.sugared, o.steps = blanks, true, 3000
	return o
}

// abstain ends a run to which the reference gives no one meaning.
func (o *oracle) abstain() { o.steps = -1 }

func (o *oracle) blanksOf(a ram.Operand) []pointers.Term {
	return slices.DeleteFunc(slices.Clone(a.Args), func(t pointers.Term) bool { return !o.blanks[t] })
}

// exists leaves the variables at the first objects that pass a test.
func (o *oracle) exists(vars []pointers.Term, test func() bool) bool {
	found := false
	o.each(syntax.Up(vars...), func() bool {
		found = test()
		return !found
	})
	return found
}

// fills reports whether an atom holds, or an action applies, with some objects for its blanks.
func (o *oracle) fills(a ram.Operand) bool {
	holds := func() bool { return o.value(a).Sign() != 0 }
	if blanks := o.blanksOf(a); len(blanks) > 0 {
		return o.exists(blanks, holds)
	}
	return holds()
}

func (o *oracle) sugaredNumber(c *syntax.Cond) *big.Rat {
	if o.halted() {
		return new(big.Rat)
	}
	if c.Op == syntax.PathLength {
		if length := o.graphOf(c).distances(o.place(c, c.B.Args[0]))[o.place(c, c.A.Args[0])]; length != nil {
			return length
		}
		return big.NewRat(ram.Unreachable, 1)
	}
	total := new(big.Rat)
	o.each(c.Binders, func() bool {
		switch {
		case !o.holds(c.Subs[0]):
		case c.Op == syntax.Count:
			total.Add(total, big.NewRat(1, 1))
		default:
			total.Add(total, o.number(c.Subs[1]))
		}
		return true
	})
	return total
}

// match is where the variables of a search stand, and its keys there. Less is better.
type match struct {
	at    []int
	keys  []*big.Rat
	guess bool
}

// matches lists those of a search that pass some further tests, the best first.
func (o *oracle) matches(c *syntax.Cond, tests ...*syntax.Cond) (all []match) {
	keys := c.Subs[1:]
	if c.Ranks() {
		op := map[pointers.Relation]syntax.CondOp{pointers.Less: syntax.Minimize, pointers.Greater: syntax.Maximize}[c.Rel]
		keys = []*syntax.Cond{{Op: op, Subs: []*syntax.Cond{{Op: syntax.Value, A: c.A}}}}
	}
	o.each(c.Binders, func() bool {
		if !o.holds(c.Subs[0]) || !o.holds(syntax.All(tests...)) {
			return true
		}
		m := match{at: slices.Clone(o.at), guess: slices.ContainsFunc(keys, func(key *syntax.Cond) bool { return key.Op == syntax.Prefer })}
		for _, key := range keys {
			switch {
			case key.Op == syntax.Minimize:
				m.keys = append(m.keys, o.number(key.Subs[0]))
			case key.Op == syntax.Maximize:
				m.keys = append(m.keys, new(big.Rat).Neg(o.number(key.Subs[0])))
			case o.holds(key.Subs[0]):
				m.keys, m.guess = append(m.keys, new(big.Rat)), false
			default:
				m.keys = append(m.keys, big.NewRat(1, 1))
			}
		}
		all = append(all, m)
		return true
	})
	slices.SortStableFunc(all, func(a, b match) int { return slices.CompareFunc(a.keys, b.keys, (*big.Rat).Cmp) })
	return all
}

func (o *oracle) bestMatch(c *syntax.Cond) bool {
	all := o.matches(c)
	if len(all) > 0 {
		copy(o.at, all[0].at)
	}
	return len(all) > 0
}

// graph has the length of each edge, or nil, by the positions of its ends.
type graph [][]*big.Rat

func newGraph(places int, length func(from, to int) *big.Rat) graph {
	g := make(graph, places)
	for from := range g {
		for to := range g {
			g[from] = append(g[from], length(from, to))
		}
	}
	return g
}

func (o *oracle) graphOf(c *syntax.Cond) graph {
	return newGraph(len(o.members(c.Binders[0].Var)), func(from, to int) *big.Rat {
		o.at[c.Binders[0].Var], o.at[c.Binders[1].Var] = from, to
		switch {
		case !o.holds(c.Subs[0]):
			return nil
		case len(c.Subs) > 1:
			if length := o.number(c.Subs[1]); length.Sign() > 0 {
				return length
			}
			return new(big.Rat)
		}
		return big.NewRat(1, 1)
	})
}

func (o *oracle) place(path *syntax.Cond, t pointers.Term) int {
	return slices.Index(o.members(path.Binders[0].Var), o.objects([]pointers.Term{t})[0])
}

// distances is Bellman and Ford's, to an end. It is nil where no path leads there.
func (g graph) distances(end int) []*big.Rat {
	distances := make([]*big.Rat, len(g))
	distances[end] = new(big.Rat)
	for range g {
		for from := range g {
			for to := range g {
				if way := g.via(distances, from, to); way != nil && (distances[from] == nil || way.Cmp(distances[from]) < 0) {
					distances[from] = way
				}
			}
		}
	}
	return distances
}

func (g graph) via(distances []*big.Rat, from, to int) *big.Rat {
	if from == to || g[from][to] == nil || distances[to] == nil {
		return nil
	}
	return new(big.Rat).Add(g[from][to], distances[to])
}

// nexts lists the places that follow one on a shortest path, those nearest to the end first.
func (g graph) nexts(from, end int) (places []int) {
	distances := g.distances(end)
	for to := range g {
		if way := g.via(distances, from, to); from != end && way != nil && way.Cmp(distances[from]) == 0 {
			places = append(places, to)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return distances[a].Cmp(distances[b]) })
	return places
}

func (o *oracle) leads(c *syntax.Cond) bool {
	if o.halted() {
		return false
	}
	g := o.graphOf(c)
	nexts := g.nexts(o.place(c, c.A.Args[0]), o.place(c, c.B.Args[0]))
	free := func(length *big.Rat) bool { return length != nil && length.Sign() == 0 }
	if len(nexts) > 1 && slices.ContainsFunc(slices.Concat(g...), free) {
		o.abstain()
	}
	return len(nexts) > 0 && nexts[0] == o.place(c, c.Var)
}
