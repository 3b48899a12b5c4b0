package ram

import "bfgp/pointers"

// PDDL has no subscripts, so "the object at position (n)" is written
//
//	(forall (?o) (when (= (position ?o) (n)) ...))
//
// If position never changes and counts its objects from 0, no scan is needed.

// noObject is at every position that no object has.
const noObject pointers.ObjectID = -1

// subscript returns the one object for which such an effect takes place, or
// noObject. It reports false for any other effect, or if (n) is undefined.
func (m *Machine) subscript(e *pointers.Effect, vars []pointers.Variable) (pointers.ObjectID, bool) {
	when := &e.When
	if when.Op == pointers.And && len(when.Subs) == 1 {
		when = &when.Subs[0]
	}
	if len(e.Forall) != 1 || when.Op != pointers.Compare || when.Rel != pointers.Equal || m.plain {
		return noObject, false
	}
	position, n := &when.Sides[0], &when.Sides[1]
	if position.Op != pointers.Fluent || len(position.Atom.Args) != 1 || position.Atom.Args[0] != e.Forall[0] ||
		n.Op != pointers.Fluent || len(n.Atom.Args) != 0 {
		return noObject, false
	}
	f, t := position.Atom.Func, vars[e.Forall[0]].Type
	if m.domain.Functions[f].Params[0] != t || !m.counts(f) {
		return noObject, false
	}
	objects, code := m.in.Members(t), m.valueOf(&n.Atom, nil)
	if code == undefined {
		return noObject, false
	}
	i, whole := code, true
	if m.numbers.Decimal() {
		i, whole = m.numbers.Whole(code)
	}
	if whole && i >= 0 && i < int64(len(objects)) {
		return objects[i], true
	}
	return noObject, true
}

// counting is what has been found out about a function's initial values.
type counting struct {
	known, counts  bool // they number its objects, for good
	sized, partial bool // some are missing
}

func (m *Machine) counts(f pointers.FuncID) bool {
	c := &m.counting[f]
	if !c.known {
		c.known, c.counts = true, m.domain.Static(f)
		for i, o := range m.in.Members(m.domain.Functions[f].Params[0]) {
			fl := &m.funcs[f]
			value := m.values[m.cell(fl, fl.address([]pointers.ObjectID{o}))]
			c.counts = c.counts && value == m.whole(int64(i))
		}
	}
	return c.counts
}
