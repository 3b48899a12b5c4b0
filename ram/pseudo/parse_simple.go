package pseudo

import (
	"fmt"

	"bfgp/pointers"
)

func (p *parser) simple(s *simpleSyntax) Block {
	switch {
	case s == nil || s.Bare == "pass":
		return nil
	case s.Bare != "":
		return Block{{Op: either(s.Bare == "stop", Stop, Hole)}}
	case s.Exit != "":
		return Block{{Op: either(s.Exit == "break", Break, Continue), Name: p.loopName(s.Target)}}
	case s.Word == "label" || s.Word == "goto":
		return Block{{Op: either(s.Word == "label", Label, Goto), Name: s.Object.text()}}
	case s.Word != "":
		return Block{{Op: either(s.Word == "next", Next, Previous), Var: p.variable(*s.Object)}}
	case s.Until != nil:
		p.fail(s.Pos.Offset, `this "until" follows no "repeat:" of the same indentation`)
		return nil
	case s.Find != nil:
		return Block{{Op: Find, Cond: p.search(s.Find)}}
	case s.Groups != nil:
		return p.declare(s.Groups)
	case s.Travel != nil:
		return Block{{Op: Travel, A: p.travel(*s.Travel, s.To)}}
	case s.Value != nil:
		return Block{p.assign(s.Call, s.Value)}
	}
	return Block{{Op: Act, A: p.action(s.Call)}}
}

func (p *parser) assign(target *callSyntax, value *startSyntax) *Stmt {
	if target.Parens {
		p.fail(target.Name.Pos.Offset, "only the domain's actions change atoms and numbers")
	}
	v := p.variable(target.Name)
	if value.From != nil {
		return p.copyOf(v, p.term(*value.From), value.Pos.Offset)
	}
	if value.Type != nil {
		p.need(v, p.typeNamed(*value.Type), value.Pos.Offset, fmt.Sprintf("%q", value.Edge))
	}
	return &Stmt{Op: either(value.Edge == "first", First, Last), Var: v}
}

func (p *parser) copyOf(v, from pointers.Term, offset int) *Stmt {
	p.pairs = append(p.pairs, pair{a: v, b: from, offset: offset})
	return &Stmt{Op: Assign, Var: v, From: from}
}

// declare reads "var x = y" as a Declare and an Assign.
func (p *parser) declare(groups []varSyntax) Block {
	b := Block{{Op: Declare}}
	for _, g := range groups {
		var from pointers.Term
		if g.Value.From != nil {
			from = p.term(*g.Value.From)
		}
		for _, name := range g.Names {
			v := p.introduce(name, g.Value.Type)
			p.vars[v].declared = true
			b[0].Binders = append(b[0].Binders, Binder{Var: v, Down: g.Value.Edge == "last"})
			if g.Value.From != nil {
				b = append(b, p.copyOf(v, from, g.Value.Pos.Offset))
			}
		}
	}
	return b
}
