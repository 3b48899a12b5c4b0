package parser

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

func (p *parser) simple(s *simpleSyntax) syntax.Block {
	switch {
	case s == nil || s.Pass:
		return nil
	case s.Alone != nil:
		return syntax.Block{{Op: s.Alone.op}}
	case s.Exit != nil:
		return syntax.Block{{Op: s.Exit.op, Name: p.loopName(s.Target)}}
	case s.Place != nil:
		return syntax.Block{{Op: s.Place.op, Name: s.Label.text()}}
	case s.Step != nil:
		return syntax.Block{{Op: s.Step.op, Var: p.variable(*s.Moved)}}
	case s.Until != nil:
		p.fail(s.Pos.Offset, `this "until" follows no "repeat:" of the same indentation`)
		return nil
	case s.Find != nil:
		return syntax.Block{{Op: syntax.Find, Cond: p.search(s.Find)}}
	case s.Choose != nil:
		s.Choose.chooses = true
		return syntax.Block{{Op: syntax.Choose, Cond: p.search(s.Choose)}}
	case s.Groups != nil:
		return p.declare(s.Groups)
	case s.Travel != nil:
		return syntax.Block{{Op: syntax.Travel, A: p.travel(*s.Travel, s.To)}}
	case s.Write != nil:
		return syntax.Block{p.write(*s.Write, s.Written)}
	case s.Make != nil:
		return p.makes(s.Make)
	case s.Return && s.Result == nil:
		return syntax.Block{{Op: syntax.Return}}
	case s.Return:
		return syntax.Block{{Op: syntax.Return, Cond: p.amount(s.Result)}}
	case s.Define != nil:
		return syntax.Block{p.definition(s.Define, s.Meaning)}
	case s.Value != nil:
		return syntax.Block{p.assign(s.Call, s.Sign, s.Value)}
	}
	if i, ok := p.callable(s.Call.Name.text(), syntax.Procedure); ok && !p.isAction(s.Call.Name.text()) {
		return syntax.Block{{Op: syntax.Call, Cond: p.invoke(i, s.Call)}}
	}
	return syntax.Block{{Op: syntax.Act, A: p.action(s.Call)}}
}

// write reads "mark" and "unmark".
func (p *parser) write(word string, atom *valueSyntax) *syntax.Stmt {
	switch {
	case atom.Bare == "??":
		return &syntax.Stmt{Op: syntax.Hole}
	case atom.Call == nil || atom.View != "" || atom.Minus != "":
		p.fail(atom.Pos.Offset, "%s", form(word))
		return &syntax.Stmt{}
	}
	if _, isObject := p.lookUp(atom.Call.Name.text()); isObject && !atom.Call.Parens {
		p.fail(atom.Pos.Offset, `%s is a variable or a constant; a mark has a name of its own, as in "%s seen(%[1]s)"`, atom.Call.Name.text(), word)
	}
	op, _ := syntax.StmtWithWord(word)
	return &syntax.Stmt{Op: op, A: p.atom(ram.State, atom.Call, false)}
}

// makes reads "make A and B" as a run of makes.
func (p *parser) makes(parsed *orSyntax) (b syntax.Block) {
	c := p.closed(parsed)
	if c.Op == syntax.And && len(c.Subs) == 0 {
		return syntax.Block{{Op: syntax.Make, Cond: c}}
	}
	for _, part := range c.Conjuncts() {
		if part.Op == syntax.Unknown {
			b = append(b, &syntax.Stmt{Op: syntax.Hole})
		} else {
			b = append(b, &syntax.Stmt{Op: syntax.Make, Cond: part})
		}
	}
	return b
}

// copied returns the variable or constant that a value is, unless it is sure to be a number.
func (p *parser) copied(value *startSyntax) *nameSyntax {
	if value.From == nil || value.From.sum() == nil {
		return nil
	}
	if v := value.From.sum().sole(); v != nil && v.View == "" && p.isObject(v) {
		return &v.Call.Name
	}
	return nil
}

