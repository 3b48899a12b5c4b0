package compose

import (
	"cmp"
	"math"
	"slices"

	"bfgp/pointers"
)

// A comparison is made by repeating an action that moves its sides the right way. Which way
// an action moves them is judged as if each number that is not written out were 1.

// numberMethods lists the actions that help, the longest strides first.
func (a *analysis) numberMethods(head literal, c *condition) (methods []*method) {
	strides := map[*method]float64{}
	for read := range c.body.Atoms() {
		if a.isAskedNumber(read) {
			continue
		}
		for id, e := range a.effectsOn(read.Func) {
			m := a.actionMethod(id, e)
			own, ok := a.headFor(m, head, c, read.Args, e.Atom.Args)
			twin := func(other *method) bool { return other.action.Schema == id && other.head.equal(own) }
			if !ok || slices.ContainsFunc(methods, twin) {
				continue
			}
			if e.Op == pointers.Increase || e.Op == pointers.Decrease {
				strides[m] = a.stride(id, c.body, own.Args)
				if !m.repeatsFor(c.body.Rel, strides[m]) {
					continue
				}
				a.requireAmount(m, e.Value)
			}
			methods = append(methods, a.setHead(m, own))
		}
	}
	slices.SortStableFunc(methods, func(x, y *method) int { return cmp.Compare(math.Abs(strides[y]), math.Abs(strides[x])) })
	return methods
}

// repeatsFor makes a method a repetition, if its stride leads toward a relation.
func (m *method) repeatsFor(wanted pointers.Relation, stride float64) bool {
	behind, ahead := pointers.Less, pointers.Greater
	if stride < 0 {
		behind, ahead = ahead, behind
	}
	m.form = repetition
	switch {
	case wanted == pointers.Equal:
		m.short = behind
	case wanted&ahead == 0:
		return false
	}
	return stride != 0
}

// requireAmount asks that the factors of an amount be positive, where actions can change them.
func (a *analysis) requireAmount(m *method, amount pointers.Expr) {
	if amount.Op == pointers.Fluent && a.variable(amount.Atom.Func) {
		a.require(m, pointers.Formula{Op: pointers.Compare, Rel: pointers.Greater, Sides: []pointers.Expr{amount, {}}}, "")
	}
	if amount.Op == pointers.Times {
		a.requireAmount(m, amount.Args[0])
		a.requireAmount(m, amount.Args[1])
	}
}

// stride is what an action adds to the left side of a comparison less the right, whose parameters are some of its own.
func (a *analysis) stride(id pointers.SchemaID, comparison pointers.Formula, args []pointers.Term) (stride float64) {
	comparison = comparison.Rewritten(func(t pointers.Term) pointers.Term {
		if t.IsVar() {
			return args[t]
		}
		return t
	})
	for _, e := range a.domain.Schemas[id].Effects {
		switch e.Op {
		case pointers.Increase:
			stride += slopeOf(comparison, e.Atom) * magnitude(e.Value)
		case pointers.Decrease:
			stride -= slopeOf(comparison, e.Atom) * magnitude(e.Value)
		}
	}
	return stride
}

// slopeOf is by how much the left side of a comparison gains on the right as a number grows by 1.
func slopeOf(comparison pointers.Formula, atom pointers.Atom) float64 {
	return slope(comparison.Sides[0], atom) - slope(comparison.Sides[1], atom)
}

func slope(e pointers.Expr, atom pointers.Atom) float64 {
	switch e.Op {
	case pointers.Fluent:
		if e.Atom.Func == atom.Func && slices.Equal(e.Atom.Args, atom.Args) {
			return 1
		}
	case pointers.Plus:
		return slope(e.Args[0], atom) + slope(e.Args[1], atom)
	case pointers.Minus:
		return slope(e.Args[0], atom) - slope(e.Args[1], atom)
	case pointers.Times:
		return slope(e.Args[0], atom)*magnitude(e.Args[1]) + magnitude(e.Args[0])*slope(e.Args[1], atom)
	case pointers.Divide:
		return (slope(e.Args[0], atom) - magnitude(e)*slope(e.Args[1], atom)) / cmp.Or(magnitude(e.Args[1]), 1)
	default:
	}
	return 0
}

func magnitude(e pointers.Expr) float64 {
	switch e.Op {
	case pointers.Literal:
		value, _ := e.Number().Rat().Float64()
		return value
	case pointers.Times:
		return magnitude(e.Args[0]) * magnitude(e.Args[1])
	case pointers.Divide:
		return magnitude(e.Args[0]) / cmp.Or(magnitude(e.Args[1]), 1)
	case pointers.Minus:
		if e.Args[0].Op == pointers.Literal && e.Args[0].Value == 0 {
			return -magnitude(e.Args[1])
		}
	default:
	}
	return 1
}
