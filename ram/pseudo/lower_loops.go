package pseudo

import (
	"slices"

	"bfgp/ram"
)

// loop is where Break and Continue go, in a loop or a Section.
type loop struct {
	*Stmt
	exit, next label
}

func (l *lowering) exit(jump *Stmt) {
	for _, around := range slices.Backward(l.loops) {
		if jump.Targets(around.Stmt) {
			l.jump(either(jump.Op == Break, around.exit, around.next))
			return
		}
	}
}

func (l *lowering) compound(s *Stmt) {
	mark, top, exit := len(l.live), l.place(l.newLabel()), l.newLabel()
	switch s.Op {
	case If:
		otherwise := l.newLabel()
		l.branch(s.Cond, false, otherwise)
		l.block(s.Body)
		l.release(mark)
		if len(s.Else) > 0 {
			l.jump(exit)
		}
		l.place(otherwise)
		l.block(s.Else)
	case While:
		if s.Cond != nil {
			l.branch(s.Cond, false, exit)
		}
		l.loopBody(s, exit)
		l.jump(top)
	case Section:
		l.loopBody(s, exit)
	case Repeat:
		l.loopBody(s, exit)
		l.branch(s.Cond, false, top)
	default:
		l.forLoop(s, exit)
	}
	l.place(exit)
	l.release(mark)
}

func (l *lowering) loopBody(s *Stmt, exit label) {
	next := l.newLabel()
	l.loops = append(l.loops, loop{s, exit, next})
	l.block(s.Body)
	l.loops = l.loops[:len(l.loops)-1]
	l.place(next)
}

func (l *lowering) forLoop(s *Stmt, exit label) {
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
