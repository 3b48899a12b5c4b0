package query

import (
	"bfgp/pointers"
)

// Sizes describes an instance, or what is expected of one.
type Sizes struct {
	Domain  *pointers.Domain
	Members func(pointers.TypeID) int
	Atoms   func(pointers.FuncID) float64 // that are true
}

// SizesOf describes the initial state of an instance.
func SizesOf(in *pointers.Instance) Sizes {
	return Sizes{
		Domain:  in.Domain,
		Members: func(t pointers.TypeID) int { return len(in.Members(t)) },
		Atoms:   func(f pointers.FuncID) float64 { return float64(in.Init[f].Len) },
	}
}

// TypicalSizes is for code that must serve any instance: types are large, and a
// predicate has about one true atom for each object.
func TypicalSizes(d *pointers.Domain) Sizes {
	const objects = 100
	return Sizes{
		Domain:  d,
		Members: func(pointers.TypeID) int { return objects },
		Atoms:   func(pointers.FuncID) float64 { return objects / 2 },
	}
}

// PlanFormulas is Plan for conjuncts of a formula over vars, of which those in
// wanted are to be found. See Query for rows.
func (s Sizes) PlanFormulas(vars []pointers.Variable, wanted []pointers.Term, conjuncts []pointers.Formula, rows bool) []Level {
	q := Query{Vars: wanted, Rows: rows}
	for i := range conjuncts {
		q.Tests = append(q.Tests, s.test(&conjuncts[i]))
	}
	return Plan(q, Estimates{Objects: func(v pointers.Term) float64 { return s.objects(vars[v].Type) }})
}

func (s Sizes) objects(t pointers.TypeID) float64 { return float64(max(s.Members(t), 1)) }

func (s Sizes) test(f *pointers.Formula) Test {
	if f.Op != pointers.Holds {
		return Test{Uses: f.FreeVars()}
	}
	share := s.Atoms(f.Atom.Func)
	for _, t := range s.Domain.Functions[f.Atom.Func].Params {
		share /= s.objects(t)
	}
	return Test{Uses: f.Atom.Args, Indexed: true, Share: min(share, 1)}
}

// Guard finds an atom that must be true for f to have the given value, and whose
// index can list the values of v: a quantifier need try no others. It returns nil
// if there is none, and otherwise the place of v among the atom's arguments.
func Guard(f *pointers.Formula, v pointers.Term, value bool) (guard *pointers.Formula, position int) {
	switch {
	case f.Op == pointers.And && value, f.Op == pointers.Or && !value:
		for i := range f.Subs {
			sub := &f.Subs[i]
			guard, position = Guard(sub, v, value)
			// To pass over arithmetic would hide an overflow or an undefined number in it.
			literal := sub.Op == pointers.Holds || sub.Op == pointers.Not || sub.Op == pointers.Same
			if guard != nil || !literal {
				break
			}
		}
		return guard, position
	case f.Op == pointers.Not && !value:
		return Guard(&f.Subs[0], v, true)
	case f.Op == pointers.Holds && value:
		if position, ok := Position(f.Atom.Args, v); ok {
			return f, position
		}
	}
	return nil, 0
}
