package suite

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Priced reports whether plans for the example are compared by more than their length.
func (e *Example) Priced() bool { return e.priced }

// isPriced is false where the cost is the length, or would not tell plans apart.
func isPriced(in *pointers.Instance) bool {
	changes := func(f pointers.FuncID) bool { return !in.Domain.Static(f) }
	return slices.ContainsFunc(measured(in), changes) || in.Metric != nil && countsSteps(in.Metric.Value)
}

func countsSteps(e pointers.Expr) bool {
	return e.Op == pointers.Length || slices.ContainsFunc(e.Args, countsSteps)
}

// measured lists the functions that a plan's cost reads.
func measured(in *pointers.Instance) (functions []pointers.FuncID) {
	for atom := range in.Objective().Value.Atoms() {
		functions = append(functions, atom.Func)
	}
	return functions
}

// noteStart keeps the metric's value in the initial state, or 0 if it has none.
func (e *Example) noteStart(m *ram.Machine) {
	if e.priced {
		e.starting.Do(func() { e.initialMetric, _ = metric(m) })
	}
}

// cost is what the plan of a run has added to a minimized metric, or taken from a
// maximized one. So less is better, and a large start does not hide a gain.
func (e *Example) cost(m *ram.Machine) float64 {
	if !e.priced {
		return float64(m.Actions())
	}
	value, defined := metric(m)
	switch {
	case !defined:
		return beyondCosts * float64(m.Actions()+3) // a difference of two values is at most twice the bound
	case e.Metric != nil && e.Metric.Maximize:
		return e.initialMetric - value
	}
	return value - e.initialMetric
}

func metric(m *ram.Machine) (value float64, defined bool) {
	exact, defined := m.Cost()
	if !defined {
		return 0, false
	}
	value, _ = exact.Float64()
	return min(max(value, -beyondCosts), beyondCosts), true
}

// Magnitude maps any cost to a positive number that grows with it, so that two can be
// compared by their ratio. For a whole cost that is not negative, it is one more.
func (e *Example) Magnitude(cost float64) float64 {
	if e.priced {
		cost /= e.scale.unit
	}
	if cost < 0 {
		return 1 / (1 - cost)
	}
	return 1 + cost
}
