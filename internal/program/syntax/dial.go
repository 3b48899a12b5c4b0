package syntax

import (
	"bfgp/pointers"
	"bfgp/ram"
)

// Dial is the actions by which a fluent without arguments can be brought to any
// whole number, one binary digit at a time. A Set may assign such a fluent.
type Dial struct{ Reset, Double, Increment, Decrement pointers.SchemaID }

// DialOf finds the four actions of a fluent. None has a parameter or a precondition, or changes another number.
func DialOf(d *pointers.Domain, f pointers.FuncID) (dial Dial, complete bool) {
	type change struct {
		op pointers.EffectOp
		by int64
	}
	missing := map[change]*pointers.SchemaID{
		{pointers.Assign, 0}: &dial.Reset, {pointers.Scale, 2}: &dial.Double,
		{pointers.Increase, 1}: &dial.Increment, {pointers.Decrease, 1}: &dial.Decrement,
	}
	for id := range d.Schemas {
		e, sole := soleChange(&d.Schemas[id])
		byWholeNumber := e.Value.Op == pointers.Literal && e.Value.Places == 0
		made := change{e.Op, e.Value.Value}
		if sole && byWholeNumber && e.Atom.Func == f && len(e.Atom.Args) == 0 && missing[made] != nil {
			*missing[made] = pointers.SchemaID(id)
			delete(missing, made)
		}
	}
	return dial, len(missing) == 0
}

// soleChange is the one effect on a number of an action that always applies.
func soleChange(s *pointers.Schema) (change pointers.Effect, sole bool) {
	changes := 0
	for _, e := range s.Effects {
		if e.Op >= pointers.Assign {
			change = e
			changes++
		}
	}
	return change, changes == 1 && change.Plain() && s.Arity == 0 && len(s.Pre.Conjuncts()) == 0
}

// Dials reports whether a statement assigns a fluent of the domain, and so stands for actions.
func (s *Stmt) Dials(d *pointers.Domain) bool {
	return s.Op == Set && s.A.View == ram.State && !d.Functions[s.A.Func].Mark
}

// HasDial reports whether a program may assign a fluent of the domain.
func HasDial(d *pointers.Domain, f pointers.FuncID) bool {
	_, complete := DialOf(d, f)
	return complete
}
