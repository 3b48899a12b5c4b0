package lower

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

func (l *lowering) block(b syntax.Block) {
	outer, start, end := l.at, l.scope.Mark(), l.newLabel()
	for _, s := range b {
		if l.full() {
			break
		}
		l.at = originOf(s)
		before := l.scope.Mark()
		l.statement(s, end)
		l.scope.EndStatement(s.Op, before)
	}
	l.place(end)
	l.scope.EndBlock(start)
	l.at = outer
}

// statement lowers a statement of the block that ends at blockEnd.
func (l *lowering) statement(s *syntax.Stmt, blockEnd label) {
	switch s.Op {
	case syntax.Hole:
		l.emit(ram.Instruction{})
	case syntax.Act:
		l.emit(ram.Instruction{Op: ram.Act, A: l.operand(s.A)})
	case syntax.Travel:
		l.emit(ram.Instruction{Op: ram.Travel, A: l.operand(s.A)})
	case syntax.Next:
		l.move(ram.Inc, l.term(s.Var))
	case syntax.Previous:
		l.move(ram.Dec, l.term(s.Var))
	case syntax.First:
		l.move(ram.Clear, l.term(s.Var))
	case syntax.Last:
		l.toLast(l.term(s.Var))
	case syntax.Assign:
		l.assign(s)
	case syntax.Declare:
		l.declare(s.Binders)
	case syntax.For:
		l.untilExit(s, l.forLoop)
	case syntax.Find:
		l.branch(s.Cond, false, blockEnd)
	case syntax.If:
		l.conditional(s)
	case syntax.While:
		l.untilExit(s, l.whileLoop)
	case syntax.Repeat:
		l.untilExit(s, l.repeatLoop)
	case syntax.Section:
		l.untilExit(s, l.loopBody)
	case syntax.Break:
		l.jump(l.around.Target(s).Place.exit)
	case syntax.Continue:
		l.jump(l.around.Target(s).Place.next)
	case syntax.Stop:
		l.emit(ram.Instruction{Op: ram.End})
	case syntax.Label:
		l.place(l.labelNamed(s.Name))
	case syntax.Goto:
		l.jump(l.labelNamed(s.Name))
	default:
		l.extension(s)
	}
}

// extension lowers the statements for numbers, marks, calls and stretches.
func (l *lowering) extension(s *syntax.Stmt) {
	switch s.Op {
	case syntax.Let:
		l.let(s.Binders[0].Var, s.Cond)
	case syntax.Set:
		l.set(s.A, s.Cond)
	case syntax.MarkAtom:
		l.emit(ram.Instruction{Op: ram.MarkAtom, A: l.operand(s.A)})
	case syntax.UnmarkAtom:
		l.emit(ram.Instruction{Op: ram.UnmarkAtom, A: l.operand(s.A)})
	case syntax.Procedure: // it is lowered after the main program
	case syntax.Call:
		l.invoke(s.Cond, ram.Operand{})
	case syntax.Return:
		l.leave(s.Cond)
	case syntax.Try:
		l.emit(ram.Instruction{Op: ram.Try})
	case syntax.Undo:
		l.emit(ram.Instruction{Op: ram.Undo})
	case syntax.Keep:
		l.emit(ram.Instruction{Op: ram.Keep})
	default:
		panic("lower: a statement has no case")
	}
}

func (l *lowering) assign(s *syntax.Stmt) {
	to, from := l.term(s.Var), l.term(s.From)
	if to.IsVar() && l.program.TypeOf(to) == ram.Numeric {
		l.emit(ram.Instruction{Op: ram.Assign, A: register(to), B: register(from)})
		return
	}
	l.emit(ram.Instruction{Op: ram.Set, A: ram.At(to), B: ram.At(from)})
}

func (l *lowering) declare(binders []syntax.Binder) {
	for _, b := range binders {
		if l.full() {
			return
		}
		runsOnce := !l.around.InLoop() && len(l.named) == 0
		fresh := l.bind(b.Var)
		switch {
		case b.Down:
			l.toLast(l.term(b.Var))
		case !fresh || !runsOnce:
			l.move(ram.Clear, l.term(b.Var))
		}
	}
}

// toLast enters a downward loop and leaves it at once, which takes constant time.
func (l *lowering) toLast(pointer pointers.Term) {
	done := l.newLabel()
	end := l.openFor(pointer, true, l.newLabel())
	l.jump(done)
	end()
	l.place(done)
}

func (l *lowering) labelNamed(name string) label {
	if _, ok := l.named[name]; !ok {
		l.named[name] = l.newLabel()
	}
	return l.named[name]
}

func (l *lowering) conditional(s *syntax.Stmt) {
	start, otherwise, done := l.scope.Mark(), l.newLabel(), l.newLabel()
	l.branch(s.Cond, false, otherwise)
	l.block(s.Body)
	l.scope.EndStatement(s.Op, start)
	if len(s.Else) > 0 {
		l.jump(done)
	}
	l.place(otherwise)
	l.block(s.Else)
	l.place(done)
}

// exits is where a Break and a Continue go, in a loop or a Section.
type exits struct{ exit, next label }

// untilExit lowers a loop or a Section, and places its exit after it.
func (l *lowering) untilExit(s *syntax.Stmt, loop func(s *syntax.Stmt, exit label)) {
	exit := l.newLabel()
	loop(s, exit)
	l.place(exit)
}

func (l *lowering) loopBody(s *syntax.Stmt, exit label) {
	outer, next := l.around, l.newLabel()
	l.around = outer.Enter(s, exits{exit, next})
	l.block(s.Body)
	l.around = outer
	l.place(next)
}

func (l *lowering) whileLoop(s *syntax.Stmt, exit label) {
	top := l.place(l.newLabel())
	if s.Cond != nil {
		l.branch(s.Cond, false, exit)
	}
	l.loopBody(s, exit)
	l.jump(top)
}

func (l *lowering) repeatLoop(s *syntax.Stmt, exit label) {
	top := l.place(l.newLabel())
	l.loopBody(s, exit)
	l.branch(s.Cond, false, top)
}

func (l *lowering) forLoop(s *syntax.Stmt, exit label) {
	declared := l.pointer[s.Binders[0].Var] != unbound
	if !declared {
		l.bindAll(s.Binders)
	}
	if s.Once {
		pointer := l.term(s.Binders[0].Var)
		l.move(ram.Clear, pointer)
		top := l.place(l.newLabel())
		l.loopBody(s, exit)
		l.move(ram.Inc, pointer)
		l.jumpUnless(ram.Zero, top)
		return
	}
	levels := Levels(l.program.Domain, s.Binders, s.Cond, s.Body)
	if declared {
		levels = Sweep(levels)
	}
	l.nest(s.Binders, levels, exit, func() { l.loopBody(s, exit) })
}
