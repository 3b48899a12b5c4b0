package pointers

import "slices"

// Rule is an axiom: its Head holds for all objects that make its Body true. An atom of
// a derived predicate holds only if a rule derives it. A comparison in a rule is
// false if it reads an undefined number.
type Rule struct {
	Head Atom       // over the first variables, in order
	Vars []Variable // then every quantified variable
	Body Formula
}

// Derived reports whether rules define f. No effect and no initial state has such an atom.
func (d *Domain) Derived(f FuncID) bool { return d.analysis().derived[f] }

// Static reports whether f is no mark, and no action changes it or anything from which it is derived.
func (d *Domain) Static(f FuncID) bool { return !d.analysis().changing[f] }

// WithDerived marks, beside the functions that are marked, all that are derived from them.
func (d *Domain) WithDerived(marked []bool) {
	reads := func(r Rule) bool {
		for atom := range r.Body.Atoms() {
			if marked[atom.Func] {
				return true
			}
		}
		return false
	}
	for _, rules := range d.Strata {
		if slices.ContainsFunc(rules, reads) {
			for _, r := range rules {
				marked[r.Head.Func] = true
			}
		}
	}
}

// analysis is what is read off a finished domain, once.
type analysis struct {
	derived, changing []bool // by FuncID
	fractional        bool
}

func (d *Domain) analysis() *analysis {
	if a := d.analyzed.Load(); a != nil {
		return a
	}
	a := &analysis{derived: make([]bool, len(d.Functions)), changing: make([]bool, len(d.Functions)), fractional: d.isFractional()}
	for _, r := range slices.Concat(d.Strata...) {
		a.derived[r.Head.Func] = true
	}
	for f, fn := range d.Functions {
		a.changing[f] = fn.Mark
	}
	for _, s := range d.Schemas {
		for _, e := range s.Effects {
			a.changing[e.Atom.Func] = a.changing[e.Atom.Func] || e.Op != Subtract
		}
	}
	d.WithDerived(a.changing)
	d.analyzed.Store(a)
	return a
}
