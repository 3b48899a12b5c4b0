package suite

import (
	"math"
	"slices"

	"bfgp/pointers"
)

// scale is the size of an example's numbers. It only sets budgets and weights, so it need not be exact.
type scale struct {
	largest float64 // in the initial state or the goal
	unit    float64 // the smallest fraction that the task writes, or 1
	toReach float64 // the sum of the wanted values of numbers that start alike, each of which may be counted to
}

func approximate(d pointers.Decimal) float64 { return float64(d.Digits) / math.Pow10(int(d.Places)) }

func scaleOf(in *pointers.Instance) scale {
	s := scale{unit: 1}
	for f, fn := range in.Domain.Functions {
		init, wanted := &in.Init[f], &in.Goal.Wanted[f]
		for i := range init.Values {
			s.note(approximate(init.Number(i)))
		}
		counted := fn.Kind != pointers.Predicate && alike(init)
		for i := range wanted.Values {
			value := approximate(wanted.Number(i))
			s.note(value)
			if counted {
				s.toReach += math.Abs(value)
			}
		}
	}
	for _, side := range comparedIn(in.Goal.Rest) {
		eachLiteral(side, s.note)
	}
	for _, schema := range in.Domain.Schemas {
		for _, effect := range schema.Effects {
			eachLiteral(effect.Value, s.noteUnit)
		}
	}
	if in.Metric != nil {
		eachLiteral(in.Metric.Value, s.noteUnit)
	}
	return s
}

func (s *scale) note(value float64) {
	s.largest = max(s.largest, value)
	s.noteUnit(value)
}

func (s *scale) noteUnit(value float64) {
	if value != 0 {
		s.unit = min(s.unit, math.Abs(value))
	}
}

// units is how far a program may have to count, up to mostCounted.
func (s scale) units() int64 { return int64(min(max(s.largest, s.toReach)/s.unit, mostCounted)) }

// Largest is the whole part of the largest number in the initial state or the goal, up to pointers.DefaultBound.
func (e *Example) Largest() int64 { return int64(min(e.scale.largest, pointers.DefaultBound)) }

// comparedIn lists the sides of a formula's comparisons.
func comparedIn(f pointers.Formula) []pointers.Expr {
	sides := slices.Clone(f.Sides)
	for _, sub := range f.Subs {
		sides = append(sides, comparedIn(sub)...)
	}
	return sides
}

// eachLiteral visits the numbers that an expression writes. A divisor stands for its reciprocal.
func eachLiteral(e pointers.Expr, visit func(float64)) {
	switch {
	case e.Op == pointers.Literal:
		visit(approximate(e.Number()))
	case e.Op == pointers.Divide && e.Args[1].Op == pointers.Literal && e.Args[1].Value != 0:
		eachLiteral(e.Args[0], visit)
		visit(1 / approximate(e.Args[1].Number()))
	default:
		for _, arg := range e.Args {
			eachLiteral(arg, visit)
		}
	}
}

// alike reports whether all atoms in some lists have one value.
func alike(lists ...*pointers.Facts) bool {
	var first *pointers.Decimal
	for _, facts := range lists {
		for i := range facts.Len {
			if first == nil {
				first = new(facts.Number(i))
			} else if facts.Number(i) != *first {
				return false
			}
		}
	}
	return true
}
