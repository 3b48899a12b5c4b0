package state

import (
	"math"

	"bfgp/pointers"
)

// Binding gives objects to the variables of a schema, a goal or the like.
type Binding struct {
	Vars    []pointers.Variable
	Objects []int // one for each of Vars
}

// NewBinding returns a binding with room for all the variables.
func NewBinding(vars []pointers.Variable) Binding { return Binding{vars, make([]int, len(vars))} }

// Object returns what a term stands for.
func (b Binding) Object(t pointers.Term) int {
	if t.IsVar() {
		return b.Objects[t]
	}
	return int(t.Object())
}

// Ground appends what the terms stand for.
func (b Binding) Ground(args []int, terms []pointers.Term) []int {
	for _, t := range terms {
		args = append(args, b.Object(t))
	}
	return args
}

// Every reports whether visit holds for all values of the variables. It stops
// at the first for which it does not.
func (s *State) Every(vars []pointers.Term, b Binding, visit func() bool) bool {
	if len(vars) == 0 {
		return visit()
	}
	for _, o := range s.members[b.Vars[vars[0]].Type] {
		if b.Objects[vars[0]] = o; !s.Every(vars[1:], b, visit) {
			return false
		}
	}
	return true
}

// Holds reports whether a formula is true. It overwrites the objects of quantified variables.
func (s *State) Holds(f *pointers.Formula, b Binding) bool {
	switch f.Op {
	case pointers.Holds:
		var buffer [8]int
		return s.relations[f.Atom.Func].Holds(b.Ground(buffer[:0], f.Atom.Args))
	case pointers.Not:
		return !s.Holds(&f.Subs[0], b)
	case pointers.And, pointers.Or:
		all := f.Op == pointers.And
		for i := range f.Subs {
			if s.Holds(&f.Subs[i], b) != all {
				return !all
			}
		}
		return all
	case pointers.Same:
		return b.Object(f.Terms[0]) == b.Object(f.Terms[1])
	case pointers.Compare:
		left, hasLeft := s.Evaluate(&f.Sides[0], b)
		right, hasRight := s.Evaluate(&f.Sides[1], b)
		return hasLeft && hasRight && f.Rel.Holds(left, right)
	default:
		all := f.Op == pointers.Forall
		return s.Every(f.Terms, b, func() bool { return s.Holds(&f.Subs[0], b) == all }) == all
	}
}

// Evaluate is false if an expression reads an undefined number or overflows.
func (s *State) Evaluate(e *pointers.Expr, b Binding) (int64, bool) {
	switch e.Op {
	case pointers.Literal:
		return e.Value, true
	case pointers.Bound:
		return pointers.DefaultBound, true
	case pointers.Fluent:
		var buffer [8]int
		return s.Value(e.Atom.Func, b.Ground(buffer[:0], e.Atom.Args))
	}
	left, hasLeft := s.Evaluate(&e.Args[0], b)
	right, hasRight := s.Evaluate(&e.Args[1], b)
	if !hasLeft || !hasRight {
		return 0, false
	}
	return s.combine(e.Op, left, right)
}

func (s *State) combine(op pointers.ExprOp, a, b int64) (result int64, fits bool) {
	switch op {
	case pointers.Plus:
		result = a + b
		fits = result > a == (b > 0)
	case pointers.Minus:
		result = a - b
		fits = result < a == (b > 0)
	default:
		result = a * b
		fits = a == 0 || result/a == b && (a != -1 || b != math.MinInt64)
	}
	s.overflow = s.overflow || !fits
	return result, fits
}

// Unify binds the variables among some terms so that they stand for the given
// objects, and reports whether their types, repeats and the constants allow it.
func (s *State) Unify(terms []pointers.Term, objects []int, b Binding) bool {
	for i, t := range terms {
		if t.IsVar() {
			if b.Objects[t] = objects[i]; !s.isA[b.Vars[t].Type][objects[i]] {
				return false
			}
		}
	}
	for i, t := range terms {
		if b.Object(t) != objects[i] {
			return false
		}
	}
	return true
}
