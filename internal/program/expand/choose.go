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
	trivial := func(key *syntax.Cond) bool { return key.Op == syntax.Prefer && len(key.Subs[0].Conjuncts()) == 0 }
	c.free = slices.ContainsFunc(keys, trivial)
	keys = slices.DeleteFunc(slices.Clone(keys), trivial)
	own := s.Cond.Subs[0]
	where := syntax.All(slices.Concat(x.prefixTests(c.binders, own), []*syntax.Cond{own}, x.staticNeeds(s.Cond.Bound(), rest))...)
	favourite := c.findFavourite(where, keys)
	chosen := section(c.done, slices.Concat(favourite, c.byKeys(where, keys), a.idleFailure())...)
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
	free    bool           // it prefers "true", so no match is a guess
	unmet   []*syntax.Cond // by preference: the matches now being tried do not meet it

	favourite *favourite // nil unless one is looked for
}

// byKeys loops over the values of the first key, the best first, and tries the matches with each.
func (c *choice) byKeys(where *syntax.Cond, keys []*syntax.Cond) syntax.Block {
	isPreference := func(key *syntax.Cond) bool { return key.Op == syntax.Prefer }
	switch {
	case c.unmet != nil && !slices.ContainsFunc(keys, isPreference):
		return c.rationed(where, keys)
	case len(keys) == 0:
		return c.tryMatches(where)
	case isPreference(keys[0]):
		return c.byPreference(where, keys)
	}
	key, level, begun := keys[0], c.newNumber("level"), c.newNumber("begun")
	untried := syntax.All(where.Clone(), syntax.Any(equals(begun, 0), relates(variable(level), better(key), key.Subs[0].Clone())))
	next := set(register(level), c.bestValue(c.binders, untried, key))
	matches := c.byKeys(syntax.All(where, relates(key.Subs[0].Clone(), pointers.Equal, variable(level))), keys[1:])
	// The test stands apart from the loop, whose body introduces the same variables.
	exhausted := when(not(some(c.binders, untried)), word(syntax.Break))
	return syntax.Block{
		let(level, literal(0)),
		let(begun, literal(0)),
		while(nil, slices.Concat(c.levelOr(level, key, exhausted, next), syntax.Block{set(register(begun), literal(1))}, matches)...),
	}
}

// byPreference tries the matches that meet the first key, and then the others. One loop serves
// both, and cannot seek by the preference. So a search that can asks first whether any meets it.
func (c *choice) byPreference(where *syntax.Cond, keys []*syntax.Cond) syntax.Block {
	preferred := keys[0].Subs[0]
	met := c.newNumber("preferred")
	if !c.free {
		c.unmet = append(c.unmet, equals(met, 0))
	}
	meets := syntax.Any(syntax.All(equals(met, 1), preferred.Clone()), syntax.All(equals(met, 0), not(preferred.Clone())))
	matches := c.byKeys(syntax.All(where, meets), keys[1:])
	return syntax.Block{
		let(met, literal(0)),
		when(c.favourite.orPending(some(c.binders, syntax.All(preferred.Clone(), where.Clone()))), set(register(met), literal(1))),
		while(relates(variable(met), pointers.GreaterEqual, literal(0)), append(matches, add(met, literal(-1)))...),
	}
}

// rationed goes on with matches that are guesses if they meet none of the preferences, unless no guess is left.
func (c *choice) rationed(where *syntax.Cond, keys []*syntax.Cond) syntax.Block {
	guess, allowed, outer := syntax.All(c.unmet...), c.newNumber("guesses"), c.outer
	inner := *outer
	inner.guesses, c.outer, c.unmet = allowed, &inner, nil
	return syntax.Block{
		let(allowed, variable(outer.guesses)),
		when(guess, add(allowed, literal(-1))),
		otherwise(
			when(relates(variable(allowed), pointers.GreaterEqual, literal(0)), c.byKeys(where, keys)...),
			when(syntax.All(equals(outer.refused, 0), some(c.binders, where.Clone())), set(register(outer.refused), literal(refusedAGuess)))),
	}
}

// tryMatches tries those that are equal in all keys.
func (c *choice) tryMatches(where *syntax.Cond) syntax.Block {
	inner := *c.outer
	inner.choice, inner.depth, inner.idle = c.name("match"), inner.depth+1, true
	matches := forEach(c.binders, where, slices.Concat(
		syntax.Block{word(syntax.Try)},
		c.toTheEnd(c.rest, &inner),
		syntax.Block{word(syntax.Keep), exit(syntax.Break, c.done)})...)
	matches.Name = inner.choice
	c.skipToFavourite(matches)
	c.expansion.origin = c.origin
	return syntax.Block{matches}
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
