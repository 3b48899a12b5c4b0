package random

import (
	"fmt"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// language is how much of pseudo-code a tree may use.
type language uint8

const (
	plain language = iota
	core
	sugared
)

// WithProcedures lets trees use the core: procedures, numbers, marks and stretches. Recursion
// always ends, since each procedure counts down its first parameter. A tree's Domain has its marks.
func (r *Inputs) WithProcedures() *Inputs {
	r.language = core
	return r
}

// program is what a tree has defined, and what the statement that is being drawn may use.
type program struct {
	marks                            []pointers.FuncID
	procedures, definitions, methods syntax.Block
	within                           *syntax.Stmt
	numbers                          []pointers.Term // in scope
}

func node(op syntax.CondOp, subs ...*syntax.Cond) *syntax.Cond {
	return &syntax.Cond{Op: op, Subs: subs}
}

func value(o ram.Operand) *syntax.Cond { return &syntax.Cond{Op: syntax.Value, A: o} }

func literal(n int) *syntax.Cond { return value(ram.Operand{View: ram.Number, Value: int64(n)}) }

func register(v pointers.Term) ram.Operand {
	return ram.Operand{View: ram.Register, Args: []pointers.Term{v}}
}

func (r *Inputs) newVar(name string, of pointers.TypeID) pointers.Term {
	r.vars = append(r.vars, pointers.Variable{Name: name, Type: of})
	return pointers.Var(len(r.vars) - 1)
}

func (r *Inputs) newVars(types []pointers.TypeID) (vars []pointers.Term) {
	for _, of := range types {
		vars = append(vars, r.newVar(pick(r, "x", "y", "count", "from", "along"), of))
	}
	return vars
}

func (r *Inputs) someTypes() (types []pointers.TypeID) {
	for range r.IntN(3) {
		types = append(types, pointers.TypeID(r.IntN(len(r.d.Types))))
	}
	return types
}

// ownName is a name for a mark, a procedure or a definition that nothing else has.
func (r *Inputs) ownName(stems ...string) string {
	name := pick(r, stems...)
	for n := 2; ; n++ {
		_, isFunction := r.d.FunctionNames().Find(name)
		_, isAction := r.d.SchemaNames().Find(name)
		defined := slices.ContainsFunc(slices.Concat(r.procedures, r.definitions), func(s *syntax.Stmt) bool { return s.Name == name })
		if !isFunction && !isAction && !defined {
			return name
		}
		name = fmt.Sprint(stems[0], n)
	}
}

// wholeProgram draws marks and definitions, and a main part that uses them. It adds the marks to r.d.
func (r *Inputs) wholeProgram() syntax.Block {
	r.program = program{}
	main := r.drawMarks()
	if r.language == sugared {
		r.drawDefinitions()
		r.drawHeads()
	}
	for range 1 + r.IntN(2) {
		params := append([]pointers.Term{r.newVar("depth", ram.Numeric)}, r.newVars(r.someTypes())...)
		if r.OneIn(3) {
			params = append(params, r.newVar("n", ram.Numeric))
		}
		r.procedures = append(r.procedures, &syntax.Stmt{Op: syntax.Procedure, Name: r.ownName("visit", "make", "try", "a b"), Binders: syntax.Up(params...)})
	}
	for _, s := range r.procedures {
		scope := r.openScope(s)
		spent := &syntax.Cond{Op: syntax.Compare, Rel: pointers.LessEqual, A: register(s.Binders[0].Var), B: literal(0).A}
		r.numbers = r.numbers[1:] // nothing may raise the depth
		s.Body = append(syntax.Block{{Op: syntax.If, Cond: spent, Body: syntax.Block{r.leave(scope)}}}, r.block(scope, 2, nil)...)
	}
	for _, s := range r.methods {
		r.drawMethod(s)
	}
	r.within, r.numbers = nil, nil
	main = append(main, r.useEach()...)
	main = append(main, r.block(nil, 3, nil)...)
	defined := slices.Concat(r.definitions, r.procedures, r.methods)
	above := r.IntN(len(defined) + 1)
	return slices.Concat(defined[:above], main, defined[above:])
}

// openScope starts the body of a definition, and returns its objects.
func (r *Inputs) openScope(s *syntax.Stmt) (scope []pointers.Term) {
	r.within, r.numbers = s, nil
	for _, b := range s.Binders {
		if r.vars[b.Var].Type == ram.Numeric {
			r.numbers = append(r.numbers, b.Var)
		} else {
			scope = append(scope, b.Var)
		}
	}
	return scope
}

// drawMarks returns loops that write each mark, and so declare it with its types.
func (r *Inputs) drawMarks() (b syntax.Block) {
	for _, kind := range []pointers.Kind{pointers.Predicate, pointers.Number, pointers.Predicate}[:1+r.IntN(3)] {
		types := r.someTypes()
		vars := r.newVars(types)
		guard := r.guard(vars, 0)
		r.d = r.d.WithMark(pointers.Function{Name: r.ownName("seen", "mark", "sum", "first"), Kind: kind, Params: types})
		mark := pointers.FuncID(len(r.d.Functions) - 1)
		r.marks = append(r.marks, mark)
		s := &syntax.Stmt{Op: syntax.MarkAtom, A: ram.Read(ram.State, mark, vars...)}
		if kind == pointers.Number {
			s.Op, s.Cond = syntax.Set, r.number(vars, 1)
		}
		if vars != nil {
			s = &syntax.Stmt{Op: syntax.For, Binders: syntax.Up(vars...), Cond: guard, Body: syntax.Block{s}}
		}
		b = append(b, s)
	}
	return b
}

// useEach draws loops that call a procedure, and that make what some methods make.
func (r *Inputs) useEach() (b syntax.Block) {
	for i, s := range slices.Concat(r.procedures[:1], r.methods) {
		if i > 0 && r.OneIn(2) {
			continue
		}
		var types []pointers.TypeID
		for _, v := range r.objectsOf(s) {
			types = append(types, r.vars[v].Type)
		}
		vars := r.newVars(types)
		use := &syntax.Stmt{Op: syntax.Call}
		if s.Op == syntax.Procedure {
			use.Cond, _ = r.invoke(vars, s)
		} else {
			use.Op, use.Cond = syntax.Make, withObjects(s.Cond, vars)
		}
		if vars != nil {
			use = &syntax.Stmt{Op: syntax.For, Binders: syntax.Up(vars...), Body: syntax.Block{use}}
		}
		b = append(b, use)
	}
	return b
}

// objectsOf lists the parameters for which a call or a make gives objects.
func (r *Inputs) objectsOf(s *syntax.Stmt) []pointers.Term {
	params := syntax.VarsOf(s.Binders)
	if s.Op == syntax.Hop {
		return params[:len(params)-1]
	}
	return slices.DeleteFunc(params, func(v pointers.Term) bool { return r.vars[v].Type == ram.Numeric })
}

// invoke draws a call, and reports false if the scope has no arguments for it.
func (r *Inputs) invoke(scope []pointers.Term, callee *syntax.Stmt) (*syntax.Cond, bool) {
	c := &syntax.Cond{Op: syntax.Invoke, Name: callee.Name}
	for i, b := range callee.Binders {
		switch of := r.vars[b.Var].Type; {
		case i == 0 && callee.Op == syntax.Procedure && r.within != nil && r.within.Op == syntax.Procedure:
			c.Subs = append(c.Subs, node(syntax.Minus, value(register(r.within.Binders[0].Var)), literal(1)))
		case i == 0 && callee.Op == syntax.Procedure:
			c.Subs = append(c.Subs, literal(1+r.IntN(2)))
		case of == ram.Numeric:
			c.Subs = append(c.Subs, r.number(scope, 0))
		default:
			arg, ok := r.args(scope, of)
			if !ok {
				return nil, false
			}
			c.Subs = append(c.Subs, value(ram.At(arg[0])))
		}
	}
	return c, true
}

func (r *Inputs) inMethod() bool { return r.within != nil && r.within.Op != syntax.Procedure }

// richStatement draws one of those that a plain tree lacks, or nil.
func (r *Inputs) richStatement(scope []pointers.Term) *syntax.Stmt {
	switch roll := r.IntN(16); {
	case roll < 3:
		amount := r.result(scope)
		return &syntax.Stmt{Op: syntax.Let, Binders: syntax.Up(r.newVar(pick(r, "n", "sum", "keep"), ram.Numeric)), Cond: amount}
	case roll < 5 && len(r.numbers) > 0:
		return &syntax.Stmt{Op: syntax.Set, A: register(pick(r, r.numbers...)), Cond: r.result(scope)}
	case roll < 9:
		return r.write(scope)
	case roll < 11:
		if c, ok := r.invoke(scope, pick(r, r.procedures...)); ok && !r.inMethod() {
			return &syntax.Stmt{Op: syntax.Call, Cond: c}
		}
	case roll < 12 && r.within != nil:
		return r.leave(scope)
	case roll < 13 && !r.inMethod():
		return &syntax.Stmt{Op: pick(r, syntax.Try, syntax.Undo, syntax.Keep)}
	case r.language == sugared:
		return r.sugaredStatement(scope)
	}
	return nil
}

func (r *Inputs) leave(scope []pointers.Term) *syntax.Stmt {
	if r.inMethod() || r.OneIn(3) {
		return &syntax.Stmt{Op: syntax.Return}
	}
	return &syntax.Stmt{Op: syntax.Return, Cond: r.number(scope, 1)}
}

func (r *Inputs) write(scope []pointers.Term) *syntax.Stmt {
	mark := pick(r, r.marks...)
	args, ok := r.args(scope, r.d.Functions[mark].Params...)
	switch atom := ram.Read(ram.State, mark, args...); {
	case !ok:
		return nil
	case r.d.Functions[mark].Kind == pointers.Number:
		return &syntax.Stmt{Op: syntax.Set, A: atom, Cond: r.result(scope)}
	default:
		return &syntax.Stmt{Op: pick(r, syntax.MarkAtom, syntax.UnmarkAtom), A: atom}
	}
}

// stretch may put a block between a Try and its end.
func (r *Inputs) stretch(b syntax.Block) syntax.Block {
	if r.language == plain || r.inMethod() || !r.OneIn(6) {
		return b
	}
	return slices.Concat(syntax.Block{{Op: syntax.Try}}, b, syntax.Block{{Op: pick(r, syntax.Undo, syntax.Undo, syntax.Keep)}})
}

// result draws a number, or a call. A method calls no procedure, which could end its stretch or make again without bound.
func (r *Inputs) result(scope []pointers.Term) *syntax.Cond {
	if c, ok := r.invoke(scope, pick(r, r.procedures...)); ok && !r.inMethod() && r.OneIn(4) {
		return c
	}
	return r.number(scope, 2)
}

func (r *Inputs) number(scope []pointers.Term, depth int) *syntax.Cond {
	switch roll := r.IntN(6 + min(depth, 1)*6); {
	case roll < 3 && len(r.numbers) > 0:
		return value(register(pick(r, r.numbers...)))
	case roll < 6:
		o, _ := r.operand(scope, ram.State, ram.State, ram.Number)
		return value(o)
	case roll < 9 && r.language == sugared:
		return r.sugaredNumber(scope, depth-1)
	}
	op := pick(r, syntax.Plus, syntax.Plus, syntax.Plus, syntax.Minus, syntax.Minus, syntax.Times, syntax.Times, syntax.Over)
	if op == syntax.Over {
		op = pick(r, syntax.Over, syntax.Over, syntax.Quotient, syntax.Remainder)
	}
	return node(op, r.number(scope, depth-1), r.number(scope, depth-1))
}

func (r *Inputs) richCond(scope []pointers.Term, depth int) *syntax.Cond {
	if r.language == sugared && r.OneIn(2) {
		return r.sugaredCond(scope, depth)
	}
	rel, a, b := pointers.Relation(1+r.IntN(6)), r.number(scope, depth), r.number(scope, depth)
	return syntax.Related(a, rel, b)
}
