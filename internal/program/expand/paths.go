package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// edges are those of one kind that a search can follow from a place.
type edges struct {
	binders []syntax.Binder // the place reached, and any other variables of where
	next    pointers.Term
	where   *syntax.Cond
	length  *syntax.Cond
}

// graph is the edges that lead from the variable place.
type graph struct {
	place pointers.Term
	kinds []edges
	// banned, unless it is nil, rules out an edge. It is false of all while the variable bans is 0.
	banned *syntax.Cond
	bans   pointers.Term
}

// pathSearch is Dijkstra's algorithm as a procedure on marks. It is given a root, a target, the
// other variables that its edges use, and a radius; see search.Question. It stops once its answer
// is sure, and goes on from there if it is next asked about the same root.
type pathSearch struct {
	name   string
	graph  graph
	params []pointers.Term
	reads  []*syntax.Cond
	valid  pointers.FuncID // its marks are those of the present state
	// result is the places of a ring, or (y, x) if the shortest path from the root reaches y from x.
	result pointers.FuncID
}

// dijkstra is a pathSearch while its procedure is being written.
type dijkstra struct {
	*expansion
	*syntax.Paths
	seen, open, away pointers.FuncID
	reach            pointers.Term // the distance of the places now being visited
}

// newPathSearch adds a search, with what the machine needs to answer it by itself.
func (x *expansion) newPathSearch(question search.Question, g graph) *pathSearch {
	s := &pathSearch{name: x.name("path-length"), graph: g, valid: x.newMark("searched", pointers.Predicate)}
	switch question {
	case search.NextRing:
		s.result = x.newMark("ring", pointers.Predicate, g.place)
	case search.LastStep, search.WholePath:
		s.result = x.newMark("before", pointers.Predicate, g.place, g.place)
	default:
	}
	p := &syntax.Paths{
		Question: question, Root: x.twin("root", g.place), Radius: x.newNumber("limit"), Valid: s.valid, Result: s.result,
		Place: g.place, Next: g.kinds[0].next, Banned: g.banned, Bans: g.bans,
	}
	binders := syntax.Up(g.place)
	for _, e := range g.kinds {
		s.reads, binders = append(s.reads, e.where, e.length), append(binders, e.binders...)
		p.Edges = append(p.Edges, syntax.Edges{Binders: e.binders, Where: x.inlined(e.where, false), Length: x.inlined(e.length, true)})
	}
	if g.banned != nil {
		s.reads = append(s.reads, g.banned, variable(g.bans))
	}
	s.params = freeVars(binders, s.reads...)
	d := &dijkstra{
		expansion: x, Paths: p, reach: x.newNumber("radius"), away: x.newMark("away", pointers.Number, g.place),
		seen: x.newMark("seen", pointers.Predicate, g.place), open: x.newMark("frontier", pointers.Predicate, g.place),
	}
	if question == search.NextRing {
		x.define(s.name, slices.Concat([]pointers.Term{p.Root}, s.params, []pointers.Term{p.Radius}), d.nextRing()...)
	} else {
		p.Target = x.twin("target", g.place)
		x.define(s.name, slices.Concat([]pointers.Term{p.Root, p.Target}, s.params, []pointers.Term{p.Radius}), d.toTarget(s.params)...)
	}
	x.procedure(s.name).Paths = p
	return s
}

func (d *dijkstra) toTarget(params []pointers.Term) syntax.Block {
	moved := d.remembered(append([]pointers.Term{d.Root}, params...))
	limited := relates(variable(d.Radius), pointers.Less, literal(ram.Unreachable))
	return syntax.Block{
		when(syntax.Any(not(holds(d.Valid)), moved.test), append(moved.record, d.restart()...)...),
		while(syntax.Any(not(holds(d.seen, d.Target)), holds(d.open, d.Target)), append(d.widen(),
			when(syntax.All(holds(d.seen, d.Target), d.within(d.Target)), word(syntax.Break)),
			when(syntax.All(d.pastRadius(), limited), give(variable(d.reach))),
			d.pass())...),
		give(value(atom(d.away, d.Target))),
	}
}

// nextRing expects the radii of one root in ascending order, from a negative one on.
func (d *dijkstra) nextRing() syntax.Block {
	other := d.twin("other", d.Place)
	return syntax.Block{
		when(syntax.Any(not(holds(d.Valid)), relates(variable(d.Radius), pointers.Less, literal(0))), d.restart()...),
		while(nil, append(d.widen(),
			unmarkAll([]pointers.Term{other}, d.Result, other),
			while(some(syntax.Up(other), syntax.All(holds(d.open, other), d.within(other))), d.pass(mark(d.Result, d.Place))),
			when(d.pastRadius(), give(variable(d.reach))))...),
	}
}

func (d *dijkstra) restart() syntax.Block {
	return append(d.detach(d.Root),
		forEach(syntax.Up(d.Place), holds(d.seen, d.Place), unmark(d.seen, d.Place), unmark(d.open, d.Place)),
		mark(d.Valid),
		mark(d.seen, d.Root),
		mark(d.open, d.Root),
		set(atom(d.away, d.Root), literal(0)))
}

