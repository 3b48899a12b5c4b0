package search

import (
	"math/big"
	"math/bits"
	"slices"

	"bfgp/internal/planning/relax"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// probe computes the functions that read a whole halting state.
type probe struct {
	in         *pointers.Instance
	fractional bool
	functions  []Function
	relaxed    *relax.Evaluator
}

func newProbe(e *suite.Example, eval []Function) *probe {
	functions := slices.DeleteFunc(slices.Clone(eval), func(f Function) bool { return f < Hamming })
	if len(functions) == 0 {
		return nil
	}
	slices.Sort(functions)
	p := &probe{in: e.Instance, fractional: e.Fractional(), functions: slices.Compact(functions)}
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
		for i := range p.in.Goal.Wanted[f].Len {
			distance += p.differingBits(m, pointers.FuncID(f), i)
		}
	}
	return distance
}

// differingBits compares the ith wanted atom of f with its value. Of fractions it
// compares the whole parts, and counts 1 if only the rest differs.
func (p *probe) differingBits(m *ram.Machine, f pointers.FuncID, i int) int64 {
	facts := &p.in.Goal.Wanted[f]
	args, wanted := facts.Row(i)
	least := 0
	if p.fractional {
		exact := facts.Number(i).Rat()
		wanted = new(big.Int).Quo(exact.Num(), exact.Denom()).Int64()
		if now, defined := m.Number(f, args...); !defined || now.Cmp(exact) != 0 {
			least = 1
		}
	}
	value, _ := m.Value(f, args...)
	return int64(max(bits.OnesCount64(uint64(value^wanted)), least))
}
