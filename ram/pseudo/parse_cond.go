package pseudo

import (
	"strconv"

	"bfgp/internal/files/source"
	"bfgp/pointers"
	"bfgp/ram"
)

// or leaves the Bound variables of its result in scope, as do and, factor and search.
func (p *parser) or(syntax *orSyntax) *Cond {
	outer := len(p.scope)
	parts := make([]*Cond, len(syntax.Parts))
	for i, part := range syntax.Parts {
		if parts[i] = p.and(part); len(parts) > 1 {
			p.scope = p.scope[:outer]
		}
	}
	if len(parts) > 1 {
		return &Cond{Op: Or, Subs: parts}
	}
	return parts[0]
}

func (p *parser) and(syntax andSyntax) *Cond {
	parts := make([]*Cond, len(syntax.Parts))
	for i := range parts {
		parts[i] = p.factor(&syntax.Parts[i])
	}
	if len(parts) > 1 {
		return &Cond{Op: And, Subs: parts}
	}
	return parts[0]
}

func negation(c *Cond) *Cond { return &Cond{Op: Not, Subs: []*Cond{c}} }

func (p *parser) factor(f *factorSyntax) *Cond {
	outer := len(p.scope)
	var c *Cond
	switch {
	case f.Group != nil:
		c = p.or(f.Group)
	case f.Truth != "":
		c = &Cond{Op: either(f.Truth == "true", And, Or)}
	case f.Search != nil:
		c = p.search(f.Search)
	case f.Moved != nil:
		c = &Cond{Op: either(f.Step == "next", Advances, Retreats), Var: p.variable(*f.Moved)}
	case f.Right != nil:
		c = p.comparison(f.Left, f.Relation, f.Right)
	default:
		c = p.truth(f.Left)
	}
	if len(f.Nots) > source.MaxDepth {
		p.fail(f.Pos.Offset, "the condition nests over %d levels deep", source.MaxDepth)
		return c
	}
	for range len(f.Nots) + either(f.Quantifier == "no", 1, 0) {
		c, p.scope = negation(c), p.scope[:outer]
	}
	return c
}

func (p *parser) search(s *searchSyntax) *Cond {
	c := &Cond{Op: Some, Binders: p.binders(s.Binders, false), Subs: []*Cond{All()}}
	if s.Where != nil {
		c.Subs[0] = p.or(s.Where)
	}
	if s.By != nil {
		c.Rel, c.A = either(s.Aim == "minimizing", pointers.Less, pointers.Greater), p.number(s.By)
		if c.A.View == ram.Number {
			p.fail(s.By.Pos.Offset, `%s takes a fluent, or a distance such as "distance p(x, y)"`, s.Aim)
		}
	}
	return c
}

func (p *parser) truth(v *valueSyntax) *Cond {
	switch {
	case v.Bare == "??":
		return &Cond{Op: Unknown}
	case v.Call == nil || v.View == "distance" || p.isObject(v):
		if v.Call != nil && v.View == "" {
			if _, known := p.lookUp(v.Call.Name.text()); !known {
				p.function(v.Call) // the likelier mistake, and the first is reported
			}
		}
		p.fail(v.Pos.Offset, "this is not a condition by itself; compare it with ==, !=, <, <=, > or >=")
		return &Cond{}
	case v.View == "can":
		return Is(p.action(v.Call))
	}
	view := map[string]ram.View{"": ram.State, "goal": ram.Goal, "goalnot": ram.GoalNot, "reachable": ram.Reachable}[v.View]
	return Is(p.atom(view, v.Call))
}

func (p *parser) number(v *valueSyntax) ram.Operand {
	switch {
	case v.Number != "":
		value, err := strconv.ParseInt(v.Number, 10, 64)
		if err != nil {
			p.fail(v.Pos.Offset, "the number does not fit in 64 bits")
		}
		return ram.Operand{View: ram.Number, Value: value}
	case v.Bare == "??":
		p.fail(v.Pos.Offset, `"??" stands for a whole condition or an argument, not for a number`)
	case v.View == "distance":
		return p.atom(ram.Distance, v.Call)
	case v.Call != nil && v.View == "" && !p.isObject(v):
		return p.atom(ram.State, v.Call)
	default:
		p.fail(v.Pos.Offset, `expected a number: a fluent, "distance p(x, y)" or an integer`)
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

func (p *parser) comparison(left *valueSyntax, sign string, right *valueSyntax) *Cond {
	rel := map[string]pointers.Relation{
		"==": pointers.Equal, "=": pointers.Equal, "is": pointers.Equal, "!=": pointers.NotEqual, "isnot": pointers.NotEqual,
		"<": pointers.Less, "<=": pointers.LessEqual, ">": pointers.Greater, ">=": pointers.GreaterEqual,
	}[sign]
	equality := rel == pointers.Equal || rel == pointers.NotEqual
	object := func(v *valueSyntax) bool { return p.isObject(v) || v.Bare == "??" }
	switch {
	case !object(left):
		return &Cond{Op: Compare, Rel: rel, A: p.number(left), B: p.number(right)}
	case right.Bare == "first" && left.Call != nil:
		return &Cond{Op: Compare, Rel: rel, A: ram.At(p.variable(left.Call.Name)), B: ram.Operand{View: ram.Number}}
	case right.Bare == "last" && left.Call != nil && (equality || rel == pointers.Less):
		c := &Cond{Op: AtLast, Var: p.variable(left.Call.Name)}
		return either(rel == pointers.Equal, c, negation(c))
	case !object(right):
		p.objectOf(left)
		p.fail(right.Pos.Offset, `an object compares only with another, with "first", or by == and != with "last"`)
		return &Cond{}
	}
	a, b := p.objectOf(left), p.objectOf(right)
	c := &Cond{Op: Compare, Rel: rel, A: ram.At(a), B: ram.At(b)}
	link := pair{a: a, b: b, offset: left.Pos.Offset, compare: c}
	switch {
	case sign == "is" || sign == "isnot" || a == HoleArg || b == HoleArg:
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

func sameObject(a, b pointers.Term, rel pointers.Relation) *Cond {
	same := Is(ram.Operand{View: ram.Same, Args: []pointers.Term{a, b}})
	return either(rel == pointers.Equal, same, negation(same))
}

func (p *parser) objectOf(v *valueSyntax) pointers.Term {
	if v.Call == nil {
		return HoleArg
	}
	return p.term(v.Call.Name)
}
