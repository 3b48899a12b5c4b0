package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
	"bfgp/ram"
)

// penalty is what a route counts, in moves, for each condition that it must first
// make true: a short way round is taken, and a long one is not.
const penalty = 10

// edgesOf reads a hop's body, down to its first statement that branches, as a query for the places from
// which it can lead to another. Static conditions must hold, and others cost a penalty if they do not.
// An "if C: fail" before the hop has done anything rules out the edges where C holds.
func (x *expansion) edgesOf(m *method) edges {
	r := &hopReading{expansion: x, hop: m}
	for _, s := range m.body {
		if !r.read(s) {
			break
		}
	}
	// Places tend to be the most numerous, so their loop, which can seek, is innermost among equals.
	return x.joined(m.from, append(r.vars, m.from), x.narrowestFirst(r.needs), r.sides)
}

// hopReading is what is known of a hop's edges from the statements so far.
type hopReading struct {
	*expansion
	hop          *method
	vars         []pointers.Term // beside its parameters and the place that it leaves
	needs, sides []*syntax.Cond
	begun        bool // it may have changed the state
}

// read reports whether the next statement is sure to follow, unless the hop fails.
func (r *hopReading) read(s *syntax.Stmt) bool {
	switch {
	case s.Op == syntax.Find || s.Op == syntax.Choose:
		r.vars = append(r.vars, syntax.VarsOf(s.Cond.Binders)...)
		r.note(false, s.Cond.Subs[0].Conjuncts()...)
		return true
	case s.Op == syntax.If && s.Body.Only(syntax.Fail) && len(s.Else) == 0 && !s.Cond.Any(movesVariable):
		r.note(!r.begun, not(s.Cond))
		return true
	case s.Op == syntax.Make:
		r.note(false, s.Cond)
	case s.Op == syntax.Act:
		action, blanks := r.named(s.A)
		r.vars = append(r.vars, blanks...)
		r.note(false, r.preconditions(action)...)
	case s.Op != syntax.Travel && s.Op != syntax.MarkAtom && s.Op != syntax.UnmarkAtom:
		return false
	}
	r.begun = true
	return true
}

func movesVariable(c *syntax.Cond) bool { return c.Op.Kind().Moves }

// note leaves out the tests that cannot be judged before the mover has come to the edge.
func (r *hopReading) note(required bool, tests ...*syntax.Cond) {
	unknown := func(v pointers.Term) bool {
		return v != r.hop.from && !slices.Contains(r.hop.params, v) && !slices.Contains(r.vars, v)
	}
	premature := func(c *syntax.Cond) bool {
		aboutMover := c.Op == syntax.Holds && c.A.View == ram.State && c.A.Func == r.hop.head.A.Func
		return aboutMover || r.standsForKey(c) || syntax.Site{Cond: c}.HasHole()
	}
	for _, test := range tests {
		repeats := func(other *syntax.Cond) bool { return sameLiteral(test, other) }
		switch {
		case slices.ContainsFunc(freeVars(nil, test), unknown) || test.Any(premature):
		case slices.ContainsFunc(r.needs, repeats) || slices.ContainsFunc(r.sides, repeats):
		case required || r.static(test):
			r.needs = append(r.needs, test.Clone())
		default:
			r.sides = append(r.sides, test.Clone())
		}
	}
}

func sameLiteral(a, b *syntax.Cond) bool {
	if a.Op == syntax.Not && b.Op == syntax.Not {
		return sameLiteral(a.Subs[0], b.Subs[0])
	}
	return a.Op == syntax.Holds && b.Op == syntax.Holds && a.A.Equal(b.A)
}

// joined orders the loops of a hop's edges. A variable that no need ties to the
// places would multiply the edges, so the conditions on it are judged for its best object.
func (x *expansion) joined(from pointers.Term, vars []pointers.Term, needs, sides []*syntax.Cond) edges {
	const objects = 100 // of a type, for the order of loops
	q := query.Query{Vars: slices.DeleteFunc(slices.Clone(vars), func(v pointers.Term) bool {
		return v != from && !slices.ContainsFunc(needs, func(test *syntax.Cond) bool { return test.Mentions(v) })
	})}
	for _, test := range needs {
		indexed := test.Op == syntax.Holds && test.A.Indexed(x.Domain)
		uses := freeVars(nil, test)
		if indexed {
			uses = test.A.Args
		}
		share := 0.5
		for range len(uses) - 1 {
			share /= objects
		}
		q.Tests = append(q.Tests, query.Test{Uses: uses, Indexed: indexed, Share: share})
	}
	order := query.Order(query.Plan(q, query.Estimates{Objects: func(pointers.Term) float64 { return objects }}))
	length := literal(1)
	for _, side := range sides {
		loose := slices.DeleteFunc(slices.Clone(vars), func(v pointers.Term) bool { return slices.Contains(order, v) || !side.Mentions(v) })
		unmet := node(syntax.Truth, not(some(syntax.Up(loose...), side)))
		length = node(syntax.Plus, length, node(syntax.Times, literal(penalty), unmet))
	}
	return edges{binders: syntax.Up(order...), next: from, where: syntax.All(needs...), length: length}
}

