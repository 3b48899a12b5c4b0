package printer

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// place is where a number stands. The later ones need parentheses around more.
type place uint8

const (
	wholeLine place = iota // nothing follows, so a "where" may run to the end
	addend
	factor
	operand
)

var arithmetic = [...]struct {
	sign  string
	binds place
}{
	syntax.Plus: {" + ", addend}, syntax.Minus: {" - ", addend}, syntax.Times: {" * ", factor}, syntax.Over: {" / ", factor},
	syntax.Quotient: {" // ", factor}, syntax.Remainder: {" % ", factor},
}

func (p *printer) number(c *syntax.Cond, at place) {
	switch c.Op {
	case syntax.Value:
		p.operand(c.A)
	case syntax.Invoke:
		p.invoke(c)
	case syntax.Plus, syntax.Minus, syntax.Times, syntax.Over, syntax.Quotient, syntax.Remainder:
		p.arithmetic(c, at)
	case syntax.Count, syntax.Sum:
		if at == wholeLine {
			p.total(c)
		} else {
			p.enclosed(func() { p.total(c) })
		}
	case syntax.PathLength:
		p.write("distance ")
		p.path(c)
	case syntax.Truth:
		p.enclosed(func() {
			p.write("1 if ")
			p.closed(c.Subs[0])
			p.write(" else 0")
		})
	default:
		p.write("??")
	}
}

func (p *printer) arithmetic(c *syntax.Cond, at place) {
	op := arithmetic[c.Op]
	if op.binds < at {
		p.enclosed(func() { p.arithmetic(c, addend) })
		return
	}
	p.leading(c.Subs[0], op.binds)
	p.write(op.sign)
	p.number(c.Subs[1], op.binds+1)
}

// leading prints a number with which a comparison may start, where a short wanted number would read as a pattern.
func (p *printer) leading(c *syntax.Cond, at place) {
	if c.Op != syntax.Value || c.A.View != ram.GoalNumber {
		p.number(c, at)
		return
	}
	p.write(viewWord(c.A.View))
	p.pattern(c.A, false)
}

func (p *printer) invoke(c *syntax.Cond) {
	p.write(p.calledName(c.Name))
	p.enclosed(func() {
		for i, arg := range c.Subs {
			if i > 0 {
				p.write(", ")
			}
			p.number(arg, addend)
		}
	})
}

func (p *printer) total(c *syntax.Cond) {
	start := p.scope.Mark()
	if c.Op == syntax.Count {
		p.write("count ")
	} else {
		p.summand(c)
	}
	p.binders(c.Binders)
	p.where(c.Subs[0], true)
	p.scope.EndBlock(start)
}

// summand comes before its variables, which need their names first.
func (p *printer) summand(c *syntax.Cond) {
	for _, b := range c.Binders {
		p.introduce(b.Var)
	}
	p.write("sum ")
	if term := c.Subs[1]; term.A.View == ram.Number && term.A.Value < 0 {
		p.enclosed(func() { p.number(term, addend) })
	} else {
		p.number(term, operand)
	}
	p.write(" for ")
}

func (p *printer) path(c *syntax.Cond) {
	p.write("from ", p.term(c.A.Args[0]), " to ", p.term(c.B.Args[0]), " along ")
	if name, ok := p.relation(c); ok {
		p.write(syntax.Spell(name, false))
		return
	}
	start := p.scope.Mark()
	p.enclosed(func() {
		p.binders(c.Binders)
		ends := p.scope.Mark()
		p.where(c.Subs[0], len(c.Subs) == 1)
		p.scope.EndBlock(ends)
		if len(c.Subs) > 1 {
			p.write(" costing ")
			p.number(c.Subs[1], wholeLine)
		}
	})
	p.scope.EndBlock(start)
}

// relation is the predicate or the definition whose pairs are all the edges of a path.
func (p *printer) relation(c *syntax.Cond) (string, bool) {
	var name string
	var args []pointers.Term
	var types []pointers.TypeID
	switch edge := c.Subs[0]; {
	case edge.Op == syntax.Holds && edge.A.View == ram.State && !p.hidden(edge.A):
		name, args, types = p.Domain.Functions[edge.A.Func].Name, edge.A.Args, p.Domain.Functions[edge.A.Func].Params
	case edge.Op == syntax.Invoke && p.Defined(edge.Name) != nil:
		name, args = edge.Name, edge.Objects()
		for _, b := range p.Defined(name).Binders {
			types = append(types, p.Vars[b.Var].Type)
		}
	}
	of := p.Vars[c.Binders[0].Var].Type
	whole := slices.Equal(args, syntax.VarsOf(c.Binders)) && slices.Equal(types, []pointers.TypeID{of, of})
	return name, whole && len(c.Subs) == 1 && !c.Binders[0].Down && !c.Binders[1].Down
}
