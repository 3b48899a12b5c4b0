package parser

import (
	"fmt"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

func (p *parser) simple(s *simpleSyntax) syntax.Block {
	switch {
	case s == nil || s.Pass:
		return nil
	case s.Alone != nil:
		return syntax.Block{{Op: s.Alone.op}}
	case s.Exit != nil:
		return syntax.Block{{Op: s.Exit.op, Name: p.loopName(s.Target)}}
	case s.Mark != nil:
		return syntax.Block{{Op: s.Mark.op, Name: s.Label.text()}}
	case s.Step != nil:
		return syntax.Block{{Op: s.Step.op, Var: p.variable(*s.Moved)}}
	case s.Until != nil:
		p.fail(s.Pos.Offset, `this "until" follows no "repeat:" of the same indentation`)
		return nil
	case s.Find != nil:
		return syntax.Block{{Op: syntax.Find, Cond: p.search(s.Find)}}
	case s.Groups != nil:
		return p.declare(s.Groups)
	case s.Travel != nil:
		return syntax.Block{{Op: syntax.Travel, A: p.travel(*s.Travel, s.To)}}
	case s.Value != nil:
		return syntax.Block{p.assign(s.Call, s.Value)}
	}
	return syntax.Block{{Op: syntax.Act, A: p.action(s.Call)}}
}

func (p *parser) assign(target *callSyntax, value *startSyntax) *syntax.Stmt {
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
	if value.Edge == "last" {
		return &syntax.Stmt{Op: syntax.Last, Var: v}
	}
	return &syntax.Stmt{Op: syntax.First, Var: v}
}

func (p *parser) copyOf(v, from pointers.Term, offset int) *syntax.Stmt {
	p.pairs = append(p.pairs, pair{a: v, b: from, offset: offset})
	return &syntax.Stmt{Op: syntax.Assign, Var: v, From: from}
}

// declare reads "var x = y" as a Declare and an Assign.
func (p *parser) declare(groups []varSyntax) syntax.Block {
	b := syntax.Block{{Op: syntax.Declare}}
	for _, g := range groups {
		var from pointers.Term
		if g.Value.From != nil {
			from = p.term(*g.Value.From)
		}
		for _, name := range g.Names {
			v := p.introduce(name, g.Value.Type)
			p.vars[v].declared = true
			b[0].Binders = append(b[0].Binders, syntax.Binder{Var: v, Down: g.Value.Edge == "last"})
			if g.Value.From != nil {
				b = append(b, p.copyOf(v, from, g.Value.Pos.Offset))
			}
		}
	}
	return b
}
