package search

import (
	"math/bits"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// probe computes the functions that read a whole halting state.
type probe struct {
	in        *pointers.Instance
	functions []Function
}

func newProbe(e *example, eval []Function) *probe {
	functions := slices.DeleteFunc(slices.Clone(eval), func(f Function) bool { return f < Hamming })
	if len(functions) == 0 {
		return nil
	}
	return &probe{in: e.Instance, functions: functions}
}

// add counts the state into the outcome, and reports whether the goal may still be reached.
func (p *probe) add(m *ram.Machine, o *outcome) bool {
	for _, f := range p.functions {
		o.probes[f-Hamming] += p.hamming(m)
	}
	return true
}

func (p *probe) hamming(m *ram.Machine) (distance int64) {
	for f := range p.in.Goal.Wanted {
		facts := &p.in.Goal.Wanted[f]
		for i := range facts.Len {
			args, wanted := facts.Row(i)
			value, _ := m.Value(pointers.FuncID(f), args...)
			distance += int64(bits.OnesCount64(uint64(value ^ wanted)))
		}
	}
	return distance
}
