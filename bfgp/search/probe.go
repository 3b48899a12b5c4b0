package search

import (
	"math/bits"
	"slices"

	"bfgp/internal/planning/relax"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// probe computes the functions that read a whole halting state.
type probe struct {
	in        *pointers.Instance
	functions []Function
	relaxed   *relax.Evaluator
}

func newProbe(e *suite.Example, eval []Function) *probe {
	functions := slices.DeleteFunc(slices.Clone(eval), func(f Function) bool { return f < Hamming })
	if len(functions) == 0 {
		return nil
	}
	slices.Sort(functions)
	p := &probe{in: e.Instance, functions: slices.Compact(functions)}
	if slices.Max(p.functions) > Hamming {
		if task := e.Relaxation(); task != nil {
			p.relaxed = task.NewEvaluator()
		}
	}
	return p
}

// add counts the state into the outcome, and reports whether the goal may still be reached.
func (p *probe) add(m *ram.Machine, o *outcome) bool {
	if p.relaxed != nil {
		p.relaxed.Read(m.Value)
	}
	for _, f := range p.functions {
		value, reachable := p.value(f, m)
		if !reachable {
			return false
		}
		o.probes[f-Hamming] += value
	}
	return true
}

func (p *probe) value(f Function, m *ram.Machine) (value int64, reachable bool) {
	switch {
	case f == Hamming:
		return p.hamming(m), true
	case p.relaxed == nil: // 0 is a sound estimate
		return 0, true
	case f == HMax:
		return p.relaxed.Max()
	case f == HAdd:
		return p.relaxed.Add()
	default:
		return p.relaxed.Landmarks()
	}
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
