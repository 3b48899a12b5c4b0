package parser

import (
	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

func valueOf(o ram.Operand) *syntax.Cond { return &syntax.Cond{Op: syntax.Value, A: o} }

func constant(n int64) *syntax.Cond { return valueOf(ram.Operand{View: ram.Number, Value: n}) }

func register(v pointers.Term) ram.Operand {
	return ram.Operand{View: ram.Register, Args: []pointers.Term{v}}
}

func arithmetic(a *syntax.Cond, sign string, b *syntax.Cond) *syntax.Cond {
	ops := map[string]syntax.CondOp{
		"+": syntax.Plus, "-": syntax.Minus, "*": syntax.Times, "/": syntax.Over, "//": syntax.Quotient, "%": syntax.Remainder,
	}
	return &syntax.Cond{Op: ops[sign], Subs: []*syntax.Cond{a, b}}
}

// relate compares two numbers.
func relate(a *syntax.Cond, rel pointers.Relation, b *syntax.Cond) *syntax.Cond {
	if a.Op == syntax.Value && b.Op == syntax.Value {
		return &syntax.Cond{Op: syntax.Compare, Rel: rel, A: a.A, B: b.A}
	}
	return &syntax.Cond{Op: syntax.Relates, Rel: rel, Subs: []*syntax.Cond{a, b}}
}

// amount reads a number where the grammar would also take a condition. True is 1, and false 0.
func (p *parser) amount(o *orSyntax) *syntax.Cond {
	first := &o.Parts[0].Parts[0]
	alone := len(o.Parts) == 1 && len(o.Parts[0].Parts) == 1 && first.Nots == nil
	switch {
	case o.sum() != nil:
		return p.number(o.sum())
	case alone && first.Truth == "true":
		return constant(1)
	case alone && first.Truth == "false":
		return constant(0)
	}
	p.fail(first.Pos.Offset, `expected a number, and this is a condition; test it with "if", or name it with "define NAME(x): CONDITION"`)
	return constant(0)
}

func (p *parser) number(s *sumSyntax) *syntax.Cond {
	if len(s.Rest) > source.MaxDepth {
		return p.tooManyOperators(s.Rest[source.MaxDepth].Pos.Offset)
	}
	c := p.product(&s.First)
	for _, next := range s.Rest {
		c = arithmetic(c, next.Sign, p.product(&next.Product))
	}
	return c
}

func (p *parser) product(s *productSyntax) *syntax.Cond {
	if len(s.Rest) > source.MaxDepth {
		return p.tooManyOperators(s.Rest[source.MaxDepth].Pos.Offset)
	}
	c := p.signed(&s.First)
	for _, next := range s.Rest {
		c = arithmetic(c, next.Sign, p.signed(&next.Value))
	}
	return c
}

func (p *parser) tooManyOperators(offset int) *syntax.Cond {
	p.fail(offset, "there are over %d operators in a row", source.MaxDepth)
	return constant(0)
}

func (p *parser) signed(v *valueSyntax) *syntax.Cond {
	c := p.unsigned(v)
	if v.Minus != "" && v.Number == "" && !v.ofGoal() {
		return arithmetic(constant(0), "-", c)
	}
	return c
}

func (p *parser) unsigned(v *valueSyntax) *syntax.Cond {
	switch {
	case v.ofGoal():
		return valueOf(p.wanted(v))
	case v.View == "distance" && v.Path != nil:
		return p.path(syntax.PathLength, v.Path)
	case v.View == "distance" && v.Call != nil:
		return valueOf(p.atom(ram.Distance, v.Call, false))
	case v.View != "" && v.Call == nil:
		p.fail(v.Pos.Offset, "a name must follow %q", v.View)
	case v.View != "":
	case v.Number != "":
		number := p.literal(v)
		return valueOf(ram.Operand{View: ram.Number, Value: number.Digits, Places: number.Places})
	case v.Bare == "??":
		return &syntax.Cond{Op: syntax.Unknown}
	case v.Group != nil:
		return p.amount(v.Group)
	case v.Total != nil:
		return p.total(v.Total)
	case v.Call != nil:
		return p.namedNumber(v)
	}
	p.fail(v.Pos.Offset, `expected a number: a fluent, a number variable, "goal f(x)", "distance p(x, y)" or one such as 2.5`)
	return constant(0)
}

func (p *parser) namedNumber(v *valueSyntax) *syntax.Cond {
	name := v.Call.Name
	_, isFunction := p.functions.Find(name.text())
	if _, isTerm := p.lookUp(name.text()); !v.Call.Parens && (isTerm || !p.isKnown(name.text())) {
		t := p.term(name)
		p.need(t, ram.Numeric, name.Pos.Offset, "this use")
		return valueOf(register(t))
	}
	if i, ok := p.callables.Find(name.text()); ok && !isFunction {
		return p.invoke(i, v.Call)
	}
	return valueOf(p.atom(ram.State, v.Call, true))
}

// looksNumeric reports whether what might be a condition is rather a number.
func (p *parser) looksNumeric(s *sumSyntax) bool {
	v := s.sole()
	switch {
	case v == nil || v.Minus != "" || v.Number != "" || v.Total != nil || v.View == "distance":
		return true
	case v.Call == nil || v.View != "" && v.View != "goal":
		return false
	}
	if _, isTerm := p.lookUp(v.Call.Name.text()); isTerm && !v.Call.Parens {
		return true
	}
	f, ok := p.functions.Find(v.Call.Name.text())
	return ok && p.tree.Domain.Functions[syntax.AsCondition(p.tree.Domain, pointers.FuncID(f))].Kind != pointers.Predicate
}

func (p *parser) total(t *totalSyntax) *syntax.Cond {
	defer p.scope.EndBlock(p.scope.Mark())
	c := &syntax.Cond{Op: syntax.Count, Binders: p.binders(t.Binders, false)}
	c.Subs = []*syntax.Cond{p.closed(t.Where)}
	if t.Term != nil {
		c.Op, c.Subs = syntax.Sum, append(c.Subs, p.number(t.Term))
	}
	return c
}

// closed reads a condition, which is true if there is none, and ends the scope of its variables.
func (p *parser) closed(parsed *orSyntax) *syntax.Cond {
	if parsed == nil {
		return syntax.All()
	}
	defer p.scope.EndBlock(p.scope.Mark())
	return p.or(parsed)
}

// path reads a PathLength, or a Leads but for its Var.
func (p *parser) path(op syntax.CondOp, s *pathSyntax) *syntax.Cond {
	from, to := p.argument(&s.From), p.argument(&s.To)
	c, offset := &syntax.Cond{Op: op, A: ram.At(from), B: ram.At(to)}, s.Pos.Offset
	defer p.scope.EndBlock(p.scope.Mark())
	switch {
	case s.Ends == nil:
		p.namedEdges(c, s)
	case len(s.Ends) != 2:
		p.fail(offset, `an edge has two ends, as in "along (x, y where CONDITION)"`)
	default:
		c.Binders = p.binders(s.Ends, false)
		c.Subs = []*syntax.Cond{p.closed(s.Where)}
	}
	if s.Length != nil {
		c.Subs = append(c.Subs, p.number(s.Length))
	}
	if p.err != nil {
		return c
	}
	x, y := c.Binders[0].Var, c.Binders[1].Var
	p.unite(x, y, offset, "the other end of the edge")
	p.pass(from, x, offset, "the path")
	p.pass(to, x, offset, "the path")
	return c
}

// namedEdges reads "along road" as "along (x, y where road(x, y))".
func (p *parser) namedEdges(c *syntax.Cond, s *pathSyntax) {
	x, y := nameSyntax{s.Pos, nameMark + "x"}, nameSyntax{s.Pos, nameMark + "y"}
	c.Binders = syntax.Up(p.introduce(x, nil), p.introduce(y, nil))
	c.Subs = []*syntax.Cond{{Op: syntax.Unknown}}
	if s.Relation != nil {
		c.Subs[0] = p.holds(&callSyntax{Name: *s.Relation, Parens: true, Args: []sumSyntax{nameAsSum(x), nameAsSum(y)}})
	}
}

func (p *parser) leads(f *factorSyntax) *syntax.Cond {
	next := p.argument(f.Left)
	c := p.path(syntax.Leads, f.Leads)
	c.Var = next
	if p.err == nil {
		p.pass(next, c.Binders[0].Var, f.Pos.Offset, "the path")
	}
	return c
}
