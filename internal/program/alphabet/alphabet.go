// Package alphabet numbers the instructions over some pointers, so that a listing
// is a short slice of slots which a search or a repair can write, edit and run.
//
// Repertoire lists the instructions worth choosing from, an Alphabet numbers
// them, and an Editor changes the slots and keeps their jumps aimed.
package alphabet

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Every alphabet starts with the instructions that need no domain.
const (
	Empty uint16 = iota
	End
	Goto            // plus a ram.Flags
	If   = Goto + 4 // plus a ram.Flags

	firstLoop = If + 4 // then for and endfor, up and down, of each pointer
)

// For is the number of a pointer's loop. That of its endfor is one more.
func For(p pointers.Term, down bool) uint16 {
	id := firstLoop + 4*uint16(p)
	if down {
		id += 2
	}
	return id
}

// Alphabet numbers instructions, jumps without their targets.
type Alphabet struct {
	Program *ram.Program // one line for each instruction, as a search machine takes them
	Ops     []ram.Op     // of those lines
}

// New returns the alphabet of jumps and loops over some pointers.
func New(d *pointers.Domain, ptrs []ram.Pointer) *Alphabet {
	a := &Alphabet{Program: &ram.Program{Domain: d, Pointers: ptrs}}
	a.Grow(int(For(pointers.Var(len(ptrs)), false)))
	a.Add(ram.Instruction{Op: ram.Empty})
	a.Add(ram.Instruction{Op: ram.End})
	for _, op := range []ram.Op{ram.Goto, ram.If} {
		for when := range ram.Never + 1 {
			a.Add(ram.Instruction{Op: op, When: when})
		}
	}
	for p := range ptrs {
		for _, down := range []bool{false, true} {
			a.Add(ram.Instruction{Op: ram.For, Down: down, A: ram.At(pointers.Var(p))})
			a.Add(ram.Instruction{Op: ram.EndFor, Down: down, A: ram.At(pointers.Var(p))})
		}
	}
	return a
}

// Covers reports whether a program can be numbered, edited and run as slots: it has no
// procedures, registers, marks or stretches.
func Covers(p *ram.Program) bool {
	return !slices.ContainsFunc(p.Lines, func(in ram.Instruction) bool { return in.Op > ram.EndFor }) &&
		!slices.ContainsFunc(p.Pointers, func(ptr ram.Pointer) bool { return ptr.Type == ram.Numeric }) &&
		!slices.ContainsFunc(p.Domain.Functions, func(f pointers.Function) bool { return f.Mark })
}

// Grow makes room for n more instructions.
func (a *Alphabet) Grow(n int) {
	a.Program.Lines, a.Ops = slices.Grow(a.Program.Lines, n), slices.Grow(a.Ops, n)
}

// Add gives an instruction the next number.
func (a *Alphabet) Add(in ram.Instruction) uint16 {
	a.Program.Lines, a.Ops = append(a.Program.Lines, in), append(a.Ops, in.Op)
	return uint16(len(a.Ops) - 1)
}

// Encode numbers a program's lines, adding the instructions that are missing.
// The program's pointers must be the first of the alphabet's.
func (a *Alphabet) Encode(p *ram.Program) []ram.Slot {
	code := make([]ram.Slot, len(p.Lines))
	for line, in := range p.Lines {
		code[line].Target, in.Target = uint16(in.Target), 0
		if id := slices.IndexFunc(a.Program.Lines, in.Equal); id >= 0 {
			code[line].Instruction = uint16(id)
		} else {
			code[line].Instruction = a.Add(in)
		}
	}
	return code
}

// Instruction is what a slot stands for.
func (a *Alphabet) Instruction(s ram.Slot) ram.Instruction {
	in := a.Program.Lines[s.Instruction]
	in.Target = int(s.Target)
	return in
}

// Decode returns the program that some code stands for. A jump that is yet to
// be aimed goes to the next line.
func (a *Alphabet) Decode(code []ram.Slot) *ram.Program {
	p := &ram.Program{Domain: a.Program.Domain, Pointers: a.Program.Pointers, Lines: make([]ram.Instruction, len(code))}
	for line, slot := range code {
		if slot.Target == ram.Undecided {
			slot.Target = uint16(line + 1)
		}
		p.Lines[line] = a.Instruction(slot)
	}
	return p
}