// leader is the first of the hops that move the same argument as m, with the same types. They are one graph.
func (g *goal) leader(x *expansion, m *method) *method {
	return g.methods[slices.IndexFunc(g.methods, func(other *method) bool {
		return other.start != nil && slices.Index(other.params, other.to) == slices.Index(m.params, m.to) &&
			slices.Equal(x.typesOf(other.params), x.typesOf(m.params))
	})]
}

// routeOf writes the procedure that takes a mover to its target by the hops of a leader. It finds the
// cheapest route and follows it. A hop that fails is banned, and a route is then sought from where the mover is.
// If that hop was refused a guess the whole route fails instead: to try every detour before one more guess would take far longer.
func (x *expansion) routeOf(g *goal, leader *method) string {
	if leader.route != "" {
		return leader.route
	}
	origin := x.origin
	x.origin, leader.route = leader.origin, x.name("move", g.name)
	defer func() { x.origin = origin }()

	params, target := leader.params, leader.to
	here, there, place := x.twin("here", target), x.twin("there", target), x.twin("place", target)
	argsAt := func(p pointers.Term) []pointers.Term {
		args := slices.Clone(params)
		args[slices.Index(params, target)] = p
		return args
	}
	at := func(p pointers.Term) *syntax.Cond { return substituted(leader.head, params, argsAt(p)) }
	// No target is made twice at once, so these marks are apart from those of any route within this one.
	leg := append(slices.Clone(params), here, there)
	planned, banned := x.newMark("planned", pointers.Predicate, leg...), x.newMark("banned", pointers.Predicate, leg...)
	guesses, refused, bans, failed := x.newNumber("guesses"), x.newNumber("refused"), x.newNumber("bans"), x.newNumber("failed")
	denied, undoes := x.newNumber("denied"), x.newNumber("undoes")

	var kinds []edges
	hops := syntax.Block{let(denied, literal(0))}
	for _, m := range g.methods {
		if m.start == nil || g.leader(x, m) != leader {
			continue
		}
		vars, args, e := append(slices.Clone(m.params), m.from), append(argsAt(there), here), m.edges
		e.binders = slices.Clone(e.binders)
		e.binders[slices.Index(syntax.VarsOf(e.binders), m.from)].Var = here
		e.next, e.length = here, substituted(e.length, vars, args)
		e.where = substituted(e.where, vars, args)
		others := slices.DeleteFunc(slices.Clone(e.binders), func(b syntax.Binder) bool { return b.Var == here })
		applies := syntax.All(not(at(there)), some(others, e.where.Clone()))
		hops = append(hops, x.from(m.origin, when(applies, x.relay(denied, x.invoke(x.procedureOf(g, m), args, variable(guesses), variable(undoes)))...))...)
		kinds = append(kinds, e)
	}
	search := x.routeSearch(graph{there, kinds, holds(banned, leg...), bans}) // backward, so that each place knows the next

	plan := syntax.Block{
		declare(here),
		assign(here, place),
		while(some(syntax.Up(there), holds(search.result, here, there)), mark(planned, leg...), assign(here, there)),
		assign(here, place),
		let(failed, literal(0)),
	}
	hops = append(hops, when(not(at(there)),
		when(not(equals(denied, 0)), word(syntax.Undo), give(variable(denied))),
		set(register(failed), literal(1)),
		add(bans, literal(1)),
		mark(banned, leg...)))
	follow := while(some(syntax.Up(there), holds(planned, leg...)),
		unmark(planned, leg...),
		when(equals(failed, 0), hops...),
		assign(here, there))
	x.define(leader.route, append(slices.Clone(params), guesses, undoes),
		let(refused, literal(0)),
		let(bans, literal(0)),
		word(syntax.Try),
		when(not(some(syntax.Up(place), at(place))),
			forEach(syntax.Up(there), not(same(there, target)), append(
				x.tally(refused, x.making(at(there), false, guesses)),
				when(at(there), word(syntax.Break)))...)),
		while(not(at(target)),
			unmark(search.valid),
			otherwise(
				when(some(syntax.Up(place), syntax.All(at(place), x.reaches(search, target, place))), append(plan, follow)...),
				word(syntax.Undo), give(variable(refused)))),
		when(not(equals(bans, 0)), unmarkAll([]pointers.Term{here, there}, banned, leg...)),
		word(syntax.Keep),
		give(literal(0)))
	return leader.route
}
