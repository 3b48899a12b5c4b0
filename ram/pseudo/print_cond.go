package pseudo

import (
	"strconv"

	"bfgp/pointers"
	"bfgp/ram"
)

// cond prints c where the loosest operator allowed bare is within: Or, And or
// Not. A "where" takes all that follows, so it is bare only in the tail.
func (p *printer) cond(c *Cond, within CondOp, tail bool) {
	negated := c.Op == Not
	inner := c
	if negated {
		inner = c.Subs[0]
	}
	junction := (c.Op == And || c.Op == Or) && len(c.Subs) > 1
	if junction && c.Op > within || inner.Op == Some && !tail {
		p.write("(")
		p.cond(c, Or, true)
		p.write(")")
		return
	}
	outer := len(p.scope)
	switch {
	case inner.Op == Some:
		p.write(either(negated, "no ", "some "))
		p.search(inner)
	case inner.Op == AtLast:
		p.write(p.term(inner.Var), either(negated, " != last", " == last"))
	case inner.Op == Holds && inner.A.View == ram.Same:
		p.write(p.term(inner.A.Args[0]), either(negated, " is not ", " is "), p.term(inner.A.Args[1]))
	case negated:
		p.write("not ")
		p.cond(inner, Not, tail)
	case c.Op == And || c.Op == Or:
		p.junction(c, within, tail)
	default:
		p.primitive(c)
	}
	if negated {
		p.scope = p.scope[:outer]
	}
}

func either[T any](which bool, yes, no T) T {
	if which {
		return yes
	}
	return no
}

func (p *printer) junction(c *Cond, within CondOp, tail bool) {
	if len(c.Subs) == 0 {
		p.write(either(c.Op == And, "true", "false"))
	}
	if len(c.Subs) > 1 {
		within = c.Op
	}
	outer := len(p.scope)
	for i, sub := range c.Subs {
		part := func() { p.cond(sub, within, tail && i == len(c.Subs)-1) }
		if i > 0 {
			p.clause(either(c.Op == And, "and", "or"), part)
		} else {
			part()
		}
		if c.Op == Or {
			p.scope = p.scope[:outer]
		}
	}
}

func (p *printer) search(c *Cond) {
	p.binders(c.Binders)
	if where := c.Subs[0]; where.Op != And || len(where.Subs) > 0 {
		p.write(" where ")
		p.cond(where, Or, c.Rel == 0)
	}
	if c.Rel != 0 {
		p.clause(either(c.Rel == pointers.Less, "minimizing", "maximizing"), func() { p.operand(c.A) })
	}
}

func (p *printer) primitive(c *Cond) {
	switch c.Op {
	case Holds:
		p.operand(c.A)
	case Advances:
		p.write("next ", p.term(c.Var))
	case Retreats:
		p.write("previous ", p.term(c.Var))
	case Compare:
		p.compare(c)
	default:
		p.write("??")
	}
}

func (p *printer) compare(c *Cond) {
	rel := either(c.Rel == pointers.Equal, "==", c.Rel.String())
	switch {
	case c.A.View != ram.Index:
		p.operand(c.A)
		p.write(" ", rel, " ")
		p.operand(c.B)
	case c.B.View == ram.Number:
		p.write(p.term(c.A.Args[0]), " ", rel, " first")
	default:
		a, b := c.A.Args[0], c.B.Args[0]
		index := either(a.IsVar() && b.IsVar() && p.Vars[a].Type != p.Vars[b].Type, "index ", "")
		p.write(index, p.term(a), " ", rel, " ", index, p.term(b))
	}
}

// viewWord is what stands before an atom or an action to select a view of it.
func viewWord(view ram.View) string {
	return [...]string{
		ram.Goal: "goal ", ram.GoalNot: "goal not ", ram.Distance: "distance ",
		ram.Reachable: "reachable ", ram.Can: "can ", ram.Number: "",
	}[view]
}

func (p *printer) operand(o ram.Operand) {
	p.write(viewWord(o.View))
	switch o.View {
	case ram.Number:
		p.write(strconv.FormatInt(o.Value, 10))
	case ram.Can:
		p.call(p.Domain.Schemas[o.Schema].Name, o.Args, true)
	default:
		name := p.Domain.Functions[o.Func].Name
		isConstant := func() bool { _, ok := p.Domain.ConstantNames().Find(name); return ok }
		p.call(name, o.Args, len(o.Args) == 0 && isConstant())
	}
}

func (p *printer) call(name string, args []pointers.Term, parens bool) {
	parens = parens || len(args) > 0
	p.write(spell(name, parens), either(parens, "(", ""))
	for i, arg := range args {
		p.write(either(i > 0, ", ", ""), p.term(arg))
	}
	p.write(either(parens, ")", ""))
}

func (p *printer) term(t pointers.Term) string {
	switch {
	case t == HoleArg:
		return "??"
	case t.IsVar():
		return spell(p.names[t], false)
	}
	return spell(p.Domain.Constants[t.Object()].Name, false)
}
