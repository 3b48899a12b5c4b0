package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// A quantified, disjunctive or arithmetical precondition is not regressed: it goes into a
// rule's condition whole. A conditional effect is, if a goal depends on it.

func effectLiteral(e *pointers.Effect) literal { return holds(e.Atom, e.Op == pointers.Delete) }

// simple returns the literal that a formula is, if it is one.
func simple(f pointers.Formula) (literal, bool) {
	switch f, positive := f.Positive(); f.Op {
	case pointers.Holds:
		return holds(f.Atom, !positive), true
	case pointers.Same:
		return equality(f.Terms[0], f.Terms[1], !positive), true
	default:
		return literal{}, false
	}
}

func comparesNumbers(f pointers.Formula) bool {
	return f.Op == pointers.Compare || slices.ContainsFunc(f.Subs, comparesNumbers)
}

// clause is the literal for a schema's nth such precondition.
// Its arguments are the parameters, with a constant in place of those it does not mention.
func clause(id pointers.SchemaID, s *pointers.Schema, n int, f pointers.Formula) literal {
	args := slices.Repeat([]pointers.Term{pointers.Const(0)}, s.Arity)
	for v := range pointers.Var(s.Arity) {
		if mentions(f, v) {
			args[v] = v
		}
	}
	return literal{Operand: ram.Operand{View: ram.Can, Schema: id, Args: args, Value: int64(n + 1)}}
}

func mentions(f pointers.Formula, v pointers.Term) bool { return slices.Contains(f.FreeVars(), v) }
