package state

import (
	"slices"

	"bfgp/pointers"
)

// Atom is a function applied to objects.
type Atom struct {
	Func pointers.FuncID
	Args []int
}

// Equal reports whether two atoms are the same.
func (a Atom) Equal(b Atom) bool { return a.Func == b.Func && slices.Equal(a.Args, b.Args) }

// Atom returns what an atom over terms stands for.
func (b Binding) Atom(a pointers.Atom) Atom { return Atom{a.Func, b.Ground(nil, a.Args)} }

// Literal says that an atom of a predicate is true, or that it is false.
type Literal struct {
	Atom
	Negated bool
}

// Equal reports whether two literals are the same.
func (l Literal) Equal(m Literal) bool { return l.Negated == m.Negated && l.Atom.Equal(m.Atom) }

// Not returns the opposite literal.
func (l Literal) Not() Literal { return Literal{l.Atom, !l.Negated} }

// Satisfies reports whether a literal is true.
func (s *State) Satisfies(l Literal) bool { return s.relations[l.Func].Holds(l.Args) != l.Negated }

// GoalLiterals lists what an instance's goal says of single atoms of predicates.
func GoalLiterals(in *pointers.Instance) (goals []Literal) {
	for f, fn := range in.Domain.Functions {
		if fn.Kind != pointers.Predicate {
			continue
		}
		for args, value := range Rows(&in.Goal.Wanted[f], len(fn.Params)) {
			goals = append(goals, Literal{Atom{pointers.FuncID(f), slices.Clone(args)}, value.Digits == 0})
		}
	}
	return goals
}
