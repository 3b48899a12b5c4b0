package derive

import (
	"slices"

	"bfgp/pointers"
)

// reading is one place where a derivation's tests read an atom.
type reading struct {
	atom            pointers.Atom
	ifTrue, ifFalse bool
	// context must hold for the atom to matter, if it stands within a universal
	// quantifier or a disjunction: in (forall y (or (not (on y x)) (safe y))), a
	// change to (safe y) concerns only the x for which (on y x) holds.
	context []pointers.Formula
}

func readings(q Query) (all []reading) {
	var visit func(f pointers.Formula, context []pointers.Formula)
	visit = func(f pointers.Formula, context []pointers.Formula) {
		switch inner, positive := f.Positive(); inner.Op {
		case pointers.Holds:
			all = append(all, reading{inner.Atom, positive, !positive, context})
		case pointers.Compare:
			for atom := range f.Atoms() {
				all = append(all, reading{atom, true, true, context})
			}
		case pointers.Same:
		default:
			for i, sub := range f.Subs {
				visit(sub, slices.Concat(context, siblings(f, i)))
			}
		}
	}
	for _, test := range q.Tests {
		visit(test, nil)
	}
	return all
}

// siblings lists the atoms that must be true for part i to decide a conjunction or a disjunction.
func siblings(f pointers.Formula, i int) (atoms []pointers.Formula) {
	for j, sub := range f.Subs {
		if inner, positive := sub.Positive(); j != i && inner.Op == pointers.Holds && positive == (f.Op == pointers.And) {
			atoms = append(atoms, inner)
		}
	}
	return atoms
}

// trigger narrows a seed to the derivations that make this reading of a given atom.
func (r reading) trigger(seed Query, stratum int) Trigger {
	// The tests overwrite their quantified variables, so the reading gets copies of them.
	q, copies := seed, len(seed.Vars)
	q.Vars = slices.Concat(seed.Vars, seed.Vars)
	copied := func(t pointers.Term) pointers.Term {
		if t.IsVar() && !slices.Contains(seed.Open, t) {
			return t + pointers.Var(copies)
		}
		return t
	}
	for _, needed := range r.context {
		// An atom of the same predicate may be the very one that changes.
		if needed.Atom.Func != r.atom.Func {
			needed = needed.Rewritten(copied)
			q.Open, q.Tests = union(q.Open, needed.Atom.Args), append(slices.Clip(q.Tests), needed)
		}
	}
	given := pointers.Formula{Op: pointers.Holds, Atom: r.atom}.Rewritten(copied).Atom.Args
	return Trigger{Query: q.given(given), Stratum: stratum, IfTrue: r.ifTrue, IfFalse: r.ifFalse}
}
