package repair

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// close gives each hole the plainest meaning, so that a partial program runs to
// its end and shows how far it gets: a statement is nothing, a condition is true,
// and an argument is the likeliest in scope.
func (f *treeForm) close(body pseudo.Block) pseudo.Block {
	if !f.holes {
		return body
	}
	t := f.tree(body.Clone())
	for at := range t.Walk() {
		if !at.HasHole() {
			continue
		}
		switch c := at.Cond; {
		case c == nil && !f.guess(&at.Stmt.A, at.Scope):
			*at.Stmt = pseudo.Stmt{Op: pseudo.Hole}
		case c != nil && (c.Op == pseudo.Unknown || !f.guess(&c.A, at.Scope) || !f.guess(&c.B, at.Scope)):
			if c.Op == pseudo.Some {
				c.A, c.Rel = ram.Operand{}, 0
			} else {
				*c = *pseudo.All()
			}
		}
	}
	return tidy(t.Body)
}

// guess fills the holes of an operand, and reports whether anything fits them.
func (f *treeForm) guess(o *ram.Operand, scope []pointers.Term) bool {
	for i, arg := range o.Args {
		if arg != pseudo.HoleArg {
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

// tidy drops, in place, the holes among statements and the conjuncts that are true.
func tidy(b pseudo.Block) pseudo.Block {
	for _, s := range b {
		s.Body, s.Else = tidy(s.Body), tidy(s.Else)
		if s.Cond != nil {
			s.Cond = tidyCond(s.Cond)
			if (s.Op == pseudo.For || s.Op == pseudo.While) && len(s.Cond.Conjuncts()) == 0 {
				s.Cond = nil
			}
		}
	}
	return slices.DeleteFunc(b, func(s *pseudo.Stmt) bool { return s.Op == pseudo.Hole })
}

func tidyCond(c *pseudo.Cond) *pseudo.Cond {
	for i, sub := range c.Subs {
		c.Subs[i] = tidyCond(sub)
	}
	if c.Op == pseudo.And {
		return pseudo.All(c.Subs...)
	}
	return c
}

// fills offers what may stand in a hole. A statement or a condition goes in
// front of the hole, which stays open for more.
func (e *treeEditor) fills(at pseudo.Site) {
	s, c := at.Stmt, at.Cond
	switch {
	case c == nil && s.Op == pseudo.Hole:
		e.statements(at, true, func(price float64, write func() *pseudo.Stmt) {
			if e.menu.wants(price) {
				filled := write()
				filled.Comments, filled.Remark, filled.Line = s.Comments, s.Remark, s.Line
				e.fill(price, s, filled, &pseudo.Stmt{Op: pseudo.Hole})
			}
		})
	case c == nil:
		for _, p := range e.calls(s.A, at.Scope, len(s.A.Args)*truth(s.Op == pseudo.Act)) {
			filled := changed(s, func(s *pseudo.Stmt) { s.A = p.Operand })
			if p.fresh != nil {
				filled.Op, filled.A, filled.Cond = pseudo.If, ram.Operand{}, pseudo.Exists(pseudo.Is(p.Operand), p.fresh...)
				filled.Body = pseudo.Block{{Op: pseudo.Act, A: p.Operand}}
			}
			e.fill(p.price+2*float64(len(p.fresh)), s, filled)
		}
	case c.Op == pseudo.Unknown:
		e.literals(at.Scope, at.InWhere, func(price float64, literal *pseudo.Cond) {
			if e.menu.wants(price) {
				e.fill(price, s, withCond(s, c, pseudo.All(literal, c)))
			}
		})
	default:
		for _, a := range e.completions(c.A, at.Scope) {
			for _, b := range e.completions(c.B, at.Scope) {
				e.fill(a.price+b.price, s, withCond(s, c, changed(c, func(c *pseudo.Cond) { c.A, c.B = a.Operand, b.Operand })))
			}
		}
	}
}

func (e *treeEditor) completions(o ram.Operand, scope []pointers.Term) []phrase {
	if !slices.Contains(o.Args, pseudo.HoleArg) {
		return []phrase{{Operand: o}}
	}
	return e.calls(o, scope, 0)
}

func (e *treeEditor) fill(price float64, old *pseudo.Stmt, with ...*pseudo.Stmt) {
	if e.menu.wants(price) {
		edit := treeEdit{kind: Fill, splices: [2]splice{{old, with}}, subject: with[0]}
		e.menu.offers = append(e.menu.offers, offer[treeEdit]{edit: edit, price: float32(price), fill: true})
	}
}
