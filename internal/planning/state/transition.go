package state

import (
	"slices"

	"bfgp/pointers"
)

// Transition is an action that was taken, with what it read and did.
type Transition struct {
	pointers.Action
	Binding Binding   // of its parameters
	Reads   []Atom    // the numbers in its precondition and in the values of its effects
	Fired   []Firing  // in the order of the schema's effects
	Changed []Literal // of its effects, those that are true after it and were false before
	Derived []Literal // likewise, of derived predicates
}

// Firing is an instance of an effect whose condition held.
type Firing struct {
	Effect  *pointers.Effect
	Binding Binding // with the effect's quantified variables
	Literal         // for a number, the atom that is written
}

// Bind returns the schema of an action, and the binding of its parameters.
func (s *State) Bind(a pointers.Action) (*pointers.Schema, Binding) {
	schema := &s.Instance.Domain.Schemas[a.Schema]
	b := NewBinding(schema.Vars)
	Ints(b.Objects[:0], a.Args)
	return schema, b
}

// Trace applies an action that is applicable, and records what happens.
func (s *State) Trace(a pointers.Action) Transition {
	schema, b := s.Bind(a)
	t := Transition{Action: a, Binding: b}
	s.comparedNumbers(&schema.Pre, b, &t.Reads)
	for i := range schema.Effects {
		e := &schema.Effects[i]
		s.Every(e.Forall, b, func() bool {
			if s.isCost(e) || e.Op == pointers.Subtract || !s.Holds(&e.When, b) {
				return true
			}
			own := Binding{b.Vars, slices.Clone(b.Objects)}
			t.Fired = append(t.Fired, Firing{e, own, Literal{b.Atom(e.Atom), e.Op == pointers.Delete}})
			for atom := range e.Value.Atoms() {
				t.Reads = append(t.Reads, b.Atom(atom))
			}
			return true
		})
	}
	for _, f := range t.Fired {
		if f.Effect.Op < pointers.Assign && !s.Satisfies(f.Literal) {
			t.Changed = append(t.Changed, f.Literal)
		}
	}
	if s.Apply(schema, b) && s.rules != nil {
		t.Derived = s.derivedChanges()
	}
	// An add overrules a delete.
	t.Changed = slices.DeleteFunc(t.Changed, func(l Literal) bool { return !s.Satisfies(l) })
	return t
}

// derivedChanges lists the derived literals that the latest action made true. An
// atom may have been deleted and derived again, so only an odd number of writes counts.
func (s *State) derivedChanges() (changed []Literal) {
	s.Touched(true, func(f pointers.FuncID, args []int) {
		if !s.Instance.Domain.Derived(f) {
			return
		}
		l := Literal{Atom{f, slices.Clone(args)}, !s.relations[f].Holds(args)}
		if i := slices.IndexFunc(changed, l.Equal); i >= 0 {
			changed = slices.Delete(changed, i, i+1)
		} else {
			changed = append(changed, l)
		}
	})
	return changed
}

func (s *State) comparedNumbers(f *pointers.Formula, b Binding, numbers *[]Atom) {
	switch f.Op {
	case pointers.Compare:
		for atom := range f.Atoms() {
			*numbers = append(*numbers, b.Atom(atom))
		}
	case pointers.And, pointers.Or, pointers.Forall, pointers.Exists:
		s.Every(f.Terms, b, func() bool {
			for i := range f.Subs {
				s.comparedNumbers(&f.Subs[i], b, numbers)
			}
			return true
		})
	}
}
