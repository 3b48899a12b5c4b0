package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// expandDials turns each assignment to a fluent of the domain into a call of a procedure that acts.
func (x *expansion) expandDials() {
	setters := map[pointers.FuncID]string{}
	for _, s := range slices.Collect(x.Body.Each) {
		if !s.Dials(x.Domain) {
			continue
		}
		x.origin = s.Origin
		if setters[s.A.Func] == "" {
			setters[s.A.Func] = x.setter(s.A.Func)
		}
		s.Op, s.A, s.Cond = syntax.Call, ram.Operand{}, x.invoke(setters[s.A.Func], nil, s.Cond)
	}
}

// setter defines a procedure that brings a fluent to half of a number, toward zero, and then to the number.
func (x *expansion) setter(f pointers.FuncID) (name string) {
	dial, _ := syntax.DialOf(x.Domain, f)
	name = x.name("set", x.Domain.Functions[f].Name)
	n, sign := x.newNumber("n"), x.newNumber("sign")
	act := func(id pointers.SchemaID) *syntax.Stmt { return &syntax.Stmt{Op: syntax.Act, A: ram.Call(id)} }
	negative := func() *syntax.Cond { return relates(variable(n), pointers.Less, literal(0)) }
	half := node(syntax.Quotient, node(syntax.Times, variable(n), variable(sign)), literal(2))
	odd := relates(node(syntax.Remainder, variable(n), literal(2)), pointers.Equal, literal(1))
	x.define(name, []pointers.Term{n},
		set(register(n), node(syntax.Quotient, variable(n), literal(1))),
		let(sign, literal(1)),
		when(negative(), set(register(sign), literal(-1))),
		otherwise(when(equals(n, 0), act(dial.Reset)),
			&syntax.Stmt{Op: syntax.Call, Cond: x.invoke(name, nil, node(syntax.Times, half, variable(sign)))},
			act(dial.Double),
			when(odd, otherwise(when(negative(), act(dial.Decrement)), act(dial.Increment)))))
	return name
}
