package lower

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// procedure follows the main program. Each call has pointers of its own, so it may take any.
func (l *lowering) procedure(s *syntax.Stmt) {
	l.at = originOf(s)
	start := l.scope.Mark()
	l.bindAll(s.Binders)
	var params []pointers.Term
	for _, b := range s.Binders {
		params = append(params, l.term(b.Var))
	}
	l.emit(ram.Instruction{Op: ram.Procedure, A: l.callee(s.Name, params)})
	if s.Paths != nil {
		paths := &nativePaths{s.Paths, native{domain: l.program.Domain, vars: l.Core.Vars, pointer: slices.Clone(l.pointer)}}
		l.program.Queries = append(l.program.Queries, ram.Query{Search: paths, Found: len(l.program.Lines)})
	}
	l.block(s.Body)
	l.emit(ram.Instruction{Op: ram.Return})
	l.scope.EndBlock(start)
}

func (l *lowering) callee(name string, args []pointers.Term) ram.Operand {
	names := &l.program.Procedures
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
	return ram.Operand{View: ram.Callee, Value: int64(slices.Index(*names, name)), Args: args}
}

// invoke emits a call. Its result goes to the flags, and to a register unless that is the zero operand.
func (l *lowering) invoke(c *syntax.Cond, result ram.Operand) {
	var held temporaries
	var args []pointers.Term
	for _, arg := range c.Subs {
		switch {
		case arg.Op == syntax.Unknown:
			args = append(args, syntax.HoleArg)
		case arg.Op == syntax.Value && arg.A.View == ram.Index:
			args = append(args, l.term(arg.A.Args[0]))
		default:
			args = append(args, l.inRegister(arg, &held).Args[0])
		}
	}
	l.emit(ram.Instruction{Op: ram.Invoke, A: l.callee(c.Name, args), B: result})
	l.free(held)
}

func (l *lowering) leave(result *syntax.Cond) {
	var held temporaries
	in := ram.Instruction{Op: ram.Return}
	if result != nil {
		in.A = l.settled(result, &held)
	}
	l.emit(in)
	l.free(held)
}
