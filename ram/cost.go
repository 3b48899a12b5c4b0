package ram

import (
	"slices"

	"bfgp/pointers"
)

// total-cost is no part of the state, or no priced run would ever repeat one.
// Machine.spent holds it.

func isCost(f pointers.Function) bool { return f.Kind == pointers.Cost }

// initialCost is the total-cost with which an instance starts.
func initialCost(in *pointers.Instance) int64 {
	f := slices.IndexFunc(in.Domain.Functions, isCost)
	if f < 0 || in.Init[f].Len == 0 {
		return 0
	}
	return in.Init[f].Value(0)
}

// Cost is that of the plan so far: the problem's metric, or else total-cost, or
// else the number of actions. It reports false if that overflows.
func (m *Machine) Cost() (cost int64, fits bool) {
	switch {
	case m.in.Metric != nil:
		earlier := m.overflow
		cost = m.measure(&m.in.Metric.Value)
		fits, m.overflow = !m.overflow, earlier
		return cost, fits
	case slices.ContainsFunc(m.domain.Functions, isCost):
		return m.spent, !m.overflow
	}
	return m.actions, true
}

// measure is evaluate for a metric, which alone can read total-cost and total-time.
func (m *Machine) measure(e *pointers.Expr) int64 {
	switch {
	case e.Op == pointers.Length:
		return m.actions
	case e.Op == pointers.Fluent && isCost(m.domain.Functions[e.Atom.Func]):
		return m.spent
	case len(e.Args) > 0:
		return m.arithmetic(e.Op, m.measure(&e.Args[0]), m.measure(&e.Args[1]))
	}
	return m.evaluate(e, nil)
}
