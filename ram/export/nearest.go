package export

import (
	"fmt"
	"slices"
	"strconv"

	"bfgp/internal/planning/moves"
	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// goesOutward reports whether a search finds its best match by going outward from
// the movers. That needs a map whose every path can be taken.
func (e *emitter) goesOutward(c *syntax.Cond, plan lower.Search) bool {
	return plan.Nearest != nil && e.maySleep(c) && moves.Of(e.domain, c.A.Func).Exact
}

// searchOutward starts from the first match, which is the answer if none is in reach.
func (e *emitter) searchOutward(c *syntax.Cond, plan lower.Search, results []pointers.Term) {
	e.needs[needsNearest] = true
	given, outward := e.inScope(c.Mentions), plan.Nearest
	if outward.There != nil {
		text := e.partOfSearch("arrived", "The first match whose mover is at its place.", given, e.searchNest(c, *outward.There), results)
		there := each(results, func(t pointers.Term) *variable { return e.fresh("arrived "+e.noun(t), object) })
		e.emit(&stmt{op: declareStmt, vars: there, text: text})
		e.when(compare(there[0].use(), pointers.NotEqual, e.none()), func() { e.give(each(there, (*variable).use)...) })
	}
	first := e.partOfSearch("first", "The first match, near or not.", given, e.searchNest(c, plan.Nest), results)
	best := each(results, func(t pointers.Term) *variable { return e.fresh("best "+e.noun(t), object) })
	e.emit(&stmt{op: declareStmt, vars: best, text: first})
	give := func() { e.give(each(best, (*variable).use)...) }
	e.when(compare(best[0].use(), pointers.Equal, e.none()), give)

	// tryPlaces runs better with each match that a search around the present mover finds to be the best so far.
	tryPlaces := func(search *variable, noted []pointers.Term, better func()) {
		e.eachPlace(c, outward, search, func() {
			key := e.inScope(func(t pointers.Term) bool { return slices.Contains(syntax.VarsOf(c.Binders), t) })
			e.matchAtPlace(c, outward.AtPlace, slices.Concat(given, key), results, func() {
				improves, args := search.use()+".improves", append(each(c.Binders, e.rank), e.terms(noted)...)
				if better == nil {
					e.do(improves, args...)
					return
				}
				e.when(truth(call(improves, args...)), better)
			})
		})
	}
	if outward.Crowd && !c.Subs[0].Any(e.isOpaque) {
		crowd := e.eachInCrowd(c, outward, func(search *variable) { tryPlaces(search, results, nil) })
		for i, v := range best {
			e.assign(v, call(crowd.use()+".result", strconv.Itoa(len(c.Binders)+i), v.use()))
		}
		give()
		return
	}
	search := e.declare(e.fresh("search", nearest), e.construct(nearest))
	e.loop(&stmt{op: whileStmt, test: truth(call(search.use() + ".widens"))}, func(*loop) {
		e.eachMover(c, outward, func() {
			tryPlaces(search, nil, func() {
				for i, t := range results {
					e.assign(best[i], e.term(t))
				}
			})
		})
	})
	give()
}

// construct spells a new object of the runtime.
func (e *emitter) construct(k kind, args ...string) string {
	if e.lang.Language == Go {
		return call("New"+string(k), args...)
	}
	return call(string(k), args...)
}

// eachInCrowd loops over the movers that are awake within each limit, and returns what has noted their searches.
func (e *emitter) eachInCrowd(c *syntax.Cond, plan *lower.Nearest, body func(search *variable)) *variable {
	mover := plan.ByMover.Binders[0].Var
	e.needs[needsCrowd], e.needs[needsSleep], e.needs[needsSeek] = true, true, true
	e.remembering++
	number := strconv.Itoa(e.remembering)
	crowd := e.declare(e.fresh("crowd", throng), e.construct(throng, number, e.route(c.A.Func), e.boolean(plan.Alike)))
	e.loop(&stmt{op: whileStmt, test: truth(call(crowd.use() + ".widens"))}, func(*loop) {
		if plan.Alike {
			e.when(truth(call(crowd.use()+".floods")), func() { e.flood(c, plan, crowd) })
		}
		s := &stmt{op: eachStmt, text: call(call(e.typeOf(mover)+".awake", number, crowd.use()+".level") + ".all")}
		e.loop(s, func(*loop) {
			s.vars = []*variable{e.bind(mover)}
			args := append([]string{e.term(mover)}, e.pattern(c.A, plan.Target)...)
			e.when(truth(call(crowd.use()+".needs", e.term(mover))), func() {
				search := e.declare(e.fresh("search", nearest), call(crowd.use()+".around", args...))
				body(search)
				e.do(crowd.use()+".note", e.term(mover), search.use())
			})
		})
	})
	return crowd
}

// flood tells a crowd which places have a match, and has it go outward from all movers at once.
func (e *emitter) flood(c *syntax.Cond, plan *lower.Nearest, crowd *variable) {
	s := &stmt{op: eachStmt, text: call(e.awake(plan.Target, nil) + ".all")}
	e.loop(s, func(*loop) {
		s.vars = []*variable{e.bind(plan.Target)}
		hasMatch := e.partOfSearch("any match at", "Whether a place has a match.", []pointers.Term{plan.Target}, e.searchNest(c, plan.AtPlace), nil)
		e.do(crowd.use()+".aim", e.term(plan.Target), hasMatch)
	})
	mover := plan.ByMover.Binders[0].Var
	args := each(c.A.Args, func(t pointers.Term) string {
		if t.IsVar() {
			return e.lang.constant("any")
		}
		return e.term(t)
	})
	e.do(crowd.use()+".flood", append([]string{e.typeOf(mover), strconv.Itoa(slices.Index(c.A.Args, mover))}, args...)...)
}

// rank is a number that orders the values of a binder as its loop does.
func (e *emitter) rank(b syntax.Binder) string {
	if b.Down {
		return "-" + e.term(b.Var)
	}
	return e.term(b.Var)
}

// partOfSearch defines a function that gives the first match of some loops, and returns its call.
func (e *emitter) partOfSearch(verb, doc string, params []pointers.Term, n nest, results []pointers.Term) string {
	f := &function{doc: doc, results: slices.Repeat([]kind{object}, len(results))}
	named := results
	if len(results) == 0 {
		named, f.results = params, []kind{boolean}
	}
	f.name = e.names.global(fmt.Sprint(verb, " ", telling(each(named, e.noun))))
	e.defineHelper(f, params, func() { e.searchFirst(n, results) })
	return call(f.name, e.terms(params)...)
}

// eachMover loops over the movers that have a match somewhere.
func (e *emitter) eachMover(c *syntax.Cond, plan *lower.Nearest, body func()) {
	if plan.Movers == 0 {
		body()
		return
	}
	all, count := plan.ByMover, plan.Movers
	movers := nest{binders: all.Binders[:count], levels: all.Levels[:count+1], contexts: all.Contexts}
	rest := nest{binders: all.Binders[count:], levels: append([]lower.Level{{}}, all.Levels[count+1:]...), contexts: all.Contexts[count:]}
	used := usage(unused)
	for _, level := range rest.levels {
		used = used.or(level.Tests)
	}
	e.nest(movers, used, func() {
		var hasMatch expr // the first match serves every mover, unless the other loops read it
		if len(rest.binders) > 0 && slices.ContainsFunc(rest.contexts[0], among(c.Bound())) {
			hasMatch = truth(e.partOfSearch("any match for", "Whether the mover has a match, near or not.", e.inScope(c.Mentions), rest, nil))
		}
		e.when(hasMatch, func() {
			e.stayAwake()
			body()
		})
	})
}

// eachPlace loops over the places that the search's limit lets a mover reach.
func (e *emitter) eachPlace(c *syntax.Cond, plan *lower.Nearest, search *variable, body func()) {
	target := plan.Target
	args := append([]string{e.typeOf(target), e.route(c.A.Func)}, e.pattern(c.A, target)...)
	s := &stmt{op: eachStmt, text: call(search.use()+".places", args...)}
	e.loop(s, func(*loop) {
		if plan.Given {
			s.vars = []*variable{e.fresh("place", object)}
			e.when(compare(s.vars[0].use(), pointers.Equal, e.term(target)), body)
			return
		}
		s.vars = []*variable{e.bind(target)}
		body()
	})
}

// matchAtPlace runs then with the first match that has the values of known.
func (e *emitter) matchAtPlace(c *syntax.Cond, plan lower.Nest, known, results []pointers.Term, then func()) {
	wanted := slices.DeleteFunc(c.Bound(), func(t pointers.Term) bool {
		needed := slices.Contains(results, t) || slices.Contains(syntax.VarsOf(c.Binders), t)
		return !needed || slices.Contains(known, t)
	})
	verb := "match with"
	if len(wanted) == 0 {
		verb = "matches"
	}
	text := e.partOfSearch(verb, "The rest of the search, at one place.", known, e.searchNest(c, plan), wanted)
	if len(wanted) == 0 {
		e.when(truth(text), then)
		return
	}
	init := &stmt{op: declareStmt, text: text, vars: each(wanted, e.bind)}
	e.branch(step{init: init, test: compare(init.vars[0].use(), pointers.NotEqual, e.none())}, then, func() {})
}
