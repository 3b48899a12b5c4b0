package repair

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// withCond copies a statement with one of its conditions replaced.
func withCond(s *pseudo.Stmt, old, with *pseudo.Cond) *pseudo.Stmt {
	var replace func(c *pseudo.Cond) *pseudo.Cond
	replace = func(c *pseudo.Cond) *pseudo.Cond {
		if c == old {
			return with
		}
		subs := make([]*pseudo.Cond, len(c.Subs))
		for i, sub := range c.Subs {
			subs[i] = replace(sub)
		}
		switch {
		case len(subs) == 0:
			return c
		case c.Op == pseudo.And:
			return pseudo.All(subs...)
		case c.Op == pseudo.Not && subs[0].Op == pseudo.Not:
			return subs[0].Subs[0]
		}
		return changed(c, func(c *pseudo.Cond) { c.Subs = subs })
	}
	return changed(s, func(s *pseudo.Stmt) {
		if s.Cond = replace(s.Cond); s.Op == pseudo.For && len(s.Cond.Conjuncts()) == 0 {
			s.Cond = nil
		}
	})
}

// rewrite offers another condition in the place of one.
func (e *treeEditor) rewrite(price float64, s *pseudo.Stmt, old *pseudo.Cond, with func() *pseudo.Cond) {
	if e.menu.wants(e.blamed[s] + price) {
		e.replace(price, s, withCond(s, old, with()))
	}
}

func (e *treeEditor) changeCond(at pseudo.Site) {
	s, c := at.Stmt, at.Cond
	alter := func(price float64, change func(*pseudo.Cond)) {
		e.rewrite(price, s, c, func() *pseudo.Cond { return changed(c, change) })
	}
	if c.Op != pseudo.Not && (c != s.Cond || s.Op != pseudo.Find) {
		// Negating many parts at once is seldom what was meant, and often passes by luck.
		e.rewrite(3+1.5*float64(len(c.Subs)), s, c, func() *pseudo.Cond { return pseudo.Negate(c) })
	}
	switch words := e.in(at.Scope); c.Op {
	case pseudo.And, pseudo.Or:
		alter(3+float64(len(c.Subs)), func(c *pseudo.Cond) { c.Op = pseudo.And + pseudo.Or - c.Op })
		for i := range c.Subs {
			e.rewrite(3, s, c, func() *pseudo.Cond {
				if rest := slices.Concat(c.Subs[:i], c.Subs[i+1:]); c.Op == pseudo.And {
					return pseudo.All(rest...)
				}
				return pseudo.Any(slices.Concat(c.Subs[:i], c.Subs[i+1:])...)
			})
		}
	case pseudo.Holds:
		own := s.Introduces()
		for _, p := range words.tests {
			if p.fresh == nil {
				alter(unlike(c.A, p)+aside(own, pseudo.Is(p.Operand))/2, func(c *pseudo.Cond) { c.A = p.Operand })
			}
		}
		if c.A.View == ram.Same {
			e.changeOperands(at, alter)
		}
	case pseudo.Compare:
		for rel := pointers.Less; rel <= pointers.GreaterEqual; rel++ {
			if rel != c.Rel {
				alter(3.5, func(c *pseudo.Cond) { c.Rel = rel })
			}
		}
		e.changeOperands(at, alter)
	case pseudo.Some:
		reorderings(c.Binders, func(price float64, binders []pseudo.Binder) {
			alter(price+1, func(c *pseudo.Cond) { c.Binders = binders })
		})
		e.changeBest(c, words, alter)
		e.extend(s, c.Subs[0], at.Scope, true)
	case pseudo.AtLast, pseudo.Advances, pseudo.Retreats:
		for _, other := range e.walks(at.Scope, at.InWhere) {
			alter(4, func(c *pseudo.Cond) { *c = *other })
		}
	default:
	}
}

// changeOperands changes one side of a comparison.
func (e *treeEditor) changeOperands(at pseudo.Site, alter func(float64, func(*pseudo.Cond))) {
	for _, side := range []func(*pseudo.Cond) *ram.Operand{
		func(c *pseudo.Cond) *ram.Operand { return &c.A },
		func(c *pseudo.Cond) *ram.Operand { return &c.B },
	} {
		old := *side(at.Cond)
		options := e.in(at.Scope).numbers
		switch old.View {
		case ram.Number:
			options = nil
			if at.Cond.Op == pseudo.Compare && at.Cond.A.View != ram.Index {
				alter(4, func(c *pseudo.Cond) { side(c).Value++ })
				alter(4, func(c *pseudo.Cond) { side(c).Value-- })
			}
		case ram.Index, ram.Same:
			open := old
			open.Args = slices.Repeat([]pointers.Term{pseudo.HoleArg}, len(old.Args))
			options = slices.DeleteFunc(e.calls(open, at.Scope, 0), func(p phrase) bool {
				return len(p.Args) == 0 || !e.domain.IsA(e.typeOf(p.Args[0]), e.typeOf(old.Args[0]))
			})
		default:
		}
		for _, p := range options {
			alter(unlike(old, p), func(c *pseudo.Cond) { *side(c) = p.Operand })
		}
	}
}

