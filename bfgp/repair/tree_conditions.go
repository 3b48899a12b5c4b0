package repair

import (
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// withCond copies a statement with one of its conditions replaced.
func withCond(s *syntax.Stmt, old, with *syntax.Cond) *syntax.Stmt {
	edited := *s
	edited.Cond = s.Cond.Replace(old, with)
	if s.Op == syntax.For && len(edited.Cond.Conjuncts()) == 0 {
		edited.Cond = nil
	}
	return &edited
}

// rewrite offers another condition in the place of one.
func (e *treeEditor) rewrite(price float64, s *syntax.Stmt, old *syntax.Cond, with func() *syntax.Cond) {
	if e.menu.wants(e.blamed[s] + price) {
		e.replace(price, s, withCond(s, old, with()))
	}
}

func (e *treeEditor) changeCond(at syntax.Site) {
	s, c := at.Stmt, at.Cond
	alter := func(price float64, change func(*syntax.Cond)) {
		e.rewrite(price, s, c, func() *syntax.Cond { return changed(c, change) })
	}
	staysASearch := c == s.Cond && s.Op.Kind().Cond == syntax.Search
	if c.Op != syntax.Not && !staysASearch {
		e.rewrite(negateBits+negatedPartBits*float64(len(c.Subs)), s, c, func() *syntax.Cond { return syntax.Negate(c) })
	}
	words := e.in(at.Scope)
	switch c.Op {
	case syntax.And, syntax.Or:
		alter(dualBits+dualPartBits*float64(len(c.Subs)), func(c *syntax.Cond) { c.Op = syntax.And + syntax.Or - c.Op })
		for i := range c.Subs {
			e.rewrite(dropPartBits, s, c, func() *syntax.Cond {
				rest := slices.Concat(c.Subs[:i], c.Subs[i+1:])
				if c.Op == syntax.And {
					return syntax.All(rest...)
				}
				return syntax.Any(rest...)
			})
		}
	case syntax.Holds:
		own := s.Introduces()
		for _, p := range words.tests {
			if p.fresh == nil {
				alter(unlike(c.A, p)+aside(own, syntax.Is(p.Operand))/2, func(c *syntax.Cond) { c.A = p.Operand })
			}
		}
		if c.A.View == ram.Same {
			e.changeOperands(at, alter)
		}
	case syntax.Compare, syntax.Relates:
		for rel := pointers.Less; rel <= pointers.GreaterEqual; rel++ {
			if rel != c.Rel {
				alter(changeRelationBits, func(c *syntax.Cond) { c.Rel = rel })
			}
		}
		if c.Op == syntax.Compare {
			e.changeOperands(at, alter)
		}
	case syntax.Some:
		reorderings(c.Binders, func(price float64, binders []syntax.Binder) {
			alter(price+searchBinderBits, func(c *syntax.Cond) { c.Binders = binders })
		})
		if len(c.Subs) == 1 { // it has no keys
			e.changeBest(c, words, alter)
		}
		e.extend(s, c.Subs[0], at.Scope, true)
	case syntax.AtLast, syntax.Advances, syntax.Retreats:
		for _, other := range e.walks(at.Scope, at.InWhere) {
			alter(changeWalkBits, func(c *syntax.Cond) { *c = *other })
		}
	default:
	}
}

// changeOperands changes one side of a comparison.
func (e *treeEditor) changeOperands(at syntax.Site, alter func(float64, func(*syntax.Cond))) {
	for _, side := range []func(*syntax.Cond) *ram.Operand{
		func(c *syntax.Cond) *ram.Operand { return &c.A },
		func(c *syntax.Cond) *ram.Operand { return &c.B },
	} {
		old := *side(at.Cond)
		options := e.in(at.Scope).numbers
		switch old.View {
		case ram.Number:
			options = nil
			if at.Cond.Op == syntax.Compare && at.Cond.A.View != ram.Index {
				alter(offByOneBits, func(c *syntax.Cond) { nudge(side(c), 1) })
				alter(offByOneBits, func(c *syntax.Cond) { nudge(side(c), -1) })
			}
		case ram.Index, ram.Same:
			open := old
			open.Args = slices.Repeat([]pointers.Term{syntax.HoleArg}, len(old.Args))
			options = slices.DeleteFunc(e.calls(open, at.Scope, 0), func(p phrase) bool {
				return len(p.Args) == 0 || !e.domain.IsA(e.typeOf(p.Args[0]), e.typeOf(old.Args[0]))
			})
		default:
		}
		for _, p := range options {
			alter(unlike(old, p), func(c *syntax.Cond) { *side(c) = p.Operand })
		}
	}
}

// nudge changes a number by one in its last place.
func nudge(o *ram.Operand, by int64) {
	const ten = 10
	o.Value += by
	for o.Places > 0 && o.Value%ten == 0 {
		o.Value, o.Places = o.Value/ten, o.Places-1
	}
}

// changeBest changes which match a search takes.
func (e *treeEditor) changeBest(c *syntax.Cond, words *phrases, alter func(float64, func(*syntax.Cond))) {
	if c.Ranks() {
		alter(reverseRankBits, func(c *syntax.Cond) { c.Rel ^= pointers.NotEqual })
		alter(dropRankBits, func(c *syntax.Cond) { c.Rel, c.A = 0, ram.Operand{} })
	}
	bound := c.Bound()
	for _, p := range words.numbers {
		switch {
		case !slices.ContainsFunc(p.Args, func(t pointers.Term) bool { return slices.Contains(bound, t) }):
		case c.Ranks():
			alter(unlike(c.A, p), func(c *syntax.Cond) { c.A = p.Operand })
		default:
			alter(minimizeBits+p.price, func(c *syntax.Cond) { c.Rel, c.A = pointers.Less, p.Operand })
			alter(maximizeBits+p.price, func(c *syntax.Cond) { c.Rel, c.A = pointers.Greater, p.Operand })
		}
	}
}

// guard adds to the condition of a statement, or puts a plain one under a condition.
func (e *treeEditor) guard(at syntax.Site) {
	s := at.Stmt
	tests := s.Cond != nil && roleIn(s) == aCondition
	switch {
	case s.Op == syntax.Definition && roleIn(s) == aCondition:
		e.extend(s, s.Cond, slices.Concat(syntax.VarsOf(s.Binders), s.Cond.Bound()), true)
	case s.Op.Kind().Defines:
	case s.Op == syntax.For && !s.Once:
		e.extend(s, s.Cond, at.Inside().Scope, true)
	case tests && s.Cond.Op != syntax.Some:
		e.extend(s, s.Cond, slices.Concat(at.Scope, s.Cond.Bound()), false)
	case !tests && s.Op.Kind().Reach != syntax.RestOfBlock && s.Op != syntax.Label:
		e.literals(at.Scope, false, func(price float64, literal *syntax.Cond) {
			e.alter(price+wrapBits, s, func(wrapper *syntax.Stmt) {
				inner := changed(s, func(s *syntax.Stmt) { s.Comments = nil })
				*wrapper = syntax.Stmt{Op: syntax.If, Cond: literal, Body: syntax.Block{inner}, Comments: s.Comments}
			})
		})
	}
}

// extend adds a conjunct to a condition of s, which may be nil, or puts one in its place.
func (e *treeEditor) extend(s *syntax.Stmt, c *syntax.Cond, scope []pointers.Term, where bool) {
	if where && c != nil && c.Op != syntax.And {
		e.rewrite(dropWhereBits, s, c, func() *syntax.Cond { return syntax.All() })
	}
	own := s.Introduces()
	e.literals(scope, where, func(price float64, literal *syntax.Cond) {
		price += aside(own, literal)
		if c == nil {
			e.alter(addConjunctBits+price, s, func(s *syntax.Stmt) { s.Cond = literal })
			return
		}
		e.rewrite(addConjunctBits+price, s, c, func() *syntax.Cond { return syntax.All(c, literal) })
		if c.Bound() == nil {
			e.rewrite(addDisjunctBits+price, s, c, func() *syntax.Cond { return syntax.Any(c, literal) })
		}
	})
}

// aside is the price of a conjunct that says nothing of the variables being chosen.
func aside(chosen []pointers.Term, c *syntax.Cond) float64 {
	if len(chosen) == 0 || slices.ContainsFunc(chosen, c.Mentions) {
		return 0
	}
	return asideBits
}

// literals yields the simple conditions of a scope, and their negations.
func (e *treeEditor) literals(scope []pointers.Term, where bool, yield func(float64, *syntax.Cond)) {
	both := func(price float64, c *syntax.Cond) {
		yield(price, c)
		yield(price+negatedTestBits, syntax.Negate(c))
	}
	words := e.in(scope)
	for _, p := range words.tests {
		if p.fresh == nil {
			both(atomTestBits+p.price, syntax.Is(p.Operand))
		} else {
			both(someTestBits+p.price, syntax.Exists(syntax.Is(p.Operand), p.fresh...))
		}
	}
	for _, w := range words.wordings[aCondition] {
		both(namedTestBits+w.price, w.Clone())
	}
	compare := func(price float64, a, b ram.Operand) {
		for _, rel := range []pointers.Relation{pointers.Equal, pointers.Less, pointers.Greater} {
			both(price, &syntax.Cond{Op: syntax.Compare, Rel: rel, A: a, B: b})
			if a.View == ram.Index {
				price = e.orderPrice
			}
		}
	}
	for i, v := range scope {
		if e.typeOf(v) == ram.Numeric {
			continue
		}
		for _, w := range e.terms(scope[:i], e.typeOf(v)) {
			if !w.IsVar() || e.typeOf(w) == e.typeOf(v) {
				compare(sameObjectBits, ram.At(w), ram.At(v))
			}
		}
	}
	for i, p := range words.numbers {
		compare(againstZeroBits+p.price, p.Operand, ram.Operand{View: ram.Number})
		if p.View == ram.GoalNumber {
			if fluent, ok := alphabet.Bounded(p.Pattern, p.Args); ok && e.domain.Functions[fluent.Func].Kind == pointers.Number {
				compare(twoNumbersBits+p.price, fluent, p.Operand)
			}
		}
		for _, q := range words.numbers[max(i-mostCompared, 0):i] {
			alike := p.View == q.View && (sameSubject(p.Operand, q.Operand) || p.View == ram.State)
			price := twoNumbersBits + p.price + q.price
			if p.View == ram.State && !sameSubject(p.Operand, q.Operand) {
				price += unlikeNumbersBits
			}
			if alike || p.View == ram.Register {
				compare(price, p.Operand, q.Operand)
			}
		}
	}
	for _, c := range e.walks(scope, where) {
		both(walkTestBits, c)
	}
}

// walks lists the conditions on where the program's own variables stand.
func (e *treeEditor) walks(scope []pointers.Term, where bool) (conds []*syntax.Cond) {
	for _, v := range scope {
		if !slices.Contains(e.declared, v) {
			continue
		}
		conds = append(conds, &syntax.Cond{Op: syntax.AtLast, Var: v},
			&syntax.Cond{Op: syntax.Compare, Rel: pointers.Equal, A: ram.At(v), B: ram.Operand{View: ram.Number}})
		if !where {
			conds = append(conds, &syntax.Cond{Op: syntax.Advances, Var: v}, &syntax.Cond{Op: syntax.Retreats, Var: v})
		}
	}
	return conds
}
