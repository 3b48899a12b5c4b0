package ram

import (
	"math/big"
	"slices"

	"bfgp/pointers"
)

// A total-cost that actions only increase is no part of the state, or no priced run
// would ever repeat one. Machine.spent holds it.

func isCost(f pointers.Function) bool { return f.Kind == pointers.Cost }

// loadCost finds such a total-cost, and the value with which it starts.
func (m *Machine) loadCost() {
	m.tally, m.initial.spent = nil, 0
	if f := slices.IndexFunc(m.domain.Functions, isCost); f >= 0 {
		m.tally = &m.funcs[f]
		m.initial.spent = m.values[m.tally.base]
	}
}

// Cost is that of the plan so far, as a new rational: the problem's metric, or else
// total-cost, or else the number of actions. It reports false if that overflows or is undefined.
func (m *Machine) Cost() (*big.Rat, bool) {
	cost, fits := m.cost()
	if !fits {
		return nil, false
	}
	return m.rational(cost)
}

func (m *Machine) cost() (code int64, fits bool) {
	objective, earlier := m.in.Objective(), m.overflow
	m.overflow = earlier && m.in.Metric == nil && m.tally != nil // the sum itself may have overflowed
	code = m.measure(&objective.Value)
	fits, m.overflow = !m.overflow, earlier
	return code, fits
}

// measure is evaluate for a metric, which can read total-cost and total-time.
func (m *Machine) measure(e *pointers.Expr) int64 {
	switch {
	case e.Op == pointers.Length:
		return m.whole(m.actions)
	case e.Op == pointers.Fluent && &m.funcs[e.Atom.Func] == m.tally:
		return m.spent
	case len(e.Args) > 0:
		return m.arithmetic(e.Op, m.measure(&e.Args[0]), m.measure(&e.Args[1]))
	}
	return m.evaluate(e, nil)
}
