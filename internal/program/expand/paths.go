package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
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

// pathSearch is Dijkstra's algorithm as a procedure on marks. It is given a root, a
// target and the other variables that its edges use, and returns the distance. It
// stops once that is sure, and goes on from there if it is next asked about the same root.
type pathSearch struct {
	name   string
	params []pointers.Term
	reads  []*syntax.Cond
	valid  pointers.FuncID // its marks are those of the present state
	before pointers.FuncID // before(y, x): the shortest path from the root reaches y from x
}

// newPathSearch adds a search along edges that lead from the variable place.
func (x *expansion) newPathSearch(place pointers.Term, kinds []edges) *pathSearch {
	s := &pathSearch{name: x.name("path-length")}
	binders := syntax.Up(place)
	for _, e := range kinds {
		s.reads, binders = append(s.reads, e.where, e.length), append(binders, e.binders...)
	}
	s.params = freeVars(binders, s.reads...)
	root, target, other := x.twin("root", place), x.twin("target", place), x.twin("other", place)
	s.valid, s.before = x.newMark("searched", pointers.Predicate), x.newMark("before", pointers.Predicate, place, place)
	seen, open := x.newMark("seen", pointers.Predicate, place), x.newMark("frontier", pointers.Predicate, place)
	distance := x.newMark("away", pointers.Number, place)

	resumes := []*syntax.Cond{holds(s.valid)}
	restart := syntax.Block{forEach(syntax.Up(place), holds(seen, place),
		unmark(seen, place),
		unmark(open, place),
		set(atom(distance, place), literal(0)),
		unmarkAll([]pointers.Term{other}, s.before, place, other))}
	for _, given := range append([]pointers.Term{root}, s.params...) {
		unchanged, record := x.remembered(given)
		resumes, restart = append(resumes, unchanged), append(restart, record...)
	}
	restart = append(restart, mark(s.valid), mark(seen, root), mark(open, root))

	visit := syntax.Block{unmark(open, place)}
	for _, e := range kinds {
		way := x.newNumber("way")
		shorter := syntax.All(holds(open, e.next), relates(variable(way), pointers.Less, value(atom(distance, e.next))))
		visit = append(visit, forEach(e.binders, e.where,
			let(way, node(syntax.Plus, value(atom(distance, place)), e.length)),
			when(syntax.Any(not(holds(seen, e.next)), shorter),
				mark(seen, e.next),
				mark(open, e.next),
				set(atom(distance, e.next), variable(way)),
				unmarkAll([]pointers.Term{other}, s.before, e.next, other),
				mark(s.before, e.next, place))))
	}
	// Places that are equally far are visited in one pass, which saves seeking the nearest for each.
	first, radius := x.twin("nearest", place), x.newNumber("radius")
	nearest := some(syntax.Up(first), holds(open, first))
	nearest.Rel, nearest.A = pointers.Less, atom(distance, first)
	within := func(p pointers.Term) *syntax.Cond {
		return relates(value(atom(distance, p)), pointers.LessEqual, variable(radius))
	}
	x.define(s.name, append([]pointers.Term{root, target}, s.params...),
		when(not(syntax.All(resumes...)), restart...),
		while(syntax.Any(not(holds(seen, target)), holds(open, target)),
			let(radius, literal(0)),
			otherwise(when(nearest, set(register(radius), value(atom(distance, first)))), give(literal(ram.Unreachable))),
			when(syntax.All(holds(seen, target), within(target)), word(syntax.Break)),
			forEach(syntax.Up(place), holds(open, place), when(within(place), visit...))),
		give(value(atom(distance, target))))
	return s
}

// remembered returns the test that a variable is as it was, and what records it.
func (x *expansion) remembered(v pointers.Term) (unchanged *syntax.Cond, record syntax.Block) {
	name := "last-" + x.Vars[v].Name
	if x.typeOf(v) == ram.Numeric {
		last := x.newMark(name, pointers.Number)
		return relates(value(atom(last)), pointers.Equal, variable(v)), syntax.Block{set(atom(last), variable(v))}
	}
	last, old := x.newMark(name, pointers.Predicate, v), x.twin("old", v)
	return holds(last, v), syntax.Block{unmarkAll([]pointers.Term{old}, last, old), mark(last, v)}
}

func (x *expansion) distance(s *pathSearch, root, target pointers.Term) *syntax.Cond {
	return x.invoke(s.name, append([]pointers.Term{root, target}, s.params...))
}

func (x *expansion) reaches(s *pathSearch, root, target pointers.Term) *syntax.Cond {
	return relates(x.distance(s, root, target), pointers.NotEqual, literal(ram.Unreachable))
}

// along adds the search of a PathLength or a Leads, which follows edges from one of its binders to the other.
func (x *expansion) along(c *syntax.Cond, place, next pointers.Term) *pathSearch {
	length := literal(1)
	if len(c.Subs) > 1 {
		length = c.Subs[1]
	}
	s := x.newPathSearch(place, []edges{{syntax.Up(next), next, c.Subs[0], length}})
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
		when(syntax.All(x.reaches(s, end, from), holds(s.before, from, to)), give(literal(1))),
		give(literal(0)))
	// The atoms of the edge come first, for a loop over the next place to seek by.
	var tests []*syntax.Cond
	for _, test := range c.Subs[0].Conjuncts() {
		if test.Op == syntax.Holds && len(freeVars(c.Binders, test)) == 0 {
			tests = append(tests, substituted(test, []pointers.Term{from, to}, []pointers.Term{c.A.Args[0], c.Var}))
		}
	}
	return syntax.All(append(tests, x.invoke(name, append([]pointers.Term{c.A.Args[0], c.Var, c.B.Args[0]}, s.params...)))...)
}

// expireSearches makes each statement that may change a search's edges say so.
// Undoing takes the marks back with the state, so they stay right.
func (x *expansion) expireSearches() {
	for _, search := range x.searches {
		search.reads = x.readings(search.reads, map[string]bool{})
	}
	x.Body = x.Body.Rewrite(func(b syntax.Block) (out syntax.Block) {
		for _, s := range b {
			out = append(out, s)
			kind := s.Op.Kind()
			if kind.Applies == syntax.NoActions && (!kind.Writes || s.A.View != ram.State) {
				continue
			}
			changes := syntax.ChangesOf(x.Domain, syntax.Block{{Op: s.Op, A: s.A}})
			for _, search := range x.searches {
				if slices.ContainsFunc(search.reads, changes.Affect) {
					out = append(out, x.from(s.Origin, unmark(search.valid))...)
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
