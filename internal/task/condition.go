package task

import (
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Condition is a part of the goal, about particular objects. Take it apart
// during set-up; Holds and Float then follow the state.
type Condition struct {
	state   *state.State
	formula *pointers.Formula
	binding state.Binding
}

// Holds reports, exactly, whether it is true in the state that is being evaluated.
func (c Condition) Holds() bool { return c.state.Holds(c.formula, c.binding) }

// Operator is "atom", "not", "and", "or", or a comparison: "<", "<=", "=", "!=", ">=" or ">".
// A forall is an "and" and an exists an "or", of a part for each object. An
// equality of objects is an "and" of no parts if it is true, and otherwise such an "or".
func (c Condition) Operator() string { return c.operator() }

// Parts lists the operands of "not", "and" or "or".
func (c Condition) Parts() []Condition { return c.parts() }

// Atom returns the predicate, in lower case, and the objects of an "atom".
func (c Condition) Atom() (name string, args []int) {
	return groundAtom(c.state, c.formula.Op == pointers.Holds, c.formula.Atom, c.binding)
}

// Sides returns what a comparison compares.
func (c Condition) Sides() (left, right Expression) {
	return twoExpressions(c.state, c.formula.Sides, c.binding)
}

// Expression is a numeric part of a Condition.
type Expression struct {
	state   *state.State
	expr    *pointers.Expr
	binding state.Binding
}

// Float returns its value in the state that is being evaluated, or 0 if it is undefined.
func (e Expression) Float() float64 {
	if code, defined := e.state.Evaluate(e.expr, e.binding); defined {
		return e.state.Numbers.Float(code)
	}
	return 0
}

// Operator is "number", "function", "+", "-", "*" or "/".
func (e Expression) Operator() string { return e.operator() }

// Operands returns those of "+", "-", "*" or "/".
func (e Expression) Operands() (left, right Expression) {
	return twoExpressions(e.state, e.expr.Args, e.binding)
}

// Function returns the name, in lower case, and the objects of a "function".
func (e Expression) Function() (name string, args []int) {
	return groundAtom(e.state, e.expr.Op == pointers.Fluent, e.expr.Atom, e.binding)
}
