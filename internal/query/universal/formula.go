package universal

import (
	"slices"

	"bfgp/pointers"
)

// binding gives objects to some variables.
type binding struct {
	vars    []pointers.Variable
	objects []pointers.ObjectID
}

const unbound pointers.ObjectID = -1

func newBinding(vars []pointers.Variable) binding {
	return binding{vars, slices.Repeat([]pointers.ObjectID{unbound}, len(vars))}
}

func (b binding) object(t pointers.Term) pointers.ObjectID {
	if t.IsVar() {
		return b.objects[t]
	}
	return t.Object()
}

func (b binding) substituted(f pointers.Formula) pointers.Formula {
	return f.Rewritten(func(t pointers.Term) pointers.Term {
		if b.object(t) == unbound {
			return t
		}
		return pointers.Const(b.object(t))
	})
}

func termsOf(f pointers.Formula) map[pointers.Term]bool {
	terms := map[pointers.Term]bool{}
	f.Rewritten(func(t pointers.Term) pointers.Term {
		terms[t] = true
		return t
	})
	return terms
}

// sizeOf counts the atoms of a formula, and at least one for each test.
func sizeOf(f *pointers.Formula) (atoms int) {
	for i := range f.Subs {
		atoms += sizeOf(&f.Subs[i])
	}
	for _, side := range f.Sides {
		for range side.Atoms() {
			atoms++
		}
	}
	return max(atoms, 1)
}

// isConstant reports whether f is true, as an empty And is, or false, as an empty Or is.
func isConstant(f pointers.Formula, op pointers.FormulaOp) bool {
	return f.Op == op && len(f.Subs) == 0
}

func divides(e pointers.Expr) bool {
	return e.Op == pointers.Divide || slices.ContainsFunc(e.Args, divides)
}
