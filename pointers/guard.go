package pointers

import "slices"

// Guard finds a part of f that must hold for f to have the given value, and that
// names the variable v once, so that a quantifier need try only the objects for
// which it does. It is an atom, or an equation between a fluent and a side without
// v. The guard is nil if there is none; position is that of v among its arguments.
func (f *Formula) Guard(v Term, value bool) (guard *Formula, atom *Atom, position int) {
	switch {
	case f.Op == And && value, f.Op == Or && !value:
		for i := range f.Subs {
			sub := &f.Subs[i]
			// To pass over arithmetic would hide an overflow in it.
			if guard, atom, position = sub.Guard(v, value); guard != nil || sub.Op != Holds && sub.Op != Not && sub.Op != Same {
				break
			}
		}
		return guard, atom, position
	case f.Op == Not && !value:
		return f.Subs[0].Guard(v, true)
	case f.Op == Holds && value:
		atom = &f.Atom
	case f.Op == Compare && value && f.Rel == Equal && f.Sides[0].Op == Fluent && f.Sides[1].Op == Fluent && !slices.Contains(f.Sides[1].Atom.Args, v):
		atom = &f.Sides[0].Atom
	default:
		return nil, nil, 0
	}
	if position = slices.Index(atom.Args, v); position < 0 || slices.Contains(atom.Args[position+1:], v) {
		return nil, nil, 0
	}
	return f, atom, position
}
