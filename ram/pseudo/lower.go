package pseudo

import (
	"errors"
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Lower turns the tree into a planning program. A statement that is not well
// formed gives a *StmtError.
func (t *Tree) Lower() (*ram.Program, error) {
	p, _, err := t.LowerMapped()
	return p, err
}

// Origin is the node that a line of a lowered program comes from.
type Origin struct {
	Stmt *Stmt // nil for the final "end"
	Cond *Cond // the condition that the line tests, if any
}

// Map leads from a lowered program back to its tree.
type Map struct {
	Lines []Origin
	vars  []pointers.Variable
	spans []span
}

// span is the lines [from, to) over which a pointer holds a variable.
type span struct {
	variable, pointer pointers.Term
	from, to          int
}

// Var returns the variable that a pointer holds at a line, if it holds one.
func (m *Map) Var(line, pointer int) (pointers.Term, bool) {
	for _, s := range m.spans {
		if int(s.pointer) == pointer && s.from <= line && line < s.to {
			return s.variable, true
		}
	}
	return 0, false
}

// Name returns the name of that variable.
func (m *Map) Name(line, pointer int) (string, bool) {
	v, ok := m.Var(line, pointer)
	if !ok {
		return "", false
	}
	return m.vars[v].Name, true
}

// LowerMapped is Lower, and also says where each line and pointer comes from.
func (t *Tree) LowerMapped() (*ram.Program, *Map, error) {
	if err := t.check(); err != nil {
		return nil, nil, err
	}
	l := &lowering{
		Map:     Map{vars: t.Vars},
		program: &ram.Program{Domain: t.Domain},
		pointer: slices.Repeat([]pointers.Term{unbound}, len(t.Vars)),
		named:   map[string]label{},
	}
	l.block(t.Body)
	l.at = Origin{}
	l.emit(ram.Instruction{Op: ram.End})
	if l.full() {
		return nil, nil, fmt.Errorf("the program needs over %d lines or over %d variables at once", ram.MaxLines, ram.MaxPointers)
	}
	for line := range l.program.Lines {
		if in := &l.program.Lines[line]; in.Jumps() {
			in.Target = l.labels[in.Target]
			if in.Op == ram.Goto && in.When != ram.Never && in.Target > line {
				in.Op = ram.If
			}
		}
	}
	if err := l.program.Check(); err != nil {
		if bad, ok := errors.AsType[*ram.LineError](err); ok {
			err = &StmtError{l.Lines[bad.Line].Stmt, bad.Cause}
		}
		return nil, nil, err
	}
	return l.program, &l.Map, nil
}

const unbound pointers.Term = -1

// label is a line that may not be known yet. Jumps hold labels until the end.
type label int

// binding is a variable in scope: its span, and the pointer that it had before.
type binding struct {
	span   int
	hidden pointers.Term
}

type lowering struct {
	Map
	program *ram.Program
	at      Origin
	labels  []int
	named   map[string]label
	loops   []loop
	pointer []pointers.Term // by variable
	busy    []bool          // by pointer
	live    []binding
}

// full stops the work at the machine's limits: nested "minimizing" doubles the code.
func (l *lowering) full() bool {
	return len(l.program.Lines) > ram.MaxLines || len(l.program.Pointers) > ram.MaxPointers
}

func (l *lowering) emit(in ram.Instruction) {
	if holed(in.A) || holed(in.B) {
		in = ram.Instruction{}
	}
	l.program.Lines = append(l.program.Lines, in)
	l.Lines = append(l.Lines, l.at)
}

func (l *lowering) move(op ram.Op, pointer pointers.Term) {
	l.emit(ram.Instruction{Op: op, A: ram.At(pointer)})
}

func (l *lowering) newLabel() label {
	l.labels = append(l.labels, 0)
	return label(len(l.labels) - 1)
}

func (l *lowering) place(at label) label {
	l.labels[at] = len(l.program.Lines)
	return at
}

func (l *lowering) jumpUnless(when ram.Flags, to label) {
	l.emit(ram.Instruction{Op: ram.Goto, When: when, Target: int(to)})
}

func (l *lowering) jump(to label) { l.jumpUnless(ram.Never, to) }

// bind gives a variable an idle pointer, and reports whether it was never used.
func (l *lowering) bind(v pointers.Term) (fresh bool) {
	want := ram.Pointer{Type: l.vars[v].Type}
	found := len(l.busy)
	for i, p := range l.program.Pointers {
		if p.Type == want.Type {
			if !l.busy[i] {
				found = i
				break
			}
			want.Index++
		}
	}
	if fresh = found == len(l.busy); fresh {
		l.program.Pointers, l.busy = append(l.program.Pointers, want), append(l.busy, false)
	}
	l.live = append(l.live, binding{len(l.spans), l.pointer[v]})
	l.spans = append(l.spans, span{variable: v, pointer: pointers.Var(found), from: len(l.program.Lines)})
	l.pointer[v], l.busy[found] = pointers.Var(found), true
	return fresh
}

// release ends the scopes that began since len(l.live) was mark.
func (l *lowering) release(mark int) {
	for _, b := range slices.Backward(l.live[mark:]) {
		s := &l.spans[b.span]
		s.to, l.busy[s.pointer], l.pointer[s.variable] = len(l.program.Lines), false, b.hidden
	}
	l.live = l.live[:mark]
}

func (l *lowering) term(t pointers.Term) pointers.Term {
	if t.IsVar() {
		return l.pointer[t]
	}
	return t
}

func (l *lowering) operand(o ram.Operand) ram.Operand {
	o.Args = slices.Clone(o.Args)
	for i, arg := range o.Args {
		o.Args[i] = l.term(arg)
	}
	return o
}

func (l *lowering) block(b Block) {
	outer, mark, end := l.at, len(l.live), l.newLabel()
	for _, s := range b {
		if l.full() {
			break
		}
		l.at = Origin{Stmt: s}
		switch s.Op {
		case Declare:
			l.declare(s.Binders)
		case Find:
			l.branch(s.Cond, false, end)
		case For, If, While, Repeat, Section:
			l.compound(s)
		default:
			l.simple(s)
		}
	}
	l.place(end)
	l.release(mark)
	l.at = outer
}

func (l *lowering) declare(binders []Binder) {
	for _, b := range binders {
		if l.full() {
			return
		}
		runsOnce := !slices.ContainsFunc(l.loops, loop.loops) && len(l.named) == 0
		switch fresh := l.bind(b.Var); {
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

// openFor emits a for, and returns what emits its endfor at the label next.
func (l *lowering) openFor(pointer pointers.Term, down bool, next label) (end func()) {
	top := l.place(l.newLabel())
	l.emit(ram.Instruction{Op: ram.For, Down: down, A: ram.At(pointer), Target: int(next)})
	return func() {
		l.place(next)
		l.emit(ram.Instruction{Op: ram.EndFor, Down: down, A: ram.At(pointer), Target: int(top)})
	}
}

func (l *lowering) simple(s *Stmt) {
	switch s.Op {
	case Act:
		l.emit(ram.Instruction{Op: ram.Act, A: l.operand(s.A)})
	case Travel:
		l.emit(ram.Instruction{Op: ram.Travel, A: l.operand(s.A)})
	case Next:
		l.move(ram.Inc, l.term(s.Var))
	case Previous:
		l.move(ram.Dec, l.term(s.Var))
	case First:
		l.move(ram.Clear, l.term(s.Var))
	case Last:
		l.toLast(l.term(s.Var))
	case Assign:
		l.emit(ram.Instruction{Op: ram.Set, A: ram.At(l.term(s.Var)), B: ram.At(l.term(s.From))})
	case Break, Continue:
		l.exit(s)
	case Stop:
		l.emit(ram.Instruction{Op: ram.End})
	case Label:
		l.place(l.labelNamed(s.Name))
	case Goto:
		l.jump(l.labelNamed(s.Name))
	default:
		l.emit(ram.Instruction{})
	}
}

func (l *lowering) labelNamed(name string) label {
	if _, ok := l.named[name]; !ok {
		l.named[name] = l.newLabel()
	}
	return l.named[name]
}
