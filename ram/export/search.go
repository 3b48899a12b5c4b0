package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// This file turns each Some into a function of its own, unless one look-up in an
// index decides it.

// searchKey identifies such a function, for a condition that is emitted twice.
type searchKey struct {
	cond      *syntax.Cond
	signature string
}

// search is a Some whose variables nothing needs.
func (e *emitter) search(c *syntax.Cond) expr {
	if first, ok := e.lookUpFirst(c); ok {
		return compare(first, pointers.NotEqual, e.none())
	}
	return truth(e.searchCall(c, nil))
}

// bindingSearch declares the variables of a Some that are used. They are NONE if it fails.
func (e *emitter) bindingSearch(c *syntax.Cond, used usage) step {
	results := slices.DeleteFunc(c.Bound(), func(t pointers.Term) bool { return !used(t) })
	if e.isNumber(results[0]) { // only an object can tell of a failure
		results = slices.Insert(results, 0, c.Binders[0].Var)
	}
	text, ok := e.lookUpFirst(c)
	if !ok {
		text = e.searchCall(c, results)
	}
	init := &stmt{op: declareStmt, text: text, vars: each(results, e.bind)}
	return step{init: init, test: compare(init.vars[0].use(), pointers.NotEqual, e.none())}
}

func (e *emitter) lookUpFirst(c *syntax.Cond) (string, bool) {
	b, conds := c.Binders[0], c.Subs[0].Conjuncts()
	switch {
	case len(c.Binders) > 1 || c.Rel != 0:
	case len(conds) == 0:
		return e.start(b.Var, b.Down), true
	case len(conds) == 1 && !b.Down && lower.Levels(e.domain, c.Binders, conds[0], nil)[1].Seeks:
		return e.seek(e.typeOf(b.Var)+".find", conds[0], b.Var), true
	}
	return "", false
}

func (e *emitter) searchCall(c *syntax.Cond, results []pointers.Term) string {
	params := e.inScope(c.Mentions)
	key := searchKey{c, fmt.Sprint(params, results)}
	if e.searches[key] == "" {
		f := &function{results: each(results, e.kindOf)}
		verb, named := "find", results
		if len(results) == 0 {
			verb, named, f.results = "some", c.Bound(), []kind{boolean}
		}
		f.name = e.names.global(verb + " " + cmp.Or(e.purpose(c, results), telling(each(named, e.noun))))
		f.doc = verb + strings.TrimPrefix(printer.Stmt(e.tree, &syntax.Stmt{Op: syntax.Find, Cond: c}), "find")
		e.searches[key] = f.name
		e.defineHelper(f, params, func() { e.searchBody(c, results) })
	}
	return call(e.searches[key], e.terms(params)...)
}

// purpose names a search for the first action that takes one of its results, as in "ball to drop".
func (e *emitter) purpose(c *syntax.Cond, results []pointers.Term) string {
	for _, s := range e.guarded[c] {
		i := slices.IndexFunc(s.A.Args, func(t pointers.Term) bool { return slices.Contains(results, t) })
		if s.Op == syntax.Act && i >= 0 {
			return e.noun(s.A.Args[i]) + " to " + words(e.domain.Schemas[s.A.Schema].Name, "action")
		}
	}
	return ""
}

// guardedBlocks maps each condition to the statements that run if it holds.
func guardedBlocks(t *syntax.Tree) map[*syntax.Cond]syntax.Block {
	guarded := map[*syntax.Cond]syntax.Block{}
	for at := range t.Body.Walk() {
		guarded[at.Cond] = at.Guarded()
	}
	return guarded
}

// telling picks two nouns for the name of a search, passing over the likes of s1.
func telling(nouns []string) string {
	if long := slices.DeleteFunc(slices.Clone(nouns), func(noun string) bool { return len(noun) < 3 }); len(nouns) > 2 && len(long) > 0 {
		nouns = long
	}
	return strings.Join(nouns[:min(len(nouns), 2)], " ")
}

func (e *emitter) searchBody(c *syntax.Cond, results []pointers.Term) {
	plan := lower.PlanSearch(e.domain, c)
	switch {
	case len(results) == 0 || !c.Ranks():
		e.searchFirst(e.searchNest(c, plan.Nest), results)
	case e.goesOutward(c, plan) && !slices.ContainsFunc(results, e.isNumber):
		e.searchOutward(c, plan, results)
	default:
		e.searchBest(c, e.searchNest(c, plan.Nest), results)
	}
}

func among(terms []pointers.Term) usage {
	return func(t pointers.Term) bool { return slices.Contains(terms, t) }
}

// searchFirst gives some variables of the first match, or else whether there is one.
func (e *emitter) searchFirst(n nest, results []pointers.Term) {
	found, failed := func() { e.give(e.terms(results)...) }, each(results, e.nothing)
	if len(results) == 0 {
		found, failed = func() { e.give(e.lang.yes) }, []string{e.lang.no}
	}
	e.nest(n, among(results), found)
	if !e.ended() {
		e.give(failed...)
	}
}

// best is the best match so far.
type best struct {
	beaten  *syntax.Cond // stands among the tests for "this match is better"
	value   *variable
	objects []*variable
}

func (e *emitter) beats() expr {
	b := e.best
	return join(anyOf, compare(b.objects[0].use(), pointers.Equal, e.none()),
		e.compareNumbers(e.number(b.beaten.A), b.beaten.Rel, b.value.use(), e.readsVarying(b.beaten.A)))
}

func (e *emitter) searchBest(c *syntax.Cond, n nest, results []pointers.Term) {
	b := &best{beaten: &syntax.Cond{Op: syntax.Compare, A: c.A, Rel: c.Rel}}
	for _, t := range results {
		b.objects = append(b.objects, e.declare(e.fresh("best "+e.noun(t), e.kindOf(t)), e.nothing(t)))
	}
	b.value, e.best = e.declare(e.fresh("best value", number), e.lang.zero), b
	prune(n, b.beaten)
	give := func() { e.give(each(b.objects, (*variable).use)...) }
	e.nest(n, among(results), func() {
		if n.contexts != nil && len(n.levels[len(n.binders)].Again) == 0 { // or else the test of its key has seen to that
			e.stayAwake()
		}
		for i, t := range results {
			e.assign(b.objects[i], e.term(t))
		}
		e.assign(b.value, e.number(c.A))
		if c.A.View == ram.Distance && c.Rel == pointers.Less {
			e.when(compare(b.value.use(), pointers.Equal, "0"), give)
		}
	})
	give()
}

// prune adds a test as far out as its variables allow, and before any nested
// search that does not bind them. Each match makes it false again.
func prune(n nest, test *syntax.Cond) {
	binds := func(c *syntax.Cond) bool { return slices.ContainsFunc(c.Bound(), test.Mentions) }
	depth := len(n.binders)
	for depth > 0 && !test.Mentions(n.binders[depth-1].Var) && !slices.ContainsFunc(n.levels[depth].Tests, binds) {
		depth--
	}
	level := &n.levels[depth]
	at := len(level.Tests)
	for at > 0 && level.Tests[at-1].Op == syntax.Some && !binds(level.Tests[at-1]) {
		at--
	}
	level.Tests, level.Again = slices.Insert(level.Tests, at, test), append(level.Again, test)
}