// changeBest changes which match a search takes.
func (e *treeEditor) changeBest(c *pseudo.Cond, words *phrases, alter func(float64, func(*pseudo.Cond))) {
	if c.Rel != 0 {
		alter(3, func(c *pseudo.Cond) { c.Rel ^= pointers.NotEqual })
		alter(5, func(c *pseudo.Cond) { c.Rel, c.A = 0, ram.Operand{} })
	}
	bound := c.Bound()
	for _, p := range words.numbers {
		switch {
		case !slices.ContainsFunc(p.Args, func(t pointers.Term) bool { return slices.Contains(bound, t) }):
		case c.Rel != 0:
			alter(unlike(c.A, p), func(c *pseudo.Cond) { c.A = p.Operand })
		default:
			alter(5+p.price, func(c *pseudo.Cond) { c.Rel, c.A = pointers.Less, p.Operand })
			alter(7+p.price, func(c *pseudo.Cond) { c.Rel, c.A = pointers.Greater, p.Operand })
		}
	}
}

// guard adds to the condition of a statement, or puts a plain one under a condition.
func (e *treeEditor) guard(at pseudo.Site) {
	switch s := at.Stmt; {
	case s.Op == pseudo.For && !s.Once:
		e.extend(s, s.Cond, slices.Concat(at.Scope, s.Introduces()), true)
	case s.Cond != nil && s.Cond.Op != pseudo.Some:
		e.extend(s, s.Cond, slices.Concat(at.Scope, s.Cond.Bound()), false)
	case s.Cond == nil && s.Op != pseudo.Declare && s.Op != pseudo.Label:
		e.literals(at.Scope, false, func(price float64, literal *pseudo.Cond) {
			e.alter(price+7, s, func(wrapper *pseudo.Stmt) {
				inner := changed(s, func(s *pseudo.Stmt) { s.Comments = nil })
				*wrapper = pseudo.Stmt{Op: pseudo.If, Cond: literal, Body: pseudo.Block{inner}, Comments: s.Comments}
			})
		})
	}
}

// extend adds a conjunct to a condition of s, which may be nil, or puts one in its place.
func (e *treeEditor) extend(s *pseudo.Stmt, c *pseudo.Cond, scope []pointers.Term, where bool) {
	if where && c != nil && c.Op != pseudo.And {
		e.rewrite(4, s, c, func() *pseudo.Cond { return pseudo.All() })
	}
	own := s.Introduces()
	e.literals(scope, where, func(price float64, literal *pseudo.Cond) {
		if price += aside(own, literal); c == nil {
			e.alter(3+price, s, func(s *pseudo.Stmt) { s.Cond = literal })
			return
		}
		e.rewrite(3+price, s, c, func() *pseudo.Cond { return pseudo.All(c, literal) })
		if c.Bound() == nil {
			e.rewrite(8+price, s, c, func() *pseudo.Cond { return pseudo.Any(c, literal) })
		}
	})
}

// aside is the price of a conjunct that says nothing of the variables being chosen.
func aside(chosen []pointers.Term, c *pseudo.Cond) float64 {
	return 3 * float64(truth(len(chosen) > 0 && !slices.ContainsFunc(chosen, c.Mentions)))
}

// mostCompared bounds the other numbers that each is compared with.
const mostCompared = 32

// literals yields the simple conditions of a scope, and their negations.
func (e *treeEditor) literals(scope []pointers.Term, where bool, yield func(float64, *pseudo.Cond)) {
	both := func(price float64, c *pseudo.Cond) {
		yield(price, c)
		yield(price+0.25, pseudo.Negate(c))
	}
	words := e.in(scope)
	for _, p := range words.tests {
		if p.fresh == nil {
			both(2+p.price, pseudo.Is(p.Operand))
		} else {
			both(3+p.price, pseudo.Exists(pseudo.Is(p.Operand), p.fresh...))
		}
	}
	compare := func(price float64, a, b ram.Operand) {
		for _, rel := range []pointers.Relation{pointers.Equal, pointers.Less, pointers.Greater} {
			both(price, &pseudo.Cond{Op: pseudo.Compare, Rel: rel, A: a, B: b})
			if a.View == ram.Index {
				price = 6 // the order of objects seldom means anything
			}
		}
	}
	for i, v := range scope {
		for _, w := range e.terms(scope[:i], e.typeOf(v)) {
			if !w.IsVar() || e.typeOf(w) == e.typeOf(v) {
				compare(3, ram.At(w), ram.At(v))
			}
		}
	}
	for i, p := range words.numbers {
		compare(4+p.price, p.Operand, ram.Operand{View: ram.Number})
		for _, q := range words.numbers[max(i-mostCompared, 0):i] {
			if p.View == q.View && (p.Func == q.Func || p.View == ram.State) {
				compare(2+p.price+q.price, p.Operand, q.Operand)
			}
		}
	}
	for _, c := range e.walks(scope, where) {
		both(4, c)
	}
}

// walks lists the conditions on where the program's own variables stand.
func (e *treeEditor) walks(scope []pointers.Term, where bool) (conds []*pseudo.Cond) {
	for _, v := range scope {
		if !slices.Contains(e.declared, v) {
			continue
		}
		conds = append(conds, &pseudo.Cond{Op: pseudo.AtLast, Var: v},
			&pseudo.Cond{Op: pseudo.Compare, Rel: pointers.Equal, A: ram.At(v), B: ram.Operand{View: ram.Number}})
		if !where {
			conds = append(conds, &pseudo.Cond{Op: pseudo.Advances, Var: v}, &pseudo.Cond{Op: pseudo.Retreats, Var: v})
		}
	}
	return conds
}
