package parser

import (
	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// or leaves the Bound variables of its result in scope, as do and, factor and search.
func (p *parser) or(parsed *orSyntax) *syntax.Cond {
	return junction(p, syntax.Or, parsed.Parts, p.and)
}

func (p *parser) and(parsed *andSyntax) *syntax.Cond {
	return junction(p, syntax.And, parsed.Parts, p.factor)
}

// junction joins parts with an operator. One part stands for itself.
func junction[Part any](p *parser, op syntax.CondOp, parts []Part, read func(*Part) *syntax.Cond) *syntax.Cond {
	if len(parts) == 1 {
		return read(&parts[0])
	}
	c, start := &syntax.Cond{Op: op}, p.scope.Mark()
	for i := range parts {
		c.Subs = append(c.Subs, read(&parts[i]))
		p.scope.EndPart(op, start)
	}
	return c
}

func negation(c *syntax.Cond) *syntax.Cond {
	return &syntax.Cond{Op: syntax.Not, Subs: []*syntax.Cond{c}}
}

func (p *parser) factor(f *factorSyntax) *syntax.Cond {
	start := p.scope.Mark()
	var c *syntax.Cond
	switch {
	case f.Truth == "true":
		c = syntax.All()
	case f.Truth == "false":
		c = syntax.Any()
	case f.Search != nil:
		c = p.search(f.Search)
	case f.Step == "next":
		c = &syntax.Cond{Op: syntax.Advances, Var: p.variable(*f.Moved)}
	case f.Step == "previous":
		c = &syntax.Cond{Op: syntax.Retreats, Var: p.variable(*f.Moved)}
	case isPattern(f):
		c = p.goal(f)
	case f.Right != nil:
		c = p.comparison(p.value(f.Left), f.Relation, p.value(f.Right))
	case f.Left.single() && f.Left.leading().plainGroup():
		c = p.or(f.Left.leading().Group)
	default:
		c = p.truth(p.value(f.Left))
	}
	if len(f.Nots) > source.MaxDepth {
		p.fail(f.Pos.Offset, "the condition nests over %d levels deep", source.MaxDepth)
		return c
	}
	negations := len(f.Nots)
	if f.Quantifier == "no" {
		negations++
	}
	for range negations {
		c = negation(c)
		p.scope.EndPart(syntax.Not, start)
	}
	return c
}

func (p *parser) search(s *searchSyntax) *syntax.Cond {
	c := &syntax.Cond{Op: syntax.Some, Binders: p.binders(s.Binders, false), Subs: []*syntax.Cond{syntax.All()}}
	if s.Where != nil {
		c.Subs[0] = p.or(s.Where)
	}
	if s.By != nil {
		c.Rel, c.A = pointers.Less, p.number(p.value(s.By))
		if s.Aim == "maximizing" {
			c.Rel = pointers.Greater
		}
		if c.A.View == ram.Number {
			p.fail(s.By.leading().Pos.Offset, `%s takes a fluent, a wanted number, or a distance such as "distance p(x, y)"`, s.Aim)
		}
	}
	return c
}

func (p *parser) truth(v *valueSyntax) *syntax.Cond {
	switch {
	case v.Bare == "??":
		return &syntax.Cond{Op: syntax.Unknown}
	case v.Call == nil || v.View == "distance" || p.isObject(v):
		if v.Call != nil && v.View == "" {
			if _, known := p.lookUp(v.Call.Name.text()); !known {
				p.function(v.Call, false) // the likelier mistake, and the first is reported
			}
		}
		p.fail(v.Pos.Offset, "this is not a condition by itself; compare it with ==, !=, <, <=, > or >=")
		return &syntax.Cond{}
	case v.View == "can":
		return syntax.Is(p.action(v.Call))
	case v.View == "reachable":
		return syntax.Is(p.atom(ram.Reachable, v.Call, false))
	}
	return syntax.Is(p.atom(ram.State, v.Call, false))
}

func (p *parser) number(v *valueSyntax) ram.Operand {
	switch {
	case v.ofGoal():
		return p.wanted(v)
	case v.Number != "":
		number := p.literal(v)
		return ram.Operand{View: ram.Number, Value: number.Digits, Places: number.Places}
	case v.Bare == "??":
		p.fail(v.Pos.Offset, `"??" stands for a whole condition or an argument, not for a number`)
	case v.Call != nil && v.View == "distance":
		return p.atom(ram.Distance, v.Call, false)
	case v.Call != nil && v.View == "" && !p.isObject(v):
		return p.atom(ram.State, v.Call, true)
	default:
		p.fail(v.Pos.Offset, `expected a number: a fluent, "goal f(x)", "distance p(x, y)" or one such as 2.5`)
	}
	return ram.Operand{View: ram.Number}
}

// isObject reports whether a value is a variable or a constant.
func (p *parser) isObject(v *valueSyntax) bool {
	if v.Call == nil || v.Call.Parens {
		return false
	}
	_, known := p.lookUp(v.Call.Name.text())
	_, function := p.functions.Find(v.Call.Name.text())
	return v.View == "index" || v.View == "" && (known || !function)
}

func (p *parser) comparison(left *valueSyntax, sign string, right *valueSyntax) *syntax.Cond {
	rel := relationOf(sign)
	equality := rel == pointers.Equal || rel == pointers.NotEqual
	object := func(v *valueSyntax) bool { return p.isObject(v) || v.Bare == "??" && v.View == "" }
	switch {
	case !object(left):
		return &syntax.Cond{Op: syntax.Compare, Rel: rel, A: p.number(left), B: p.number(right)}
	case right.ofGoal():
		p.objectOf(left)
		p.fail(left.Pos.Offset, "an object cannot be compared with a wanted number")
		return &syntax.Cond{}
	case right.Bare == "first" && left.Call != nil:
		return &syntax.Cond{Op: syntax.Compare, Rel: rel, A: ram.At(p.variable(left.Call.Name)), B: ram.Operand{View: ram.Number}}
	case right.Bare == "last" && left.Call != nil && (equality || rel == pointers.Less):
		return equalOrNot(rel, &syntax.Cond{Op: syntax.AtLast, Var: p.variable(left.Call.Name)})
	case !object(right):
		p.objectOf(left)
		p.fail(right.Pos.Offset, `an object compares only with another, with "first", or by == and != with "last"`)
		return &syntax.Cond{}
	}
	a, b := p.objectOf(left), p.objectOf(right)
	c := &syntax.Cond{Op: syntax.Compare, Rel: rel, A: ram.At(a), B: ram.At(b)}
	link := pair{a: a, b: b, offset: left.Pos.Offset, compare: c}
	switch {
	case sign == "is" || sign == "isnot" || a == syntax.HoleArg || b == syntax.HoleArg:
		if !equality {
			p.fail(left.Pos.Offset, `"??" can be compared only by == and !=`)
		}
		*c = *sameObject(a, b, rel)
	case left.View == "index" && right.View == "index":
		return c
	}
	p.pairs = append(p.pairs, link)
	return c
}

func sameObject(a, b pointers.Term, rel pointers.Relation) *syntax.Cond {
	return equalOrNot(rel, syntax.Is(ram.Operand{View: ram.Same, Args: []pointers.Term{a, b}}))
}

// equalOrNot negates an equality, unless the relation written was ==.
func equalOrNot(rel pointers.Relation, equality *syntax.Cond) *syntax.Cond {
	if rel == pointers.Equal {
		return equality
	}
	return negation(equality)
}

func (p *parser) objectOf(v *valueSyntax) pointers.Term {
	if v.Call == nil {
		return syntax.HoleArg
	}
	return p.term(v.Call.Name)
}
