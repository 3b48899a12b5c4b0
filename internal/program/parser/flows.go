package parser

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// Types cross calls. What a parameter's uses need, its arguments need too. A parameter that
// needs nothing, such as a mark's, is wide enough for all that it is given.

// flow is an argument that is given to a parameter, and so must lie within its type.
type flow struct {
	arg, param pointers.Term
	number     bool         // the argument is one, and no term
	node       *syntax.Cond // the argument, if it is that of an Invoke
	offset     int
	use        string
}

func isTerm(t pointers.Term) bool { return t != syntax.HoleArg && t != syntax.Blank }

func (p *parser) pass(arg, param pointers.Term, offset int, use string) {
	p.flows = append(p.flows, flow{arg: arg, param: param, offset: offset, use: use})
}

// unite gives two variables one type.
func (p *parser) unite(a, b pointers.Term, offset int, use string) {
	p.vars[a].parameter, p.vars[b].parameter = true, true
	p.pass(a, b, offset, use)
	p.pass(b, a, offset, use)
}

func (p *parser) isNumber(t pointers.Term) bool {
	return t.IsVar() && p.tree.Vars[t].Type == ram.Numeric
}

// mayBeNumber also holds of a parameter of which nothing is known yet.
func (p *parser) mayBeNumber(t pointers.Term) bool {
	return p.isNumber(t) || t.IsVar() && p.vars[t].undecided && !p.vars[t].typed
}

func (p *parser) makeNumber(v pointers.Term) {
	p.tree.Vars[v].Type, p.vars[v].written, p.vars[v].typed = ram.Numeric, true, true
}

// spreadNumbers finds the parameters that are numbers because others are.
func (p *parser) spreadNumbers() {
	for changed := true; changed && p.err == nil; {
		changed = false
		for _, f := range p.flows {
			given := f.number || p.isNumber(f.arg)
			switch {
			case given && !p.mayBeNumber(f.param):
				p.fail(f.offset, "this is a number, but %s needs an object", f.use)
			case given && !p.isNumber(f.param):
				p.makeNumber(f.param)
				changed = true
			case !given && isTerm(f.arg) && p.isNumber(f.param):
				p.need(f.arg, ram.Numeric, f.offset, f.use)
				changed = true
			}
		}
		for _, link := range p.pairs {
			if isTerm(link.a) && isTerm(link.b) && p.isNumber(link.a) != p.isNumber(link.b) {
				p.need(link.a, ram.Numeric, link.offset, "this use")
				p.need(link.b, ram.Numeric, link.offset, "this use")
				changed = true
			}
		}
	}
}

// bounded reports whether a variable's type was written, or is needed by a use.
func (p *parser) bounded(v pointers.Term) bool { return p.vars[v].written || p.vars[v].needs != nil }

// spreadNeeds narrows each argument to the type of its parameter.
func (p *parser) spreadNeeds() {
	for changed := true; changed && p.err == nil; {
		changed = false
		for _, f := range p.flows {
			if !isTerm(f.arg) || !p.bounded(f.param) {
				continue
			}
			wasBounded, before := !f.arg.IsVar() || p.bounded(f.arg), p.describe(f.arg).Type
			p.need(f.arg, p.tree.Vars[f.param].Type, f.offset, f.use)
			changed = changed || !wasBounded || p.describe(f.arg).Type != before
		}
	}
}

// widenParameters types those that nothing bounds, by the terms that they meet.
func (p *parser) widenParameters() {
	widen := func(v, by pointers.Term) bool {
		if !v.IsVar() || !p.vars[v].parameter || p.bounded(v) || by.IsVar() && !p.vars[by].typed {
			return false
		}
		wider := p.describe(by).Type
		if p.vars[v].typed {
			wider = commonType(p.tree.Domain, p.tree.Vars[v].Type, wider)
		}
		changed := !p.vars[v].typed || wider != p.tree.Vars[v].Type
		p.tree.Vars[v].Type, p.vars[v].typed = wider, true
		return changed
	}
	for changed := true; changed && p.err == nil; {
		changed = false
		for _, f := range p.flows {
			if isTerm(f.arg) {
				forward, backward := widen(f.param, f.arg), widen(f.arg, f.param)
				changed = changed || forward || backward
			}
		}
	}
}

// commonType returns a narrowest type that has both of two within it.
func commonType(d *pointers.Domain, a, b pointers.TypeID) pointers.TypeID {
	common := pointers.Root
	for _, t := range d.Ancestors(a) {
		if d.IsA(b, t) && d.IsA(t, common) {
			common = t
		}
	}
	return common
}

// settleParameters gives the marks their types, and rewrites the nodes that were
// made for an object before a parameter turned out to be a number.
func (p *parser) settleParameters() {
	for f, params := range p.markParams {
		for i, v := range params {
			p.tree.Domain.Functions[f].Params[i] = p.tree.Vars[v].Type
		}
	}
	for _, f := range p.flows {
		switch {
		case f.node == nil || f.number || !p.isNumber(f.param):
		case f.arg == syntax.HoleArg:
			*f.node = syntax.Cond{Op: syntax.Unknown}
		default:
			f.node.A = register(f.arg)
		}
	}
	for _, link := range p.pairs {
		if c := link.compare; c != nil && c.Op == syntax.Compare && p.isNumber(link.a) {
			c.A, c.B = register(link.a), register(link.b)
		}
	}
	p.tree.Body = p.tree.Body.Rewrite(p.numberCopies)
}

// numberCopies turns the Declare and the Assign of a number into a Let or a Set.
func (p *parser) numberCopies(b syntax.Block) syntax.Block {
	for i := len(b) - 1; i >= 0; i-- {
		switch s := b[i]; {
		case s.Op == syntax.Assign && p.isNumber(s.Var):
			s.Op, s.A, s.Cond, s.Var, s.From = syntax.Set, register(s.Var), valueOf(register(s.From)), 0, 0
		case s.Op == syntax.Declare && p.isNumber(s.Binders[0].Var):
			s.Op, s.Cond = syntax.Let, b[i+1].Cond
			b = slices.Delete(b, i+1, i+2)
		}
	}
	return b
}
