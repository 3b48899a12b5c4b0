// Package lower turns a syntax.Tree into the lines of a ram.Program.
//
// The program has the tree's plan and verdict on every instance, even one with an
// empty type. A variable holds a pointer for as long as its syntax.Scope lasts, and
// then the pointer is free again. The loops of a "for" or a "some" are arranged by
// the query planner (Levels), and the machine gets that plan beside the lines.
// Package expand first rewrites all but the core. Procedures follow the main program.
//
// Composition and repair lower every candidate, so this is one pass over the tree
// after its check. The tree is never changed.
package lower

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"bfgp/internal/program/expand"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// Tree lowers a tree. A statement that is not well formed gives a *syntax.StmtError.
func Tree(t *syntax.Tree) (*ram.Program, error) {
	p, _, err := Mapped(t)
	return p, err
}

// Mapped is Tree, and also says where each line and pointer comes from.
func Mapped(t *syntax.Tree) (*ram.Program, *Map, error) {
	if err := t.Check(); err != nil {
		return nil, nil, err
	}
	authored := t
	t = expand.Tree(t)
	l := &lowering{
		Map:     Map{Core: t, vars: authored.Vars},
		program: &ram.Program{Domain: t.Domain},
		pointer: slices.Repeat([]pointers.Term{unbound}, len(t.Vars)),
		private: t != authored,
		named:   map[string]label{},
	}
	buffer := lineBuffers.Get().(*[]ram.Instruction)
	defer lineBuffers.Put(buffer)
	l.program.Lines = (*buffer)[:0]
	l.scope.OnEnd = l.release
	l.block(t.Body)
	l.at = Origin{}
	l.emit(ram.Instruction{Op: ram.End})
	for _, s := range t.Body {
		if s.Op == syntax.Procedure && !l.full() {
			l.procedure(s)
		}
	}
	*buffer, l.program.Lines = l.program.Lines, slices.Clone(l.program.Lines)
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
			err = &syntax.StmtError{Stmt: l.Lines[bad.Line].Stmt, Cause: bad.Cause}
		}
		return nil, nil, err
	}
	return l.program, &l.Map, nil
}

// lineBuffers hold the lines while they grow, which would otherwise copy a long program five times over.
var lineBuffers = sync.Pool{New: func() any { return new([]ram.Instruction) }}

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
	private bool // Core is a copy, which no caller will edit
	at      Origin
	labels  []int
	named   map[string]label
	around  *syntax.Enclosing[exits]
	pointer []pointers.Term // by variable
	busy    []bool          // by pointer
	scope   syntax.Scope[binding]
}

// full stops the work at the machine's limits: nested "minimizing" doubles the code.
func (l *lowering) full() bool {
	return len(l.program.Lines) > ram.MaxLines || len(l.program.Pointers) > ram.MaxPointers
}

func (l *lowering) emit(in ram.Instruction) {
	if syntax.Holed(in.A) || syntax.Holed(in.B) {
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

// take finds an idle pointer of a type, and reports whether it was never used.
func (l *lowering) take(of pointers.TypeID) (_ pointers.Term, fresh bool) {
	want := ram.Pointer{Type: of}
	for i, p := range l.program.Pointers {
		if p.Type != of {
			continue
		}
		if !l.busy[i] {
			l.busy[i] = true
			return pointers.Var(i), false
		}
		want.Index++
	}
	l.program.Pointers, l.busy = append(l.program.Pointers, want), append(l.busy, true)
	return pointers.Var(len(l.busy) - 1), true
}

// bind gives a variable an idle pointer, and reports whether it was never used.
func (l *lowering) bind(v pointers.Term) (fresh bool) {
	pointer, fresh := l.take(l.Core.Vars[v].Type)
	l.scope.Introduce(binding{len(l.spans), l.pointer[v]})
	l.spans = append(l.spans, span{variable: v, pointer: pointer, from: len(l.program.Lines)})
	l.pointer[v] = pointer
	return fresh
}

// release frees the pointer of a variable whose scope has ended.
func (l *lowering) release(b binding) {
	s := &l.spans[b.span]
	s.to = len(l.program.Lines)
	l.busy[s.pointer], l.pointer[s.variable] = false, b.hidden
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
