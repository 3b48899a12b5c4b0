package export

import (
	"slices"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// A loop of makes may be repeated as often as a tower has blocks, and do little in each pass. So its
// first variable comes from a search, in which the objects with nothing to do sleep from pass to pass.

// nextToMake defines that search for a loop, and returns what spells its call after an object. It is nil if the loop has none.
func (e *emitter) nextToMake(s *syntax.Stmt) func(after string) string {
	matters := mattersIf(s.Body)
	if len(e.loops) == 0 || s.Once || s.Cond == nil || matters == nil {
		return nil
	}
	first := s.Binders[0].Var
	c := &syntax.Cond{Op: syntax.Some, Binders: s.Binders, Subs: []*syntax.Cond{syntax.All(s.Cond, matters)}}
	if c.Any(e.isOpaque) || e.lookup(first) != nil || syntax.ChangesOf(e.domain, s.Body).Moves(first) {
		return nil
	}
	n := e.searchNest(c, lower.PlanSearch(e.domain, c).Nest)
	if !n.remembers(0) {
		return nil
	}
	given := e.inScope(c.Mentions)
	n.after = &variable{name: e.names.local("previous", e.live), kind: object, term: noTerm}
	f := &function{
		name: e.names.global("next " + e.noun(first)), params: []*variable{n.after}, results: []kind{object},
		doc: "The next " + e.noun(first) + " for which a loop has something to make.",
	}
	e.defineHelper(f, given, func() { e.searchFirst(n, []pointers.Term{first}) })
	return func(after string) string { return call(f.name, slices.Insert(e.terms(given), 0, after)...) }
}

// mattersIf is a condition without which a block of makes does nothing. It is nil for any other block.
func mattersIf(b syntax.Block) *syntax.Cond {
	if len(b) == 0 || b[0].Needless == nil {
		return nil
	}
	var causes []*syntax.Cond
	for _, s := range b {
		switch {
		case s.Needless != nil:
			causes = append(causes, syntax.Negate(s.Needless.Clone()))
		case s.Op == syntax.If && len(s.Else) == 0:
			causes = append(causes, s.Cond)
		default:
			return nil
		}
	}
	return syntax.Any(causes...)
}

// skipping emits a loop over the objects that a search gives, one after another.
func (e *emitter) skipping(v pointers.Term, next func(after string) string, body func(*loop)) {
	start := next(e.none())
	object := e.declare(e.bind(v), start)
	e.loop(&stmt{op: whileStmt, test: compare(object.use(), pointers.NotEqual, e.none())}, func(l *loop) {
		l.advance = func() { e.assign(object, next(object.use())) }
		body(l)
	})
	object.term = noTerm // its name stays taken in this block
}
