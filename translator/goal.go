package translator

import (
	"slices"

	"bfgp/internal/query/universal"
	"bfgp/pointers"
)

// want adds a condition to the goal: to the wanted values if it is that simple.
func (r *problemReader) want(at int, f pointers.Formula) {
	atom, positive := f.Positive()
	switch {
	case f.Op == pointers.And:
		for _, sub := range f.Subs {
			r.want(at, sub)
		}
	case atom.Op == pointers.Holds:
		r.add(at, atom.Atom, truthValue(positive))
	case r.isAssignment(f, 0):
		r.add(at, f.Sides[0].Atom, f.Sides[1].Number())
	case r.isAssignment(f, 1):
		r.add(at, f.Sides[1].Atom, f.Sides[0].Number())
	default:
		join(&r.rest, f)
	}
}

// isAssignment reports whether f equates a fluent of the state, on the given side, with a number.
func (r *problemReader) isAssignment(f pointers.Formula, side int) bool {
	return f.Op == pointers.Compare && f.Rel == pointers.Equal &&
		f.Sides[side].Op == pointers.Fluent && f.Sides[1-side].Op == pointers.Literal &&
		r.domain.Functions[f.Sides[side].Atom.Func].Kind == pointers.Number
}

// takeGoal moves a second value wanted of one atom to the rest of the goal,
// which no state then meets.
func (r *problemReader) takeGoal(in *pointers.Instance) {
	for f := range r.facts {
		rows := &r.facts[f]
		var moved map[int]bool
		for _, later := range rows.conflicts() {
			if moved == nil {
				moved = map[int]bool{}
			}
			moved[later] = true
			join(&r.rest, hasValue(r.domain, groundAtom(pointers.FuncID(f), rows.row(later)), rows.number(later)))
		}
		if moved != nil {
			rows.keep(func(i int) bool { return !moved[i] })
		}
		in.Goal.Wanted[f] = rows.facts()
	}
	in.Goal.Rest, in.Goal.Vars = r.rest, r.vars
}

// expandGoal replaces the universal conjuncts of a finished goal by their ground instances.
func (r *problemReader) expandGoal(in *pointers.Instance) {
	isUniversal := func(f pointers.Formula) bool { return f.Op == pointers.Forall }
	if !slices.ContainsFunc(in.Goal.Rest.Subs, isUniversal) {
		return
	}
	written := in.Goal
	written.Wanted = slices.Clone(written.Wanted)
	detachFacts(written.Wanted)
	expander := universal.NewExpander(in)
	r.rest = pointers.Formula{}
	for _, f := range written.Rest.Subs {
		if !isUniversal(f) {
			join(&r.rest, f)
			continue
		}
		conjuncts, fits := expander.Expand(f)
		if !fits {
			conjuncts, in.Goal.Unexpanded = []pointers.Formula{f}, true
		}
		for _, conjunct := range conjuncts {
			r.want(0, conjunct) // no mistake is left to point at
		}
	}
	r.takeGoal(in)
	in.Goal.Written = &written
}

// hasValue is the condition that an atom has a value.
func hasValue(d *pointers.Domain, atom pointers.Atom, value pointers.Decimal) pointers.Formula {
	if d.Functions[atom.Func].Kind == pointers.Predicate {
		return literal(pointers.Formula{Op: pointers.Holds, Atom: atom}, value.Digits != 0)
	}
	return compare(pointers.Expr{Op: pointers.Fluent, Atom: atom}, pointers.Equal, constant(value))
}
