package compose

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// test writes a literal, which may stand for a clause or a named condition. A condition
// that no method makes is written out.
func (w *writer) test(l literal) *syntax.Cond {
	if l.View == ram.Can && l.Value != 0 {
		return w.formula(w.domain.Schemas[l.Schema].Vars, w.schemas[l.Schema].clauses[l.Value-1], l.Args)
	}
	c := w.conditionOf(l.Func)
	switch {
	case c == nil || !l.isAtom():
		return l.cond()
	case slices.ContainsFunc(w.offered, func(m *method) bool { return m.head.Func == l.Func }):
		return w.made(l)
	case l.negated:
		return w.formula(c.vars, c.body.Negated(), l.Args)
	}
	return w.formula(c.vars, c.body, l.Args)
}

// formula writes one over some variables, of which the first stand for terms of the tree.
func (w *writer) formula(vars []pointers.Variable, f pointers.Formula, given []pointers.Term) *syntax.Cond {
	terms := append(slices.Clone(given), make([]pointers.Term, len(vars)-len(given))...)
	if l, ok := simple(f); ok {
		return instantiate([]literal{l}, terms)[0].cond()
	}
	if f.Op == pointers.Compare {
		return syntax.Related(w.number(f.Sides[0], terms), f.Rel, w.number(f.Sides[1], terms))
	}
	var own []pointers.Term
	for _, v := range f.Terms {
		terms[v] = w.tree.NewVar(vars[v].Name, vars[v].Type)
		own = append(own, terms[v])
	}
	var subs []*syntax.Cond
	for _, sub := range f.Subs {
		subs = append(subs, w.formula(vars, sub, terms))
	}
	switch f.Op {
	case pointers.Or:
		return syntax.Any(subs...)
	case pointers.Exists:
		return syntax.Exists(subs[0], own...)
	case pointers.Forall:
		return syntax.Negate(syntax.Exists(syntax.Negate(subs[0]), own...))
	default:
		return syntax.All(subs...)
	}
}

func (w *writer) number(e pointers.Expr, terms []pointers.Term) *syntax.Cond {
	value := func(o ram.Operand) *syntax.Cond { return &syntax.Cond{Op: syntax.Value, A: o} }
	op := syntax.Plus
	switch e.Op {
	case pointers.Literal:
		return value(ram.Operand{View: ram.Number, Value: e.Value, Places: e.Places})
	case pointers.Bound:
		return value(ram.Operand{View: ram.Number, Value: pointers.DefaultBound})
	case pointers.Fluent:
		args := e.Atom.Substitute(terms).Args
		if w.isAskedNumber(e.Atom) {
			return value(ram.Operand{View: ram.GoalNumber, Pattern: w.conditionOf(e.Atom.Func).asked, Args: args})
		}
		return value(ram.Read(ram.State, e.Atom.Func, args...))
	case pointers.Minus:
		op = syntax.Minus
	case pointers.Times:
		op = syntax.Times
	case pointers.Divide:
		op = syntax.Over
	default:
	}
	return &syntax.Cond{Op: op, Subs: []*syntax.Cond{w.number(e.Args[0], terms), w.number(e.Args[1], terms)}}
}
