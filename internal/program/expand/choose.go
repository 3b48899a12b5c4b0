package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// choose runs the rest of a block for each match in turn, in the order of the keys,
// until it does not fail.
func (x *expansion) choose(s *syntax.Stmt, rest syntax.Block, a *attempt) syntax.Block {
	c := &choice{expansion: x, binders: s.Cond.Binders, outer: a, rest: rest, origin: s.Origin, done: x.name("chosen")}
	keys := s.Cond.Subs[1:]
	if s.Cond.Ranks() {
		keys = []*syntax.Cond{node(syntax.Minimize, value(s.Cond.A))}
		if s.Cond.Rel == pointers.Greater {
			keys[0].Op = syntax.Maximize
		}
	}
	where := syntax.All(append([]*syntax.Cond{s.Cond.Subs[0]}, x.staticNeeds(s.Cond.Bound(), rest)...)...)
	chosen := section(c.done, append(c.byKeys(where, keys), a.failure()...)...)
	chosen.Comments, chosen.Remark = s.Comments, s.Remark
	return syntax.Block{chosen}
}

// staticNeeds lists the static preconditions, of the actions that are sure to
// follow, which rule out a match at once.
func (x *expansion) staticNeeds(chosen []pointers.Term, rest syntax.Block) (needs []*syntax.Cond) {
	unknown := []pointers.Term{syntax.Blank, syntax.HoleArg}
	for _, s := range rest {
		switch s.Op {
		case syntax.Make, syntax.Travel, syntax.MarkAtom, syntax.UnmarkAtom:
		case syntax.Choose:
			unknown = append(unknown, s.Introduces()...)
		case syntax.Act:
			for _, test := range x.preconditions(s.A) {
				decidable := slices.ContainsFunc(chosen, test.Mentions) && !slices.ContainsFunc(unknown, test.Mentions)
				if decidable && x.static(test) {
					needs = append(needs, test)
				}
			}
		default:
			return needs
		}
	}
	return needs
}

// choice is a Choose while its loops are being written.
type choice struct {
	*expansion
	binders []syntax.Binder
	outer   *attempt
	rest    syntax.Block
	origin  *syntax.Stmt
	done    string         // the block to leave with a match that works
	unmet   []*syntax.Cond // by preference: the matches now being tried do not meet it
}

// byKeys loops over the values of the first key, the best first, and tries the matches with each.
func (c *choice) byKeys(where *syntax.Cond, keys []*syntax.Cond) syntax.Block {
	if len(keys) == 0 {
		return c.tryMatches(where)
	}
	key := keys[0]
	if key.Op == syntax.Prefer {
		met := c.newNumber("preferred")
		c.unmet = append(c.unmet, equals(met, 0))
		meets := syntax.Any(syntax.All(equals(met, 1), key.Subs[0].Clone()), syntax.All(equals(met, 0), not(key.Subs[0].Clone())))
		matches := c.byKeys(syntax.All(where, meets), keys[1:])
		return syntax.Block{
			let(met, literal(1)),
			while(relates(variable(met), pointers.GreaterEqual, literal(0)), append(matches, add(met, literal(-1)))...),
		}
	}
	level, begun := c.newNumber("level"), c.newNumber("begun")
	untried := syntax.All(where.Clone(), syntax.Any(equals(begun, 0), relates(variable(level), better(key), key.Subs[0].Clone())))
	next := syntax.Block{set(register(level), c.bestValue(c.binders, untried, key)), set(register(begun), literal(1))}
	matches := c.byKeys(syntax.All(where, relates(key.Subs[0].Clone(), pointers.Equal, variable(level))), keys[1:])
	// The test stands apart from the loop, whose body introduces the same variables.
	exhausted := when(not(some(c.binders, untried)), word(syntax.Break))
	return syntax.Block{
		let(level, literal(0)),
		let(begun, literal(0)),
		while(nil, slices.Concat(syntax.Block{exhausted}, next, matches)...),
	}
}

// tryMatches tries those that are equal in all keys. They are guesses if they meet none of the preferences.
func (c *choice) tryMatches(where *syntax.Cond) syntax.Block {
	inner := *c.outer
	inner.choice, inner.depth = c.name("match"), inner.depth+1
	if len(c.unmet) > 0 {
		inner.guesses = c.newNumber("guesses")
	}
	matches := forEach(c.binders, where, slices.Concat(
		syntax.Block{word(syntax.Try)},
		c.toTheEnd(c.rest, &inner),
		syntax.Block{word(syntax.Keep), exit(syntax.Break, c.done)})...)
	matches.Name = inner.choice
	c.expansion.origin = c.origin
	if len(c.unmet) == 0 {
		return syntax.Block{matches}
	}
	return syntax.Block{
		let(inner.guesses, variable(c.outer.guesses)),
		when(syntax.All(c.unmet...), add(inner.guesses, literal(-1))),
		otherwise(
			when(relates(variable(inner.guesses), pointers.GreaterEqual, literal(0)), matches),
			when(some(c.binders, where.Clone()), set(register(inner.refused), literal(1)))),
	}
}

// toTheEnd is the rest of a block and, if the method ends there, the test that it has succeeded.
func (x *expansion) toTheEnd(rest syntax.Block, a *attempt) syntax.Block {
	is := func(op syntax.StmtOp) bool {
		return slices.ContainsFunc(rest, func(s *syntax.Stmt) bool { return s.Op == op })
	}
	finds, chooses := is(syntax.Find), is(syntax.Choose)
	out := x.block(rest, a)
	if finds { // one that has no match skips only this much
		out = syntax.Block{section(x.name("steps"), out...)}
	}
	if a.top && (finds || !chooses) { // a later choice has made the test
		out = append(out, x.from(a.origin, a.require(a.end))...)
	}
	return out
}
