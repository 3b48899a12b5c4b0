package lower

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// nativePaths is a procedure for shortest paths, whose calls the machine may answer by itself.
type nativePaths struct {
	*syntax.Paths
	procedure native // without a condition
}

// Plan translates the edges, unless one has a part that only lines can do.
func (n *nativePaths) Plan() *search.Plan[ram.Operand] {
	for _, e := range n.Edges {
		if e.Where.Any(edgeNeedsLines) || e.Length.Any(edgeNeedsLines) {
			return nil
		}
	}
	if n.Match != nil && n.Match.Any(edgeNeedsLines) {
		return nil
	}
	t := newTranslation(&n.procedure)
	p := &search.Paths[ram.Operand]{
		Question: n.Question, Valid: n.Valid, Result: n.Result,
		Root: t.pointer[n.Root], Target: t.pointer[n.Target], Radius: t.pointer[n.Radius],
		Place: t.scratch(n.Place), Next: t.scratch(n.Next),
	}
	for _, e := range n.Edges {
		t.scope = map[pointers.Term]pointers.Term{n.Place: p.Place, n.Next: p.Next}
		for _, b := range e.Binders {
			if b.Var != n.Next {
				t.scope[b.Var] = t.scratch(b.Var)
			}
		}
		p.Edges = append(p.Edges, search.Edges[ram.Operand]{Nest: t.nest(planNest(t.domain, e.Binders, e.Where)), Length: t.condition(e.Length)})
	}
	p.Context = distinct(t.plan.Given)
	if n.Banned != nil {
		banned := t.condition(n.Banned)
		p.Banned, p.Bans = &banned, t.pointer[n.Bans]
	}
	if n.Match != nil {
		t.match(p, n.Target, n.Match)
	}
	t.plan.Paths = p
	return &t.plan
}

// match translates the search at one place.
func (t *translation) match(p *search.Paths[ram.Operand], place pointers.Term, c *syntax.Cond) {
	p.Target = t.scratch(place)
	t.scope = map[pointers.Term]pointers.Term{place: p.Target}
	for _, b := range c.Binders {
		t.scope[b.Var] = t.scratch(b.Var)
	}
	before := len(t.plan.Given)
	p.Match = t.nest(planNest(t.domain, c.Binders, c.Subs[0], place))
	p.MatchContext = distinct(t.plan.Given[before:])
}

func distinct(terms []pointers.Term) []pointers.Term {
	return slices.Compact(slices.Sorted(slices.Values(terms)))
}

// edgeNeedsLines is needsLines for a part of an edge, which may also calculate.
func edgeNeedsLines(c *syntax.Cond) bool {
	if _, translated := operators()[c.Op]; !translated {
		return true
	}
	if c.Op == syntax.Value {
		return !isWatchable(c.A)
	}
	if c.Op == syntax.Relates { // a task of integers can compare with a decimal, but has no code for it
		return slices.ContainsFunc(c.Subs, func(side *syntax.Cond) bool { return side.A.Places > 0 })
	}
	return c.Op != syntax.Truth && !isArithmetic(c) && needsLines(c)
}
