package search

import (
	"math"
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// Vocabulary widens, or narrows, the instructions that a search chooses from.
type Vocabulary = alphabet.Vocabulary

// ErrTooManyInstructions means that there are too many pointers, or too many ways
// to give them to actions, for a search over single lines.
var ErrTooManyInstructions = alphabet.ErrTooManyInstructions

// repertoire is the alphabet of one search, with what the pruning rules ask about each letter.
type repertoire struct {
	*alphabet.Alphabet
	letters []letter
	// Children choose among letters[first:last], and among the loops of roaming pointers.
	first, last uint16
	roaming     []pointers.Term
	mathActions bool // some action sets the flags
	mostEffects int  // atoms that one action can change
	// The needs, as bits: all, those to be met within a loop, and those that pointers advance.
	needs, loopedNeeds, pointerNeeds set
	deliveries                       []delivery
}

// set is a set of pointers, or of functions. Members past the 64th share bits
// with earlier ones, and the rules take the two for one.
type set uint64

func only[T ~int32](member T) set { return 1 << (member % 64) }

type letter struct {
	op          ram.Op
	conditional bool   // it only sets the flags
	still       bool   // it changes no atom, and goes on to the next line
	idempotent  bool   // to run it twice is to run it once
	results     uint8  // the flags it can set, as bits
	kindEnd     uint16 // the letters up to this one have its op, its part in the needs, and flags if it has
	uses        set    // pointers
	moves       set
	tells       set // those that it tells from their elders; see findSymmetries
	skips       set // those that it takes up before their elders
	reads       set // functions
	writes      set
	meets       set // needs
	motion      motion
}

// newRepertoire numbers the choices of a search, and the lines of its root if it has one.
func newRepertoire(examples []*pointers.Instance, guides []*suite.Example, ptrs []ram.Pointer, c Config) (a *repertoire, root []ram.Slot, err error) {
	choices, err := alphabet.Repertoire(examples, ptrs, c.Vocabulary)
	if err != nil {
		return nil, nil, err
	}
	a = &repertoire{Alphabet: alphabet.New(examples[0].Domain, ptrs)}
	for p, ptr := range ptrs {
		if alphabet.Roams(examples, ptr) {
			a.roaming = append(a.roaming, pointers.Var(p))
		}
	}
	// Loops over the types that relate objects to each other are tried outermost.
	counts := a.Program.Domain.PointerCounts()
	slices.SortStableFunc(a.roaming, func(p, q pointers.Term) int { return counts[ptrs[q].Type] - counts[ptrs[p].Type] })
	a.first = uint16(len(a.Ops))
	a.Grow(len(choices))
	for _, in := range choices {
		a.Add(in)
	}
	a.last = uint16(len(a.Ops))
	if c.Root != nil {
		root = a.Encode(c.Root)
	} else {
		root = append(make([]ram.Slot, c.Lines-1), ram.Slot{Instruction: alphabet.End})
	}
	a.letters = make([]letter, len(a.Ops))
	for id, in := range a.Program.Lines {
		a.letters[id] = a.analyze(in)
	}
	a.findSymmetries()
	if c.Root == nil { // a root may have constants and travel
		a.findNeeds(guides, c.Lines-1)
	}
	a.groupKinds()
	return a, root, nil
}

// groupKinds finds the runs of letters that call for the same number of further lines.
func (a *repertoire) groupKinds() {
	end := a.last
	for id := a.last - 1; id >= a.first; id-- {
		l, last := &a.letters[id], &a.letters[end-1]
		samePart := l.meets == last.meets && l.motion == last.motion
		if l.op != last.op || !samePart || (l.results == 0) != (last.results == 0) {
			end = id + 1
		}
		l.kindEnd = end
	}
}

// analyze finds what an instruction uses and changes.
func (a *repertoire) analyze(in ram.Instruction) letter {
	const (
		zero     = 1 << ram.Zero
		positive = 1 << ram.Positive
		all      = zero | positive | 1<<ram.Negative
	)
	d := a.Program.Domain
	l := letter{op: in.Op, conditional: in.Op == ram.Test || in.Op == ram.Cmp, still: in.Op >= ram.Inc && in.Op <= ram.Test}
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
			l.uses |= only(p)
		}
	}
	l.motion = motionOf(&l)
	if in.Op == ram.Act {
		s := &d.Schemas[in.A.Schema]
		l.reads, l.writes = footprint(d, s)
		a.mostEffects = max(a.mostEffects, len(s.Effects))
		derived := derivedFrom(d, s)
		l.writes |= derived
		if derived != 0 || slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return len(e.Forall) > 0 }) {
			a.mostEffects = math.MaxInt32
		}
		l.idempotent = !s.SetsFlags && !slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return !e.Plain() || e.Op > pointers.Delete })
		if s.SetsFlags {
			a.mathActions = true
			l.results = all
		}
	}
	return l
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

// derivedFrom is the derived predicates of which an action may change any number of atoms.
func derivedFrom(d *pointers.Domain, s *pointers.Schema) (derived set) {
	changed := make([]bool, len(d.Functions))
	for _, e := range s.Effects {
		changed[e.Atom.Func] = true
	}
	d.WithDerived(changed)
	for f := range pointers.FuncID(len(changed)) {
		if changed[f] && d.Derived(f) {
			derived |= only(f)
		}
	}
	return derived
}

// place writes a line, and the endfor that goes with a for.
func (a *repertoire) place(code []ram.Slot, line int, slot ram.Slot) {
	if old := code[line]; a.letters[old.Instruction].op == ram.For {
		code[old.Target] = ram.Slot{}
	}
	code[line] = slot
	if a.letters[slot.Instruction].op == ram.For {
		code[slot.Target] = ram.Slot{Instruction: slot.Instruction + 1, Target: uint16(line)}
	}
}
