package decompile

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// plainSteps are the instructions of the extension that are a statement each, with the same A.
var plainSteps = [...]syntax.StmtOp{
	ram.MarkAtom: syntax.MarkAtom, ram.UnmarkAtom: syntax.UnmarkAtom, ram.Try: syntax.Try, ram.Undo: syntax.Undo, ram.Keep: syntax.Keep,
}

// extension is fill for registers, marks, stretches and calls.
func (u *unflagger) extension(n *node, in ram.Instruction, flags ram.Flags) {
	next := func(f ram.Flags) *node { return u.at(n.line+1, f) }
	switch {
	case in.Op == ram.Invoke:
		u.invoke(n, in, next)
	case in.Op == ram.Return && (in.A.View == ram.Index || in.A.Equal(literal(0))):
		n.point(u.stop, nil)
	case in.Op == ram.Return:
		n.become(stepNode, &syntax.Stmt{Op: syntax.Return, Cond: value(in.A)}).point(u.stop, nil)
	case in.Op.Calculates() && u.boolean(in.B, literal(0)): // an atom is no number in pseudo-code
		then := next(flags)
		with := func(truth int64) *node { return newStep(n.line, calculation(in.Op, in.A, literal(truth)), then) }
		n.point(newBranch(n.line, syntax.Is(syntax.CloneOperand(in.B)), with(1), with(0)), nil)
	case in.Op.Calculates():
		n.become(stepNode, calculation(in.Op, in.A, in.B)).point(next(flags), nil)
	default:
		s := &syntax.Stmt{Op: plainSteps[in.Op]}
		if s.Op.Kind().Writes {
			s.A = syntax.CloneOperand(in.A)
		}
		n.become(stepNode, s).point(next(flags), nil)
	}
}

// invoke puts a result that is tested in a variable, since a condition cannot call a procedure.
func (u *unflagger) invoke(n *node, in ram.Instruction, next func(ram.Flags) *node) {
	call := &syntax.Cond{Op: syntax.Invoke, Name: u.program.Procedures[in.A.Value]}
	for _, t := range in.A.Args {
		arg := ram.At(t)
		if u.program.TypeOf(t) == ram.Numeric {
			arg = register(t)
		}
		call.Subs = append(call.Subs, value(arg))
	}
	result := in.B
	switch {
	case result.View == ram.Register:
	case u.read[n.line+1]:
		result = register(pointers.Var(len(u.program.Pointers)))
	default:
		n.become(stepNode, &syntax.Stmt{Op: syntax.Call, Cond: call}).point(next(ram.Zero), nil)
		return
	}
	s := &syntax.Stmt{Op: syntax.Set, A: syntax.CloneOperand(result), Cond: call}
	n.become(stepNode, s).point(u.compare(n.line, result, literal(0), next), nil)
}
