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
	case f.Leads != nil:
		c = p.leads(f)
	case isPattern(f):
		c = p.goal(f)
	case f.Right != nil:
		c = p.comparison(f.Left, f.Relation, f.Right)
	case f.Left.single() && f.Left.leading().plainGroup():
		c = p.or(f.Left.leading().Group)
	default:
		c = p.truth(f.Left)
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

func (p *parser) truth(s *sumSyntax) *syntax.Cond {
	v := s.sole()
	switch {
	case v == nil || v.Minus != "":
	case v.View != "" && v.Call == nil && v.Path == nil:
		p.fail(v.Pos.Offset, "a name must follow %q", v.View)
	case v.Bare == "??":
		return &syntax.Cond{Op: syntax.Unknown}
	case v.Total != nil:
		p.fail(v.Pos.Offset, `"where" takes all that follows; to compare a count or a sum, write "(count x where CONDITION) > 2"`)
	case v.Call == nil || v.View == "distance" || v.View == "index":
	case v.View == "can":
		return syntax.Is(p.action(v.Call))
	case v.View == "reachable":
		return syntax.Is(p.atom(ram.Reachable, v.Call, false))
	default:
		t, isTerm := p.lookUp(v.Call.Name.text())
		if v.Call.Parens || !isTerm {
			return p.holds(v.Call)
		}
		if p.mayBeNumber(t) {
			return relate(p.number(s), pointers.NotEqual, constant(0))
		}
	}
	p.fail(s.leading().Pos.Offset, "this is not a condition by itself; compare it with ==, !=, <, <=, > or >=")
	return &syntax.Cond{}
}

// holds reads an atom, or the use of a definition.
func (p *parser) holds(call *callSyntax) *syntax.Cond {
	_, isFunction := p.functions.Find(call.Name.text())
	if i, ok := p.callables.Find(call.Name.text()); ok && !isFunction {
		return p.invoke(i, call)
	}
	return syntax.Is(p.atom(ram.State, call, false))
}

// isObject reports whether a value, which may be nil, is a constant or a variable that is not known to be a number.
func (p *parser) isObject(v *valueSyntax) bool {
	if v == nil || v.Call == nil || v.Call.Parens || v.Minus != "" {
		return false
	}
	name := v.Call.Name.text()
	if t, isTerm := p.lookUp(name); isTerm {
		return v.View == "index" || v.View == "" && !p.isNumber(t)
	}
	return v.View == "index" || v.View == "" && !p.isKnown(name)
}

// mayBeObject also holds of a hole.
func (p *parser) mayBeObject(v *valueSyntax) bool {
	return p.isObject(v) || v != nil && v.Bare == "??" && v.View == "" && v.Minus == ""
}

func (p *parser) comparison(leftSum *sumSyntax, sign string, rightSum *sumSyntax) *syntax.Cond {
	rel, left, right := relationOf(sign), leftSum.sole(), rightSum.sole()
	equality := rel == pointers.Equal || rel == pointers.NotEqual
	withObject := p.mayBeObject(right) || right != nil && right.Bare != ""
	numbers := !p.mayBeObject(left) || !withObject && (left.Call == nil || p.mayBeNumber(p.objectOf(left)))
	switch {
	case numbers, !equality && withObject && left.Bare == "??" && right.Bare == "??":
		return relate(p.number(leftSum), rel, p.number(rightSum))
	case right == nil:
		p.fail(left.Pos.Offset, "an object cannot be compared with a number")
		return &syntax.Cond{}
	case right.ofGoal():
		p.objectOf(left)
		p.fail(left.Pos.Offset, "an object cannot be compared with a wanted number")
		return &syntax.Cond{}
	case right.Bare == "first" && left.Call != nil:
		return &syntax.Cond{Op: syntax.Compare, Rel: rel, A: ram.At(p.variable(left.Call.Name)), B: ram.Operand{View: ram.Number}}
	case right.Bare == "last" && left.Call != nil && (equality || rel == pointers.Less):
		return equalOrNot(rel, &syntax.Cond{Op: syntax.AtLast, Var: p.variable(left.Call.Name)})
	case !p.mayBeObject(right):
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
