package compose

import (
	"slices"

	"bfgp/pointers"
)

// sort is what a term may stand for: a constant, or the objects of a type. In
// an untyped domain, static predicates of one argument play the part of types.
type sort struct {
	of       pointers.TypeID
	kinds    []pointers.FuncID
	constant pointers.Term // a variable if there is none
}

func (a *analysis) sortOf(m *method, t pointers.Term) sort {
	s := sort{of: a.typeOf(m.vars, t), constant: t}
	for i := range m.tests {
		switch l := &m.tests[i]; {
		case l.negated || len(l.Args) == 0 || l.Args[0] != t:
		case l.isEquality() && !l.Args[1].IsVar():
			s.constant = l.Args[1]
		case s.of == pointers.Root && a.isKind(*l):
			s.kinds = append(s.kinds, l.Func)
		}
	}
	return s
}

func (a *analysis) isKind(l literal) bool {
	return l.isAtom() && !l.negated && len(l.Args) == 1 && a.conditionOf(l.Func) == nil && a.static[l.Func]
}

// overlap reports whether one object may be of two sorts.
func (a *analysis) overlap(x, y sort) bool {
	if !x.constant.IsVar() && !y.constant.IsVar() {
		return x.constant == y.constant
	}
	for _, f := range x.kinds {
		if slices.ContainsFunc(y.kinds, func(g pointers.FuncID) bool { return a.stats.apart[[2]pointers.FuncID{f, g}] }) {
			return false
		}
	}
	return a.domain.Overlap(x.of, y.of)
}

// within reports whether every object of one sort is of another.
func (a *analysis) within(x, y sort) bool {
	lacks := func(f pointers.FuncID) bool { return !slices.Contains(x.kinds, f) }
	return a.domain.IsA(x.of, y.of) && !slices.ContainsFunc(y.kinds, lacks) && (y.constant.IsVar() || x.constant == y.constant)
}

// fits reports whether a method may make a literal of another method.
func (a *analysis) fits(m *method, l literal, of *method) bool {
	if !m.head.sameKind(l) {
		return false
	}
	for i, t := range l.Args {
		if !a.overlap(a.sortOf(of, t), a.sortOf(m, m.head.Args[i])) {
			return false
		}
	}
	return true
}

// fitting lists those of some methods that do.
func (a *analysis) fitting(methods []*method, l literal, of *method) (fit []*method) {
	for _, m := range methods {
		if a.fits(m, l, of) {
			fit = append(fit, m)
		}
	}
	return fit
}

// isSort reports whether a kind stands for a type, and is not a property such as "fragile": some other kind is apart from it.
func (s statistics) isSort(kind pointers.FuncID) bool {
	for pair := range s.apart {
		if pair[0] == kind {
			return true
		}
	}
	return false
}

// kindsApart finds the pairs of static predicates of one argument that have objects, and share none in any example.
func kindsApart(examples []*pointers.Instance) map[[2]pointers.FuncID]bool {
	d := examples[0].Domain
	var kinds []pointers.FuncID
	for f, fn := range d.Functions {
		occurs := slices.ContainsFunc(examples, func(in *pointers.Instance) bool { return in.Init[f].Len > 0 })
		if occurs && fn.Kind == pointers.Predicate && len(fn.Params) == 1 && d.Static(pointers.FuncID(f)) {
			kinds = append(kinds, pointers.FuncID(f))
		}
	}
	apart := map[[2]pointers.FuncID]bool{}
	for _, f := range kinds {
		for _, g := range kinds {
			apart[[2]pointers.FuncID{f, g}] = true
		}
	}
	for _, in := range examples {
		has := make([][]pointers.FuncID, in.Size())
		for _, f := range kinds {
			for _, o := range in.Init[f].Args {
				has[o] = append(has[o], f)
				for _, g := range has[o] {
					delete(apart, [2]pointers.FuncID{f, g})
					delete(apart, [2]pointers.FuncID{g, f})
				}
			}
		}
	}
	return apart
}
