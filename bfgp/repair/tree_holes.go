package repair

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// close gives each hole the plainest meaning, so that a partial program runs to
// its end and shows how far it gets: a statement is nothing, a condition is true,
// a number is 0, and an argument is the likeliest in scope.
func (f *treeForm) close(body syntax.Block) syntax.Block {
	if !f.holes {
		return body
	}
	body = body.Clone()
	for at := range body.Walk() {
		switch {
		case !at.HasHole():
		case at.Cond == nil:
			f.closeStmt(at.Stmt, at.Scope)
		default:
			f.closeCond(at)
		}
	}
	return body.Rewrite(tidy)
}

func (f *treeForm) closeStmt(s *syntax.Stmt, scope []pointers.Term) {
	filled := f.guess(&s.A, scope)
	if !filled {
		*s = syntax.Stmt{Op: syntax.Hole}
	}
}

// closeCond leaves a hole open where nothing fits it, and nothing can stand for its node.
func (f *treeForm) closeCond(at syntax.Site) {
	if of, ok := f.objectsAt(at); ok {
		f.guessObjects(at, of)
		return
	}
	c := at.Cond
	filled := c.Op != syntax.Unknown && f.guess(&c.A, at.Scope) && f.guess(&c.B, at.Scope)
	switch role := f.roleOf(at); {
	case filled, role == aSubgoal:
	case role == aNumber:
		*c = *literal(0)
	case c.Op == syntax.Some:
		c.A, c.Rel = ram.Operand{}, 0
	default:
		*c = *syntax.All()
	}
}

// guess fills the holes of an operand, and reports whether anything fits them.
func (f *treeForm) guess(o *ram.Operand, scope []pointers.Term) bool {
	for i, arg := range o.Args {
		if arg != syntax.HoleArg {
			continue
		}
		terms := f.terms(scope, f.params(*o)[i])
		if len(terms) == 0 {
			return false
		}
		unused := slices.IndexFunc(terms, func(t pointers.Term) bool { return !slices.Contains(o.Args, t) })
		o.Args[i] = terms[max(unused, 0)]
	}
	return true
}

// tidy drops, in place, a block's holes and the conjuncts that are true.
func tidy(b syntax.Block) syntax.Block {
	for _, s := range b {
		if s.Cond == nil {
			continue
		}
		s.Cond = s.Cond.Rewrite(flattenAnd)
		if s.Op.Kind().Cond == syntax.Optional && len(s.Cond.Conjuncts()) == 0 {
			s.Cond = nil
		}
	}
	return slices.DeleteFunc(b, func(s *syntax.Stmt) bool { return s.Op == syntax.Hole })
}

func flattenAnd(c *syntax.Cond) *syntax.Cond {
	if c.Op == syntax.And {
		return syntax.All(c.Subs...)
	}
	return c
}

// fills offers what may stand in a hole. A statement or a condition goes in
// front of the hole, which stays open for more.
func (e *treeEditor) fills(at syntax.Site) {
	s, c := at.Stmt, at.Cond
	switch {
	case c == nil && s.Op == syntax.Hole:
		e.statements(at, true, func(price float64, write func() *syntax.Stmt) {
			if e.menu.wants(price) {
				filled := write()
				filled.Comments, filled.Remark, filled.Line = s.Comments, s.Remark, s.Line
				e.fill(price, s, filled, &syntax.Stmt{Op: syntax.Hole})
			}
		})
	case c == nil:
		mostFresh := 0
		if s.Op == syntax.Act {
			mostFresh = len(s.A.Args)
		}
		for _, p := range e.calls(s.A, at.Scope, mostFresh) {
			filled := changed(s, func(s *syntax.Stmt) { s.A = p.Operand })
			if p.fresh != nil {
				filled.Op, filled.A, filled.Cond = syntax.If, ram.Operand{}, syntax.Exists(syntax.Is(p.Operand), p.fresh...)
				filled.Body = syntax.Block{{Op: syntax.Act, A: p.Operand}}
			}
			e.fill(p.price+freshInHoleBits*float64(len(p.fresh)), s, filled)
		}
	case c.Op == syntax.Unknown && e.roleOf(at) == aNumber:
		e.fillNumber(at)
	case c.Op == syntax.Unknown:
		if s.Op == syntax.Definition && c == s.Cond { // it may name a number as well
			e.fillNumber(at)
		}
		e.fillCondition(at)
	default:
		if of, ok := e.objectsAt(at); ok {
			e.fillObject(at, of)
			return
		}
		for _, a := range e.completions(c.A, at.Scope) {
			for _, b := range e.completions(c.B, at.Scope) {
				e.fill(a.price+b.price, s, withCond(s, c, changed(c, func(c *syntax.Cond) { c.A, c.B = a.Operand, b.Operand })))
			}
		}
	}
}

func (e *treeEditor) completions(o ram.Operand, scope []pointers.Term) []phrase {
	if !syntax.Holed(o) {
		return []phrase{{Operand: o}}
	}
	return e.calls(o, scope, 0)
}

func (e *treeEditor) fill(price float64, old *syntax.Stmt, with ...*syntax.Stmt) {
	if e.menu.wants(price) {
		edit := treeEdit{kind: Fill, splices: [2]splice{{old, with}}, subject: with[0]}
		e.menu.offers = append(e.menu.offers, offer[treeEdit]{edit: edit, price: float32(price), fill: true})
	}
}
