package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// expandConditions rewrites every condition and number, but for the keys of a Choose.
// Whatever needs a loop becomes a procedure, with the variables that it uses as parameters.
func (x *expansion) expandConditions() {
	for s := range x.Body.Each {
		if s.Op == syntax.Make && s.Cond.Any(hasHole) {
			s.Op, s.Cond = syntax.Hole, nil
		}
		if s.Cond == nil {
			continue
		}
		x.origin = s.Origin
		s.Cond = s.Cond.Rewrite(func(c *syntax.Cond) *syntax.Cond {
			if s.Op == syntax.Choose && c == s.Cond {
				return c
			}
			return x.condition(c)
		})
	}
}

// condition rewrites a node whose parts have been rewritten.
func (x *expansion) condition(c *syntax.Cond) *syntax.Cond {
	switch {
	case c.Op == syntax.Holds && hasBlank(c.A.Args):
		return x.withAnyObjects(c.A)
	case c.Op == syntax.Count:
		return x.total("count", c.Binders, c.Subs[0], literal(1))
	case c.Op == syntax.Sum:
		return x.total("sum", c.Binders, c.Subs[0], c.Subs[1])
	case c.Op == syntax.Some && len(c.Subs) > 1:
		return x.bestMatch(c)
	case (c.Op == syntax.PathLength || c.Op == syntax.Leads) && hasHole(c):
		return node(syntax.Unknown)
	case c.Op == syntax.PathLength:
		return x.pathLength(c)
	case c.Op == syntax.Leads:
		return x.leads(c)
	case c.Op == syntax.Relates:
		x.limitSearch(c.Subs[0], c.Subs[1])
		x.limitSearch(c.Subs[1], c.Subs[0])
	}
	return c
}

// function adds a procedure about the matches of a query, and returns its call.
func (x *expansion) function(purpose string, binders []syntax.Binder, reads []*syntax.Cond, body ...*syntax.Stmt) *syntax.Cond {
	name, params := x.name(purpose, x.Vars[binders[0].Var].Name), freeVars(binders, reads...)
	x.define(name, params, body...)
	return x.invoke(name, params)
}

func (x *expansion) total(purpose string, binders []syntax.Binder, where, term *syntax.Cond) *syntax.Cond {
	total := x.newNumber("total")
	return x.function(purpose, binders, []*syntax.Cond{where, term},
		let(total, literal(0)),
		forEach(binders, where, add(total, term)),
		give(variable(total)))
}

// bestMatch finds the best value of each key in turn, among the matches that have
// the best values of the keys before it.
func (x *expansion) bestMatch(c *syntax.Cond) *syntax.Cond {
	bests, where := make([]*syntax.Cond, len(c.Subs)-1), c.Subs[0]
	for i, key := range c.Subs[1:] {
		best, near := x.newNumber("best"), x.nearnessOf(c.Binders, where, key)
		var finds *syntax.Cond
		switch {
		case near != nil && x.canMark(c):
			var tied *syntax.Cond
			finds, tied = x.nearestPlaces(near, where)
			where = syntax.All(tied, where)
		case near != nil:
			finds, where = x.bestValue(c.Binders, where, key), near.early(where, x.compared(near, pointers.Equal, best))
		case key.Op == syntax.Prefer:
			finds, where = x.bestValue(c.Binders, where, key), syntax.All(where, syntax.Any(equals(best, 0), key.Subs[0]))
		default:
			finds, where = x.bestValue(c.Binders, where, key), syntax.All(where, relates(key.Subs[0], pointers.Equal, variable(best)))
		}
		bests[i] = &syntax.Cond{Op: syntax.Bind, Binders: syntax.Up(best), Subs: []*syntax.Cond{finds}}
	}
	return some(c.Binders, syntax.All(slices.Concat(bests, []*syntax.Cond{where})...))
}

// standsForKey reports whether a test is one that bestMatch has added, and that reads no number of its own.
func (x *expansion) standsForKey(c *syntax.Cond) bool {
	return c.Op == syntax.Bind || c.Op == syntax.Holds && c.A.View == ram.State && slices.Contains(x.ties, c.A.Func)
}