func (p *parser) assign(target *callSyntax, sign string, value *startSyntax) *syntax.Stmt {
	name := target.Name
	t, isTerm := p.lookUp(name.text())
	_, isFunction := p.functions.Find(name.text())
	from := p.copied(value)
	numeric := sign != "=" || value.Edge == "" && from == nil
	switch {
	case target.Parens || isFunction && !isTerm:
		return p.setMark(target, sign, value)
	case !isTerm && numeric && sign == "=":
		return p.let(name, p.amount(value.From))
	case isTerm && p.isNumber(t), numeric:
		v := p.variable(name)
		p.need(v, ram.Numeric, name.Pos.Offset, "this assignment")
		return p.set(register(v), sign, value)
	case from != nil:
		return p.copyOf(p.variable(name), p.term(*from), value.Pos.Offset)
	}
	v := p.variable(name)
	if value.Type != nil {
		p.need(v, p.typeNamed(*value.Type), value.Pos.Offset, fmt.Sprintf("%q", value.Edge))
	}
	if value.Edge == "last" {
		return &syntax.Stmt{Op: syntax.Last, Var: v}
	}
	return &syntax.Stmt{Op: syntax.First, Var: v}
}

func (p *parser) setMark(target *callSyntax, sign string, value *startSyntax) *syntax.Stmt {
	mark := p.atom(ram.State, target, true)
	if p.err == nil && !target.Parens {
		p.declareMark(target, pointers.Number) // for its errors
	}
	return p.set(mark, sign, value)
}

// set reads "n += 1" as "n = n + 1".
func (p *parser) set(target ram.Operand, sign string, value *startSyntax) *syntax.Stmt {
	if value.From == nil {
		p.fail(value.Pos.Offset, "%q is an object, and a number is needed here", value.Edge)
		return &syntax.Stmt{}
	}
	amount := p.amount(value.From)
	if sign != "=" {
		amount = arithmetic(valueOf(syntax.CloneOperand(target)), strings.TrimSuffix(sign, "="), amount)
	}
	return &syntax.Stmt{Op: syntax.Set, A: target, Cond: amount}
}

func (p *parser) let(name nameSyntax, amount *syntax.Cond) *syntax.Stmt {
	v := p.introduce(name, nil)
	p.makeNumber(v)
	return &syntax.Stmt{Op: syntax.Let, Binders: syntax.Up(v), Cond: amount}
}

func (p *parser) copyOf(v, from pointers.Term, offset int) *syntax.Stmt {
	p.pairs = append(p.pairs, pair{a: v, b: from, offset: offset})
	if v.IsVar() && from.IsVar() && (p.vars[v].parameter || p.vars[from].parameter) {
		p.unite(v, from, offset, "this assignment")
	}
	return &syntax.Stmt{Op: syntax.Assign, Var: v, From: from}
}

// declare reads "var x = y" as a Declare and an Assign. Variables that are sure to be objects share the Declare.
func (p *parser) declare(groups []varSyntax) (b syntax.Block) {
	var shared *syntax.Stmt
	for _, g := range groups {
		copied, from := p.copied(&g.Value), syntax.HoleArg
		if copied != nil {
			from = p.term(*copied)
		} else if g.Value.Edge == "" {
			b = append(b, p.lets(g)...)
			continue
		}
		for _, name := range g.Names {
			v := p.introduce(name, g.Value.Type)
			p.vars[v].declared, p.vars[v].undecided = true, p.mayBeNumber(from)
			binder := syntax.Binder{Var: v, Down: g.Value.Edge == "last"}
			switch {
			case p.vars[v].undecided:
				b = append(b, &syntax.Stmt{Op: syntax.Declare, Binders: []syntax.Binder{binder}})
			case shared == nil:
				shared = &syntax.Stmt{Op: syntax.Declare, Binders: []syntax.Binder{binder}}
				b = append(b, shared)
			default:
				shared.Binders = append(slices.Clip(shared.Binders), binder)
			}
			if copied != nil {
				b = append(b, p.copyOf(v, from, g.Value.Pos.Offset))
			}
		}
	}
	return b
}

// lets reads "var m, n = e", which computes e once.
func (p *parser) lets(g varSyntax) syntax.Block {
	b := syntax.Block{p.let(g.Names[0], p.amount(g.Value.From))}
	for _, name := range g.Names[1:] {
		b = append(b, p.let(name, valueOf(register(b[0].Binders[0].Var))))
	}
	return b
}
