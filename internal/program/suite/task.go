package suite

import (
	"slices"

	"bfgp/pointers"
)

// WantsAtoms reports whether any goal names a predicate, which a program could read.
func (s *Suite) WantsAtoms() bool { return len(s.wanted(pointers.Predicate)) > 0 }

// GoalGivesAnswer reports whether the goals state a result that a program is to
// compute from numbers, and not a place to reach. Reading such a goal is a way
// round the problem: "select what the goal says is selected".
//
// That is so if they want numbers, or if the objects carry data and each wanted
// atom can simply be written down.
func (s *Suite) GoalGivesAnswer() bool {
	if s.wantsNumbers() {
		return true
	}
	wanted := s.wanted(pointers.Predicate)
	planned := slices.ContainsFunc(wanted, func(f pointers.FuncID) bool { return !writable(s.Domain, f) })
	return len(wanted) > 0 && !planned && s.carryData()
}

// OrderMatters reports whether the objects are the cells of a list, so that their
// declared order is part of the problem: the answer is computed from their numbers,
// or is a number for each. Otherwise that order is an accident of the file.
func (s *Suite) OrderMatters() bool {
	ofObjects := func(f pointers.FuncID) bool { return len(s.Domain.Functions[f].Params) > 0 }
	return s.GoalGivesAnswer() && (s.carryData() || slices.ContainsFunc(s.wantedNumbers(), ofObjects))
}

// wanted lists the functions of a kind to which some goal gives a value.
func (s *Suite) wanted(kind pointers.Kind) (wanted []pointers.FuncID) {
	for f, fn := range s.Domain.Functions {
		named := func(e *Example) bool { return e.Goal.Wanted[f].Len > 0 }
		if fn.Kind == kind && slices.ContainsFunc(s.examples, named) {
			wanted = append(wanted, pointers.FuncID(f))
		}
	}
	return wanted
}

func (s *Suite) wantsNumbers() bool { return len(s.wantedNumbers()) > 0 }

// wantedNumbers lists the numbers that some goal gives a value or compares.
func (s *Suite) wantedNumbers() []pointers.FuncID {
	numbers := s.wanted(pointers.Number)
	for _, e := range s.examples {
		for atom := range e.Goal.Rest.Atoms() {
			if s.Domain.Functions[atom.Func].Kind == pointers.Number && !slices.Contains(numbers, atom.Func) {
				numbers = append(numbers, atom.Func)
			}
		}
	}
	return numbers
}

// carryData reports whether the objects of some example differ in a number
// that is more than the price of an action.
func (s *Suite) carryData() bool {
	for f, fn := range s.Domain.Functions {
		differ := func(e *Example) bool {
			values := e.Init[f].Values
			return slices.ContainsFunc(values, func(v int64) bool { return v != values[0] })
		}
		if fn.Kind == pointers.Number && slices.ContainsFunc(s.examples, differ) && !isPrice(s.Domain, pointers.FuncID(f)) {
			return true
		}
	}
	return false
}

func isPrice(d *pointers.Domain, f pointers.FuncID) bool {
	for _, s := range d.Schemas {
		for _, e := range s.Effects {
			for atom := range e.Value.Atoms() {
				if atom.Func == f && d.Functions[e.Atom.Func].Kind == pointers.Cost {
					return d.Static(f)
				}
			}
		}
	}
	return false
}

// writable reports whether a predicate is fixed, or is changed by an action for
// which no other has to prepare.
func writable(d *pointers.Domain, f pointers.FuncID) bool {
	for _, s := range d.Schemas {
		changes := slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return e.Atom.Func == f })
		if changes && !needsPreparing(d, s.Pre) {
			return true
		}
	}
	return d.Static(f)
}

// needsPreparing reports whether a precondition reads anything that actions change,
// other than to ask that an atom be false.
func needsPreparing(d *pointers.Domain, pre pointers.Formula) bool {
	for _, conjunct := range pre.Conjuncts() {
		if literal, positive := conjunct.Positive(); literal.Op == pointers.Holds && !positive {
			continue
		}
		for atom := range conjunct.Atoms() {
			if !d.Static(atom.Func) {
				return true
			}
		}
	}
	return false
}
