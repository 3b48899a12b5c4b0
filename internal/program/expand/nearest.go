package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// nearness is a key to minimize that is the length of a path from a given place to a variable of the search.
type nearness struct {
	*pathSearch
	root, place pointers.Term
	binders     []syntax.Binder
}

// nearnessOf recognizes such a key of a query, or returns nil.
func (x *expansion) nearnessOf(binders []syntax.Binder, where, key *syntax.Cond) *nearness {
	call := key.Subs[0]
	s := x.searchOf(call)
	if key.Op != syntax.Minimize || s == nil {
		return nil
	}
	n := &nearness{pathSearch: s, root: call.Subs[0].A.Args[0], place: call.Subs[1].A.Args[0], binders: binders}
	bound := append(syntax.VarsOf(binders), where.Bound()...)
	isBound := func(v pointers.Term) bool { return slices.Contains(bound, v) }
	if !slices.Contains(syntax.VarsOf(binders), n.place) || isBound(n.root) || slices.ContainsFunc(n.params, isBound) {
		return nil
	}
	return n
}

// compared tests the distance against a number. The search goes no further than it must to tell.
func (x *expansion) compared(n *nearness, rel pointers.Relation, to pointers.Term) *syntax.Cond {
	return relates(x.distanceWithin(n.pathSearch, n.root, n.place, variable(to)), rel, variable(to))
}

// early adds tests of the place to a query, before any loop within that of the place.
func (n *nearness) early(where *syntax.Cond, tests ...*syntax.Cond) *syntax.Cond {
	vars, conjuncts := syntax.VarsOf(n.binders), where.Conjuncts()
	inner := vars[slices.Index(vars, n.place)+1:]
	at := slices.IndexFunc(conjuncts, func(c *syntax.Cond) bool { return slices.ContainsFunc(inner, c.Mentions) })
	if at < 0 {
		at = len(conjuncts)
	}
	return syntax.All(slices.Insert(conjuncts, at, tests...)...)
}

// canMark reports whether marks may stand for a key: no call within the query writes them
// meanwhile, and the call that writes them is not passed over for a variable of an empty type.
func (x *expansion) canMark(c *syntax.Cond) bool {
	if x.origin.Op == syntax.Definition && x.isRecursive(x.origin) {
		return false
	}
	free := freeVars(nil, c)
	return !x.written.Body.Any(func(s *syntax.Stmt) bool {
		mayBeVacant := s.Op == syntax.Declare || s.Once
		return mayBeVacant && slices.ContainsFunc(s.Binders, func(b syntax.Binder) bool { return slices.Contains(free, b.Var) })
	})
}

// nearestPlaces adds a procedure that marks the nearest places with a match. It returns its call, and the test
// of that mark. If going outward finds none, it goes through the matches, with one search for all their distances.
func (x *expansion) nearestPlaces(n *nearness, where *syntax.Cond) (call, tied *syntax.Cond) {
	tie, other := x.newMark("nearest", pointers.Predicate, n.place), x.twin("other", n.place)
	x.ties = append(x.ties, tie)
	untie := func() *syntax.Stmt { return unmarkAll([]pointers.Term{other}, tie, other) }
	best, this := x.newNumber("best"), x.newNumber("value")
	unknown := func() *syntax.Cond { return relates(variable(best), pointers.Less, literal(0)) }
	asNear := n.early(where.Clone(), not(holds(tie, n.place)), syntax.Any(unknown(), x.compared(n, pointers.LessEqual, best)))
	call = x.function("nearest", n.binders, []*syntax.Cond{where, x.distance(n.pathSearch, n.root, n.place)},
		untie(),
		when(syntax.Any(not(some(n.binders, x.inlined(where, false))), x.outward(n, where, tie)), give(literal(0))),
		let(best, literal(-1)),
		forEach(n.binders, asNear,
			let(this, x.distance(n.pathSearch, n.root, n.place)),
			when(syntax.Any(unknown(), relates(variable(this), pointers.Less, variable(best))), untie(), set(register(best), variable(this))),
			mark(tie, n.place)),
		give(literal(0)))
	return call, holds(tie, n.place)
}

// outward adds a procedure that tries ring after ring of places around the root, and returns its call; see
// search.NearestMatch. Its lines give 0 as well once they have looked at as many places from this root as there are.
func (x *expansion) outward(n *nearness, where *syntax.Cond, tie pointers.FuncID) *syntax.Cond {
	rings, name := x.newPathSearch(search.NextRing, n.graph), x.name("outward")
	root, place, radius := x.twin("root", n.graph.place), x.twin("place", n.place), x.newNumber("radius")
	places, looked := atom(x.newMark("places", pointers.Number)), atom(x.newMark("looked-at", pointers.Number))
	increase := func(o ram.Operand) *syntax.Stmt { return set(o, node(syntax.Plus, value(o), literal(1))) }
	start := append([]pointers.Term{root}, n.params...)
	moved := x.remembered(start)
	rest := slices.DeleteFunc(slices.Clone(n.binders), func(b syntax.Binder) bool { return b.Var == n.place })
	params := freeVars(n.binders, where, x.invoke(name, n.params))
	x.define(name, append([]pointers.Term{root}, params...),
		when(relates(value(places), pointers.Equal, literal(0)), forEach(syntax.Up(place), nil, increase(places))),
		when(moved.test, append(moved.record, set(looked, literal(0)))...),
		let(radius, literal(-1)),
		while(relates(value(looked), pointers.Less, value(places)),
			set(register(radius), x.invoke(rings.name, start, variable(radius))),
			when(relates(variable(radius), pointers.GreaterEqual, literal(ram.Unreachable)), word(syntax.Break)),
			forEach(syntax.Up(n.place), holds(rings.result, n.place),
				increase(looked),
				when(some(rest, where.Clone()), mark(tie, n.place))),
			when(some(syntax.Up(place), holds(tie, place)), give(literal(1)))),
		give(literal(0)))

	p := *x.procedure(rings.name).Paths
	p.Question, p.Root, p.Target, p.Result = search.NearestMatch, root, n.place, tie
	p.Match = &syntax.Cond{Op: syntax.Some, Binders: rest, Subs: []*syntax.Cond{x.inlined(where, false)}}
	x.procedure(name).Paths = &p
	return x.invoke(name, append([]pointers.Term{n.root}, params...))
}
