package search

import (
	"math"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// The alphabet starts with the instructions that every search has.
const (
	emptyID uint16 = iota
	endID
	gotoID              // plus a ram.Flags
	ifID   = gotoID + 4 // plus a ram.Flags
	forID  = ifID + 4   // then for and endfor, up and down, of each pointer
)

// alphabet numbers the instructions of one search, jumps without their targets,
// and knows what the pruning rules ask about each.
type alphabet struct {
	program *ram.Program // one line for each instruction
	letters []letter
	// Children choose among letters[first:last], and among the loops of roaming pointers.
	first, last uint16
	roaming     []pointers.Term
	mathActions bool // some action sets the flags
	mostEffects int  // atoms that one action can change
}

// set is a set of pointers, or of functions. Members past the 64th share bits
// with earlier ones, and the rules take the two for one.
type set uint64

func only[T ~int32](member T) set { return 1 << (member % 64) }

type letter struct {
	op          ram.Op
	conditional bool  // it only sets the flags
	results     uint8 // the flags it can set, as bits
	uses        set   // pointers
	moves       set
	needs       set // pointers that must be in use before it is
	reads       set // functions
	writes      set
}

func newAlphabet(examples []*pointers.Instance, ptrs []ram.Pointer, v Vocabulary) (*alphabet, error) {
	choices, err := Repertoire(examples, ptrs, v)
	if err != nil {
		return nil, err
	}
	a := &alphabet{program: &ram.Program{Domain: examples[0].Domain, Pointers: ptrs}}
	a.add(ram.Instruction{Op: ram.Empty})
	a.add(ram.Instruction{Op: ram.End})
	for _, op := range []ram.Op{ram.Goto, ram.If} {
		for when := range ram.Never + 1 {
			a.add(ram.Instruction{Op: op, When: when})
		}
	}
	for p, ptr := range ptrs {
		for _, down := range []bool{false, true} {
			a.add(ram.Instruction{Op: ram.For, Down: down, A: ram.At(pointers.Var(p))})
			a.add(ram.Instruction{Op: ram.EndFor, Down: down, A: ram.At(pointers.Var(p))})
		}
		if roams(examples, ptr) {
			a.roaming = append(a.roaming, pointers.Var(p))
		}
	}
	// Loops over the types that relate objects to each other are tried outermost.
	counts := a.program.Domain.PointerCounts()
	slices.SortStableFunc(a.roaming, func(p, q pointers.Term) int { return counts[ptrs[q].Type] - counts[ptrs[p].Type] })
	a.first = uint16(len(a.letters))
	for _, in := range choices {
		a.add(in)
	}
	a.last = uint16(len(a.letters))
	return a, nil
}

func (a *alphabet) add(in ram.Instruction) {
	const (
		zero     = 1 << ram.Zero
		positive = 1 << ram.Positive
		all      = zero | positive | 1<<ram.Negative
	)
	d := a.program.Domain
	l := letter{op: in.Op, conditional: in.Op == ram.Test || in.Op == ram.Cmp}
	if p, ok := in.Moved(); ok {
		l.moves = only(p)
	}
	if in.SetsFlags() {
		l.results = zero | positive
	}
	if in.Op == ram.Cmp || in.Op == ram.Test && in.A.View == ram.State && d.Functions[in.A.Func].Kind == pointers.Number {
		l.results = all
	}
	for _, p := range slices.Concat(in.A.Args, in.B.Args) {
		if p.IsVar() {
			l.needs |= a.elders(p) &^ l.uses
			l.uses |= only(p)
		}
	}
	if in.Op == ram.Act {
		s := &d.Schemas[in.A.Schema]
		l.reads, l.writes = footprint(d, s)
		a.mostEffects = max(a.mostEffects, len(s.Effects))
		if slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return len(e.Forall) > 0 }) {
			a.mostEffects = math.MaxInt32
		}
		if s.SetsFlags {
			a.mathActions = true
			l.results = all
		}
	}
	a.program.Lines, a.letters = append(a.program.Lines, in), append(a.letters, l)
}

// elders are the earlier pointers of p's type.
func (a *alphabet) elders(p pointers.Term) (elders set) {
	ptrs := a.program.Pointers
	for q := range p {
		if ptrs[q].Type == ptrs[p].Type && len(ptrs) <= 64 {
			elders |= only(q)
		}
	}
	return elders
}

func footprint(d *pointers.Domain, s *pointers.Schema) (reads, writes set) {
	for atom := range s.Pre.Atoms() {
		reads |= only(atom.Func)
	}
	for _, e := range s.Effects {
		if d.Functions[e.Atom.Func].Kind != pointers.Cost {
			writes |= only(e.Atom.Func)
		}
		for atom := range e.When.Atoms() {
			reads |= only(atom.Func)
		}
		for atom := range e.Value.Atoms() {
			reads |= only(atom.Func)
		}
	}
	return reads, writes
}

// encode numbers a program's lines, adding the instructions that are missing.
func (a *alphabet) encode(p *ram.Program) []ram.Slot {
	code := make([]ram.Slot, len(p.Lines))
	for line, in := range p.Lines {
		code[line].Target, in.Target = uint16(in.Target), 0
		id := slices.IndexFunc(a.program.Lines, in.Equal)
		if id < 0 {
			id = len(a.letters)
			a.add(in)
		}
		code[line].Instruction = uint16(id)
	}
	return code
}

func (a *alphabet) decode(code []ram.Slot) *ram.Program {
	p := &ram.Program{Domain: a.program.Domain, Pointers: a.program.Pointers}
	for line, slot := range code {
		in := a.program.Lines[slot.Instruction]
		if in.Target = int(slot.Target); in.Target == ram.Undecided {
			in.Target = line + 1
		}
		p.Lines = append(p.Lines, in)
	}
	return p
}

// place writes a line, and the endfor that goes with a for.
func (a *alphabet) place(code []ram.Slot, line int, slot ram.Slot) {
	if old := code[line]; a.letters[old.Instruction].op == ram.For {
		code[old.Target] = ram.Slot{}
	}
	if code[line] = slot; a.letters[slot.Instruction].op == ram.For {
		code[slot.Target] = ram.Slot{Instruction: slot.Instruction + 1, Target: uint16(line)}
	}
}
