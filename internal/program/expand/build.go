package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// These write nodes of the core, so that an expansion reads like the pseudo-code that it makes.

func (x *expansion) newNumber(name string) pointers.Term { return x.NewVar(name, ram.Numeric) }

func register(v pointers.Term) ram.Operand {
	return ram.Operand{View: ram.Register, Args: []pointers.Term{v}}
}

func atom(f pointers.FuncID, args ...pointers.Term) ram.Operand {
	return ram.Read(ram.State, f, slices.Clone(args)...)
}

func holds(f pointers.FuncID, args ...pointers.Term) *syntax.Cond { return syntax.Is(atom(f, args...)) }

func value(o ram.Operand) *syntax.Cond { return &syntax.Cond{Op: syntax.Value, A: o} }

func variable(v pointers.Term) *syntax.Cond { return value(register(v)) }

func literal(n int64) *syntax.Cond { return value(ram.Operand{View: ram.Number, Value: n}) }

func node(op syntax.CondOp, subs ...*syntax.Cond) *syntax.Cond {
	return &syntax.Cond{Op: op, Subs: subs}
}

func not(c *syntax.Cond) *syntax.Cond { return syntax.Negate(c) }

func relates(a *syntax.Cond, rel pointers.Relation, b *syntax.Cond) *syntax.Cond {
	return syntax.Related(a, rel, b)
}

func equals(v pointers.Term, n int64) *syntax.Cond {
	return relates(variable(v), pointers.Equal, literal(n))
}

func same(a, b pointers.Term) *syntax.Cond {
	return syntax.Is(ram.Operand{View: ram.Same, Args: []pointers.Term{a, b}})
}

func some(binders []syntax.Binder, where *syntax.Cond) *syntax.Cond {
	if len(binders) == 0 {
		return where
	}
	return &syntax.Cond{Op: syntax.Some, Binders: slices.Clone(binders), Subs: []*syntax.Cond{where}}
}

// invoke calls a procedure on terms, and then on any further numbers.
func (x *expansion) invoke(name string, args []pointers.Term, numbers ...*syntax.Cond) *syntax.Cond {
	call := &syntax.Cond{Op: syntax.Invoke, Name: name}
	for _, t := range args {
		if x.typeOf(t) == ram.Numeric {
			call.Subs = append(call.Subs, variable(t))
		} else {
			call.Subs = append(call.Subs, value(ram.At(t)))
		}
	}
	call.Subs = append(call.Subs, numbers...)
	return call
}

func word(op syntax.StmtOp) *syntax.Stmt { return &syntax.Stmt{Op: op} }

func exit(op syntax.StmtOp, name string) *syntax.Stmt { return &syntax.Stmt{Op: op, Name: name} }

func let(v pointers.Term, to *syntax.Cond) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.Let, Binders: syntax.Up(v), Cond: to}
}

func set(target ram.Operand, to *syntax.Cond) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.Set, A: target, Cond: to}
}

func add(v pointers.Term, amount *syntax.Cond) *syntax.Stmt {
	return set(register(v), node(syntax.Plus, variable(v), amount))
}

func declare(vars ...pointers.Term) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.Declare, Binders: syntax.Up(vars...)}
}

func assign(v, from pointers.Term) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.Assign, Var: v, From: from}
}

func mark(f pointers.FuncID, args ...pointers.Term) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.MarkAtom, A: atom(f, args...)}
}

func unmark(f pointers.FuncID, args ...pointers.Term) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.UnmarkAtom, A: atom(f, args...)}
}

// unmarkAll unmarks an atom for all values of some variables.
func unmarkAll(vars []pointers.Term, f pointers.FuncID, args ...pointers.Term) *syntax.Stmt {
	return forEach(syntax.Up(vars...), holds(f, args...), unmark(f, args...))
}

func give(result *syntax.Cond) *syntax.Stmt { return &syntax.Stmt{Op: syntax.Return, Cond: result} }

func when(c *syntax.Cond, body ...*syntax.Stmt) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.If, Cond: c, Body: body}
}

func otherwise(conditional *syntax.Stmt, body ...*syntax.Stmt) *syntax.Stmt {
	conditional.Else = body
	return conditional
}

func while(c *syntax.Cond, body ...*syntax.Stmt) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.While, Cond: c, Body: body}
}

func forEach(binders []syntax.Binder, where *syntax.Cond, body ...*syntax.Stmt) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.For, Binders: slices.Clone(binders), Cond: where, Body: body}
}

func section(name string, body ...*syntax.Stmt) *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.Section, Name: name, Body: body}
}
