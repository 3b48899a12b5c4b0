package suite

import (
	"fmt"
	"slices"

	"bfgp/pointers"
)

// AdmitGoal reports whether programs must be goal-blind, since some goal is not all
// listed and they would see only a part of it. It refuses one that reads the goal anyway.
func AdmitGoal(instances []*pointers.Instance, readsGoal bool) (blind bool, err error) {
	i := slices.IndexFunc(instances, func(in *pointers.Instance) bool { return in.Goal.Unexpanded })
	if i >= 0 && readsGoal {
		return true, fmt.Errorf("%s: %w", instances[i].Name, pointers.ErrUnexpanded)
	}
	return i >= 0, nil
}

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

// GoalCanBeCopied reports whether the goal spells the answer out, and the examples have numbers
// from which to compute it. Of examples that all start alike, only the goal can say what is wanted.
func (s *Suite) GoalCanBeCopied() bool {
	return s.GoalSpellsAnswer() && s.haveInput()
}

// GoalSpellsAnswer reports whether the goals give the answer away by stating it, and not by comparisons.
func (s *Suite) GoalSpellsAnswer() bool {
	spelled := len(s.wanted(pointers.Number)) > 0 || s.WantsAtoms() && !s.wantsNumbers()
	return spelled && s.GoalGivesAnswer()
}

// haveInput reports whether some number, other than a price, differs between objects or examples.
func (s *Suite) haveInput() bool {
	for f, fn := range s.Domain.Functions {
		var lists []*pointers.Facts
		for _, e := range s.examples {
			lists = append(lists, &e.Init[f])
		}
		if fn.Kind == pointers.Number && !alike(lists...) && !s.isPrice(pointers.FuncID(f)) {
			return true
		}
	}
	return false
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
		differ := func(e *Example) bool { return !alike(&e.Init[f]) }
		if fn.Kind == pointers.Number && slices.ContainsFunc(s.examples, differ) && !s.isPrice(pointers.FuncID(f)) {
			return true
		}
	}
	return false
}

// isPrice reports whether f is a fixed number that goes into the cost of a plan.
func (s *Suite) isPrice(f pointers.FuncID) bool {
	d := s.Domain
	isCost := func(g pointers.FuncID) bool {
		measures := func(e *Example) bool { return slices.Contains(measured(e.Instance), g) }
		return d.Functions[g].Kind == pointers.Cost || slices.ContainsFunc(s.examples, measures)
	}
	for _, schema := range d.Schemas {
		for _, e := range schema.Effects {
			for atom := range e.Value.Atoms() {
				if atom.Func == f && isCost(e.Atom.Func) {
					return d.Static(f)
				}
			}
		}
	}
	return d.Static(f) && isCost(f)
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

// ComplexGoal returns the first conjunct of the goal that is more than a literal, and needs some action.
func (e *Example) ComplexGoal() (conjunct pointers.Formula, found bool) {
	for _, f := range e.Goal.Rest.Conjuncts() {
		if !boundsCost(e.Domain, f) {
			return f, true
		}
	}
	return conjunct, false
}

// boundsCost reports whether a conjunct of a goal is a budget, which needs no rule of its own.
func boundsCost(d *pointers.Domain, f pointers.Formula) bool {
	for atom := range f.Atoms() {
		if d.Functions[atom.Func].Kind != pointers.Cost && !d.Static(atom.Func) {
			return false
		}
	}
	return f.Op == pointers.Compare
}
