package state

import (
	"iter"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// write is what a number was before a change.
type write struct {
	key     explore.Key
	value   int64
	defined bool
	f       pointers.FuncID
	args    []int
}

// readFunctions marks, by FuncID, what some action, method, rule or the goal reads.
// To increase a number is not to read it. The metric's divisors count, as they decide whether a plan has a cost.
func readFunctions(in *pointers.Instance) []bool {
	d := in.Domain
	read := make([]bool, len(d.Functions))
	note := func(atoms iter.Seq[pointers.Atom]) {
		for atom := range atoms {
			read[atom.Func] = true
		}
	}
	for i := range d.Schemas {
		note(d.Schemas[i].Pre.Atoms())
		for _, e := range d.Schemas[i].Effects {
			note(e.When.Atoms())
			note(e.Value.Atoms())
		}
	}
	for i := range d.Methods {
		note(d.Methods[i].Pre.Atoms())
	}
	for _, rule := range slices.Concat(d.Strata...) {
		note(rule.Body.Atoms())
	}
	if in.Network != nil {
		note(in.Network.Pre.Atoms())
	}
	if in.Metric != nil {
		for _, divisor := range divisors(in.Metric.Value) {
			note(divisor.Atoms())
		}
	}
	note(in.Goal.Rest.Atoms())
	for f := range read {
		read[f] = read[f] || in.Goal.Wanted[f].Len > 0
	}
	return read
}

func divisors(e pointers.Expr) (all []pointers.Expr) {
	if e.Op == pointers.Divide {
		all = append(all, e.Args[1])
	}
	for _, arg := range e.Args {
		all = append(all, divisors(arg)...)
	}
	return all
}

// hasValue reports whether a part of the metric is defined and fits. Unlike Evaluate, it needs no count of total-cost.
func (s *State) hasValue(e *pointers.Expr) bool {
	switch {
	case !s.readsUnstored(e):
		_, defined := s.Evaluate(e, Binding{})
		return defined
	case e.Op == pointers.Fluent:
		return true
	case e.Op == pointers.Divide:
		divisor, defined := s.Evaluate(&e.Args[1], Binding{})
		return defined && divisor != 0 && s.hasValue(&e.Args[0])
	default:
		return s.hasValue(&e.Args[0]) && s.hasValue(&e.Args[1])
	}
}

func (s *State) readsUnstored(e *pointers.Expr) bool {
	for atom := range e.Atoms() {
		if s.unstored(atom.Func) {
			return true
		}
	}
	return false
}

func (s *State) loadNumbers(f pointers.FuncID) {
	if s.unstored(f) {
		return
	}
	fn, facts := &s.Instance.Domain.Functions[f], &s.Instance.Init[f]
	if fn.Kind == pointers.Cost {
		s.values[atomKey(f, nil)] = 0 // unless the problem says otherwise
	}
	for i := range facts.Len {
		args, _ := facts.Row(i)
		s.scratch = Ints(s.scratch[:0], args)
		s.values[atomKey(f, s.scratch)] = s.Numbers.Code(facts.Number(i))
	}
}

// unstored reports whether f is a total-cost that nothing reads, of which no count is kept.
func (s *State) unstored(f pointers.FuncID) bool {
	return s.Instance.Domain.Functions[f].Kind == pointers.Cost && !s.keyed[f]
}

// Distinguish makes the key tell apart the values of a number that the task itself
// never reads. It is called before a search, by a heuristic that reads the number.
func (s *State) Distinguish(f pointers.FuncID) { s.keyed[f] = !s.unstored(f) }

// setNumber changes a number, and leaves the derived atoms to its caller.
func (s *State) setNumber(f pointers.FuncID, args []int, value int64) {
	s.work += workPerWrite
	key := atomKey(f, args)
	old, stored := s.values[key]
	s.writes = append(s.writes, write{key, old, stored, f, slices.Clone(args)})
	s.values[key] = value
	defined := stored || s.Instance.Domain.ZeroDefault
	switch {
	case s.keyed[f] && defined:
		s.key = s.key.Toggle(key.Mix(uint64(old))).Toggle(key.Mix(uint64(value)))
	case s.keyed[f]:
		s.key = s.key.Toggle(key.Mix(uint64(value)))
	case !defined: // from now on it can be increased
		s.key = s.key.Toggle(key)
	}
}

// unmetNumbers counts the atoms of a numeric function that lack the value which the goal wants.
func (s *State) unmetNumbers(f pointers.FuncID) (unmet int) {
	facts := &s.Instance.Goal.Wanted[f]
	for i := range facts.Len {
		args, _ := facts.Row(i)
		s.scratch = Ints(s.scratch[:0], args)
		if value, defined := s.Value(f, s.scratch); !defined || value != s.Numbers.Code(facts.Number(i)) {
			unmet++
		}
	}
	return unmet
}
