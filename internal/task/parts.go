package task

import (
	"slices"
	"strings"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

func (t *Task) conditions() (all []Condition) {
	goal := &t.state.Instance.Goal
	for _, conjunct := range goal.Rest.Conjuncts() {
		all = append(all, Condition{t.state, &conjunct, state.NewBinding(goal.Vars)})
	}
	return all
}

func (c Condition) operator() string {
	switch op := c.formula.Op; {
	case op == pointers.Holds:
		return "atom"
	case op == pointers.Not:
		return "not"
	case op == pointers.Compare:
		return c.formula.Rel.String()
	case op == pointers.And, op == pointers.Forall, op == pointers.Same && c.Holds():
		return "and"
	default:
		return "or"
	}
}

func (c Condition) parts() (parts []Condition) {
	if len(c.formula.Subs) == 0 { // the terms of an equality are no variables to run through
		return nil
	}
	c.state.Every(c.formula.Terms, c.binding, func() bool {
		for i := range c.formula.Subs {
			own := state.Binding{Vars: c.binding.Vars, Objects: slices.Clone(c.binding.Objects)}
			parts = append(parts, Condition{c.state, &c.formula.Subs[i], own})
		}
		return true
	})
	return parts
}

func (e Expression) operator() string {
	switch e.expr.Op {
	case pointers.Fluent:
		return "function"
	case pointers.Plus:
		return "+"
	case pointers.Minus:
		return "-"
	case pointers.Times:
		return "*"
	case pointers.Divide:
		return "/"
	default:
		return "number"
	}
}

func groundAtom(s *state.State, isAtom bool, atom pointers.Atom, b state.Binding) (name string, args []int) {
	if !isAtom {
		panic(`only an "atom" or a "function" has a name and objects; ask for the Operator first`)
	}
	return strings.ToLower(s.Instance.Domain.Functions[atom.Func].Name), b.Ground(nil, atom.Args)
}

func twoExpressions(s *state.State, pair []pointers.Expr, b state.Binding) (left, right Expression) {
	if len(pair) == 0 {
		panic("only a comparison has sides, and only arithmetic has operands; ask for the Operator first")
	}
	return Expression{s, &pair[0], b}, Expression{s, &pair[1], b}
}
