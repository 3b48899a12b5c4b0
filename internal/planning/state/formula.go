package state

import (
	"slices"

	"bfgp/internal/number"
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
// at the first for which it does not, or reports false once the watched context ends.
func (s *State) Every(vars []pointers.Term, b Binding, visit func() bool) bool {
	if len(vars) == 0 {
		return visit()
	}
	for _, o := range s.members[b.Vars[vars[0]].Type] {
		b.Objects[vars[0]] = o
		if s.interrupted() || !s.Every(vars[1:], b, visit) {
			return false
		}
	}
	return true
}

// interrupted looks at the watched context now and then, and each time once it has ended.
func (s *State) interrupted() bool {
	const stride = 4096
	if (s.rounds+1)%stride == 0 && s.ctx.Err() != nil {
		return true
	}
	s.rounds++
	return false
}

// outcome is the value of a formula, by the rules in docs/machine.md.
type outcome uint8

const (
	no outcome = iota
	yes
	meaningless // it reads an undefined number, overflows or was interrupted
)

func outcomeOf(holds bool) outcome {
	if holds {
		return yes
	}
	return no
}

// Holds reports whether a formula is true. It overwrites the objects of quantified variables.
func (s *State) Holds(f *pointers.Formula, b Binding) bool { return s.judge(f, b) == yes }

func (s *State) judge(f *pointers.Formula, b Binding) outcome {
	switch f.Op {
	case pointers.Holds:
		var buffer [8]int
		return outcomeOf(s.relations[f.Atom.Func].Holds(b.Ground(buffer[:0], f.Atom.Args)))
	case pointers.Not:
		return outcomeOf(s.judge(&f.Subs[0], b) == no)
	case pointers.And:
		return s.conjunction(f.Subs, b)
	case pointers.Or:
		for i := range f.Subs {
			if result := s.judge(&f.Subs[i], b); result != no {
				return result
			}
		}
		return no
	case pointers.Same:
		return outcomeOf(b.Object(f.Terms[0]) == b.Object(f.Terms[1]))
	case pointers.Compare:
		return s.comparison(f, b)
	default:
		return s.quantifier(f, b)
	}
}

func (s *State) comparison(f *pointers.Formula, b Binding) outcome {
	left, hasLeft := s.Evaluate(&f.Sides[0], b)
	right, hasRight := s.Evaluate(&f.Sides[1], b)
	switch {
	case hasLeft && hasRight:
		return outcomeOf(f.Rel.Holds(int64(s.Numbers.Compare(left, right)), 0))
	case s.asInRule && s.overflow:
		s.overflow = false
		return outcomeOf(s.comparesExactly(f, b))
	case s.asInRule:
		return no
	default:
		return meaningless
	}
}

func (s *State) conjunction(parts []pointers.Formula, b Binding) outcome {
	for i := range parts {
		result := s.judge(&parts[i], b)
		// The parts without numbers count as read first.
		for j := i + 1; result == meaningless && j < len(parts); j++ {
			if !compares(parts[j]) && s.judge(&parts[j], b) == no {
				return no
			}
		}
		if result != yes {
			return result
		}
	}
	return yes
}

func compares(f pointers.Formula) bool {
	return f.Op == pointers.Compare || slices.ContainsFunc(f.Subs, compares)
}

// quantifier goes on past the object that decides it if another may be meaningless.
func (s *State) quantifier(f *pointers.Formula, b Binding) outcome {
	usual := outcomeOf(f.Op == pointers.Forall)
	result, settled := usual, false
	finished := s.Every(f.Terms, b, func() bool {
		if found := s.judge(&f.Subs[0], b); found != usual && found != result {
			result, settled = found, found == meaningless || !compares(f.Subs[0])
		}
		return !settled
	})
	if !finished && !settled {
		return meaningless
	}
	return result
}

// Evaluate returns the code of an expression's value. It reports false if that reads
// an undefined number, divides by zero or overflows.
func (s *State) Evaluate(e *pointers.Expr, b Binding) (int64, bool) {
	s.work += workPerTerm
	switch e.Op {
	case pointers.Literal:
		return s.Numbers.Code(e.Number()), true
	case pointers.Bound:
		return s.Numbers.Code(pointers.Decimal{Digits: pointers.DefaultBound}), true
	case pointers.Length: // each action has left a mark
		return s.Numbers.Code(pointers.Decimal{Digits: int64(len(s.marks))}), true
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

func (s *State) combine(op pointers.ExprOp, a, b int64) (result int64, defined bool) {
	result, fits := s.Numbers.Apply(op, a, b)
	s.overflow = s.overflow || !fits
	return result, fits && result != number.Undefined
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