func (d *dijkstra) traces() bool {
	return d.Question == search.LastStep || d.Question == search.WholePath
}

// detach forgets from where a place was reached.
func (d *dijkstra) detach(place pointers.Term) syntax.Block {
	if !d.traces() {
		return nil
	}
	other := d.twin("other", d.Place)
	return syntax.Block{unmarkAll([]pointers.Term{other}, d.Result, place, other)}
}

// widen finds the distance of the nearest open place, and returns if there is none.
func (d *dijkstra) widen() syntax.Block {
	first := d.twin("nearest", d.Place)
	nearest := some(syntax.Up(first), holds(d.open, first))
	if !d.uniform() {
		nearest.Rel, nearest.A = pointers.Less, atom(d.away, first)
	}
	return syntax.Block{
		let(d.reach, literal(0)),
		otherwise(when(nearest, set(register(d.reach), value(atom(d.away, first)))), give(literal(ram.Unreachable))),
	}
}

// uniform reports whether each edge has the length 1. Between passes, all open places are then equally far.
func (d *dijkstra) uniform() bool {
	one := literal(1).A
	return !slices.ContainsFunc(d.Edges, func(e syntax.Edges) bool { return e.Length.Op != syntax.Value || !e.Length.A.Equal(one) })
}

func (d *dijkstra) within(place pointers.Term) *syntax.Cond {
	return relates(value(atom(d.away, place)), pointers.LessEqual, variable(d.reach))
}

func (d *dijkstra) pastRadius() *syntax.Cond {
	return relates(variable(d.reach), pointers.Greater, variable(d.Radius))
}

// pass visits the places that are equally far, which saves seeking the nearest for each.
func (d *dijkstra) pass(visit ...*syntax.Stmt) *syntax.Stmt {
	visit = append(visit, unmark(d.open, d.Place))
	for _, e := range d.Edges {
		way := d.newNumber("way")
		improves := not(holds(d.seen, d.Next))
		if !d.uniform() {
			improves = syntax.Any(improves, syntax.All(holds(d.open, d.Next), relates(variable(way), pointers.Less, value(atom(d.away, d.Next)))))
		}
		if d.Banned != nil {
			improves = syntax.All(improves, syntax.Any(equals(d.Bans, 0), not(d.Banned.Clone())))
		}
		arrive := append(d.detach(d.Next), mark(d.seen, d.Next), mark(d.open, d.Next), set(atom(d.away, d.Next), variable(way)))
		if d.traces() {
			arrive = append(arrive, mark(d.Result, d.Next, d.Place))
		}
		follow := syntax.Block{let(way, node(syntax.Plus, variable(d.reach), e.Length))}
		if mayBeNegative(e.Length) { // it counts as 0, since stopping early relies on no way getting shorter
			follow = append(follow, when(relates(variable(way), pointers.Less, variable(d.reach)), set(register(way), variable(d.reach))))
		}
		visit = append(visit, forEach(e.Binders, e.Where, append(follow, when(improves, arrive...))...))
	}
	return forEach(syntax.Up(d.Place), holds(d.open, d.Place), when(d.within(d.Place), visit...))
}

// mayBeNegative is false of a constant length and of a route's, which then need no test.
func mayBeNegative(c *syntax.Cond) bool {
	if c.Op == syntax.Plus || c.Op == syntax.Times {
		return slices.ContainsFunc(c.Subs, mayBeNegative)
	}
	return c.Op != syntax.Truth && (c.Op != syntax.Value || c.A.View != ram.Number || c.A.Value < 0)
}

// change is the test that some variables are not as they were, and what records them.
type change struct {
	test   *syntax.Cond
	record syntax.Block
}

func (x *expansion) remembered(vars []pointers.Term) change {
	var changed []*syntax.Cond
	var record syntax.Block
	for _, v := range vars {
		name := "last-" + x.Vars[v].Name
		if x.typeOf(v) == ram.Numeric {
			last := atom(x.newMark(name, pointers.Number))
			changed, record = append(changed, relates(value(last), pointers.NotEqual, variable(v))), append(record, set(last, variable(v)))
			continue
		}
		last, old := x.newMark(name, pointers.Predicate, v), x.twin("old", v)
		changed, record = append(changed, not(holds(last, v))), append(record, unmarkAll([]pointers.Term{old}, last, old), mark(last, v))
	}
	return change{syntax.Any(changed...), record}
}

func (x *expansion) distance(s *pathSearch, root, target pointers.Term) *syntax.Cond {
	return x.distanceWithin(s, root, target, literal(ram.Unreachable))
}

// distanceWithin is the distance, or else some number that also exceeds a radius.
func (x *expansion) distanceWithin(s *pathSearch, root, target pointers.Term, radius *syntax.Cond) *syntax.Cond {
	return x.invoke(s.name, append([]pointers.Term{root, target}, s.params...), radius)
}