// bestValue is that of a key over the matches of a query: for a preference, 1 if any meets it.
func (x *expansion) bestValue(binders []syntax.Binder, where, key *syntax.Cond) *syntax.Cond {
	where, measure := where.Clone(), key.Subs[0].Clone()
	reads := []*syntax.Cond{where, measure}
	if key.Op == syntax.Prefer {
		return x.function("preferred", binders, reads,
			when(some(binders, syntax.All(where, measure)), give(literal(1))),
			give(literal(0)))
	}
	best, found, this := x.newNumber("best"), x.newNumber("found"), x.newNumber("value")
	if near := x.nearnessOf(binders, where, key); near != nil {
		where = near.early(where, syntax.Any(equals(found, 0), x.compared(near, pointers.Less, best)))
	}
	return x.function("best", binders, reads,
		let(best, literal(0)),
		let(found, literal(0)),
		forEach(binders, where,
			let(this, measure),
			when(syntax.Any(equals(found, 0), relates(variable(this), better(key), variable(best))),
				set(register(best), variable(this)),
				set(register(found), literal(1)))),
		give(variable(best)))
}

// better is how the better value of a numeric key stands to the worse.
func better(key *syntax.Cond) pointers.Relation {
	if key.Op == syntax.Maximize {
		return pointers.Greater
	}
	return pointers.Less
}

func hasHole(c *syntax.Cond) bool { return syntax.Site{Cond: c}.HasHole() }

func hasBlank(args []pointers.Term) bool { return slices.Contains(args, syntax.Blank) }

// named returns an atom or an action with a new variable for each blank.
func (x *expansion) named(o ram.Operand) (_ ram.Operand, vars []pointers.Term) {
	o = syntax.CloneOperand(o)
	for i, arg := range o.Args {
		if arg != syntax.Blank {
			continue
		}
		if o.View == ram.Can {
			param := x.Domain.Schemas[o.Schema].Vars[i]
			o.Args[i] = x.NewVar(param.Name, param.Type)
		} else {
			of := x.Domain.Functions[o.Func].Params[i]
			o.Args[i] = x.NewVar(x.Domain.Types[of].Name, of)
		}
		vars = append(vars, o.Args[i])
	}
	return o, vars
}

// withAnyObjects is the condition that some objects for its blanks make an operand hold.
func (x *expansion) withAnyObjects(o ram.Operand) *syntax.Cond {
	o, vars := x.named(o)
	return some(syntax.Up(vars...), x.sought(o, vars))
}

// sought is the condition that an operand holds. For an action it starts with the
// atoms of the precondition from whose indexes the variables can be drawn.
func (x *expansion) sought(o ram.Operand, vars []pointers.Term) *syntax.Cond {
	var tests []*syntax.Cond
	if o.View == ram.Can {
		for _, test := range x.preconditions(o) {
			if test.Op == syntax.Holds && slices.ContainsFunc(vars, test.Mentions) {
				tests = append(tests, test)
			}
		}
	}
	return syntax.All(append(x.narrowestFirst(tests), syntax.Is(o))...)
}

// narrowestFirst sorts tests, of which the first atom drives a loop. Atoms with more
// arguments, and then those that change, tend to leave fewer objects than a kind such as place(x).
func (x *expansion) narrowestFirst(tests []*syntax.Cond) []*syntax.Cond {
	narrowness := func(test *syntax.Cond) int {
		switch {
		case test.Op != syntax.Holds:
			return 0
		case x.static(test):
			return 2 * len(test.A.Args)
		}
		return 2*len(test.A.Args) + 1
	}
	slices.SortStableFunc(tests, func(a, b *syntax.Cond) int { return narrowness(b) - narrowness(a) })
	return tests
}

// preconditions lists the literals that an action needs.
func (x *expansion) preconditions(action ram.Operand) (literals []*syntax.Cond) {
	for _, conjunct := range x.Domain.Schemas[action.Schema].Pre.Conjuncts() {
		f, positive := conjunct.Positive()
		var test *syntax.Cond
		switch f.Op {
		case pointers.Holds:
			test = holds(f.Atom.Func, f.Atom.Substitute(action.Args).Args...)
		case pointers.Same:
			sides := pointers.Atom{Args: f.Terms}.Substitute(action.Args).Args
			test = same(sides[0], sides[1])
		default:
			continue
		}
		if !positive {
			test = not(test)
		}
		literals = append(literals, test)
	}
	return literals
}

// static reports whether a condition has the same value in every state.
func (x *expansion) static(c *syntax.Cond) bool {
	fixed := func(o ram.Operand) bool {
		return o.View == ram.State && x.Domain.Static(o.Func) || o.View.ReadsGoal() || o.View == ram.Same || o.View == ram.Index || o.View == ram.Number
	}
	return !c.Any(func(c *syntax.Cond) bool {
		return c.Op == syntax.Invoke || c.Op == syntax.Unknown || !fixed(c.A) || !fixed(c.B)
	})
}