// limitSearch keeps the search for a distance within a number or a variable that it is compared with.
func (x *expansion) limitSearch(distance, other *syntax.Cond) {
	isSettled := other.Op == syntax.Value && (other.A.View == ram.Register || other.A.View == ram.Number && other.A.Places == 0)
	if isSettled && x.searchOf(distance) != nil {
		distance.Subs[len(distance.Subs)-1] = other.Clone()
	}
}

// searchOf is the search that a number is a call of, or nil.
func (x *expansion) searchOf(call *syntax.Cond) *pathSearch {
	for _, s := range x.searches {
		if call.Op == syntax.Invoke && call.Name == s.name {
			return s
		}
	}
	return nil
}

func (x *expansion) reaches(s *pathSearch, root, target pointers.Term) *syntax.Cond {
	return relates(x.distance(s, root, target), pointers.NotEqual, literal(ram.Unreachable))
}

// routeSearch adds the search of a route, which leaves each place of the way marked with the next.
func (x *expansion) routeSearch(g graph) *pathSearch { return x.newPathSearch(search.WholePath, g) }

// along adds the search of a PathLength or a Leads, which follows edges from one of its binders to the other.
func (x *expansion) along(c *syntax.Cond, place, next pointers.Term) *pathSearch {
	question, length := search.Length, literal(1)
	if c.Op == syntax.Leads {
		question = search.LastStep
	}
	if len(c.Subs) > 1 {
		length = c.Subs[1]
	}
	s := x.newPathSearch(question, graph{place: place, kinds: []edges{{syntax.Up(next), next, c.Subs[0], length}}})
	x.searches = append(x.searches, s)
	return s
}

// pathLength searches from the end that was introduced first. The other tends to be
// that of an inner loop, and one search then serves all of its objects.
func (x *expansion) pathLength(c *syntax.Cond) *syntax.Cond {
	from, to, start, end := c.Binders[0].Var, c.Binders[1].Var, c.A.Args[0], c.B.Args[0]
	if start.IsVar() && (!end.IsVar() || end < start) {
		return x.distance(x.along(c, to, from), end, start)
	}
	return x.distance(x.along(c, from, to), start, end)
}

// leads searches backward from the end, so that one search serves every step of the way.
func (x *expansion) leads(c *syntax.Cond) *syntax.Cond {
	from, to := c.Binders[0].Var, c.Binders[1].Var
	s, end, name := x.along(c, to, from), x.twin("end", to), x.name("leads")
	x.define(name, append([]pointers.Term{from, to, end}, s.params...),
		when(syntax.All(x.reaches(s, end, from), holds(s.result, from, to)), give(literal(1))),
		give(literal(0)))
	// The atoms of the edge come first, for a loop over the next place to seek by.
	var tests []*syntax.Cond
	for _, test := range x.inlined(c.Subs[0], false).Conjuncts() {
		if test.Op == syntax.Holds && len(freeVars(c.Binders, test)) == 0 {
			tests = append(tests, substituted(test, []pointers.Term{from, to}, []pointers.Term{c.A.Args[0], c.Var}))
		}
	}
	return syntax.All(append(tests, x.invoke(name, append([]pointers.Term{c.A.Args[0], c.Var, c.B.Args[0]}, s.params...)))...)
}

// expireSearches makes each statement that may change a search's edges say so.
// Undoing takes the marks back with the state, so they stay right.
func (x *expansion) expireSearches() {
	for _, kept := range x.searches {
		kept.reads = x.readings(kept.reads, map[string]bool{})
	}
	x.Body = x.Body.Rewrite(func(b syntax.Block) (out syntax.Block) {
		for _, s := range b {
			out = append(out, s)
			kind := s.Op.Kind()
			if kind.Applies == syntax.NoActions && (!kind.Writes || s.A.View != ram.State) {
				continue
			}
			changes := syntax.ChangesOf(x.Domain, syntax.Block{{Op: s.Op, A: s.A}})
			for _, kept := range x.searches {
				if slices.ContainsFunc(kept.reads, changes.Affect) {
					out = append(out, x.from(s.Origin, unmark(kept.valid))...)
				}
			}
		}
		return out
	})
}

// readings lists the tests and values within some conditions, and within the procedures that they call.
func (x *expansion) readings(conds []*syntax.Cond, followed map[string]bool) (leaves []*syntax.Cond) {
	for c := range (&syntax.Cond{Op: syntax.And, Subs: conds}).Each {
		if c.Op == syntax.Holds || c.Op == syntax.Compare || c.Op == syntax.Value {
			leaves = append(leaves, c)
		} else if c.Ranks() {
			leaves = append(leaves, value(c.A))
		}
		if c.Op != syntax.Invoke || followed[c.Name] {
			continue
		}
		followed[c.Name] = true
		for s := range (syntax.Block{x.procedure(c.Name)}).Each {
			leaves = append(leaves, x.readings([]*syntax.Cond{s.Cond}, followed)...)
		}
	}
	return leaves
}
