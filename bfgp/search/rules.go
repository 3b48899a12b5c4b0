package search

import (
	"fmt"

	"bfgp/ram"
)

// Dialect is the kind of control flow that a search writes.
type Dialect uint8

// The dialects. The rules of each are listed in docs/search.md.
const (
	Goto       Dialect = iota + 1 // conditional gotos
	Structured                    // for and if
)

func (d Dialect) String() string { return [...]string{"", "goto", "structured"}[d] }

// ParseDialect finds a dialect by its name, or by BFGP++'s for it.
func ParseDialect(name string) (Dialect, error) {
	switch name {
	case "goto", "assembler":
		return Goto, nil
	case "structured", "cpp":
		return Structured, nil
	}
	return 0, fmt.Errorf("unknown dialect %q: want goto or structured", name)
}

// site is an empty line of a program, for which a dialect lists the choices.
type site struct {
	*alphabet
	code   []ram.Slot
	line   int
	sketch bool  // the root had lines of its own, which cannot be reordered
	plain  bool  // tests turn off the rules that claim to lose no program
	flags  uint8 // that the examples waiting on the line have, as bits
	used   set   // pointers
	out    []ram.Slot
}

func (s *site) at(line int) *letter {
	if line < 0 || line >= len(s.code) {
		return &s.letters[endID]
	}
	return &s.letters[s.code[line].Instruction]
}

// choices lists the instructions worth trying on the line.
func (s *site) choices(d Dialect) []ram.Slot {
	s.out, s.used = s.out[:0], 0
	for line := range s.code {
		s.used |= s.at(line).uses
	}
	if d == Goto {
		s.gotoChoices()
	} else {
		s.structuredChoices()
	}
	return s.out
}

// inOrder reports whether a letter takes up unused pointers in order. They are
// all at their first object, so any other order only renames them.
func (s *site) inOrder(l *letter) bool { return l.needs&^s.used == 0 || s.plain }

// calls counts the other lines that call the same action as a letter does.
func (s *site) calls(id uint16) (n int) {
	all := s.program.Lines
	for line, slot := range s.code {
		if other := &all[slot.Instruction]; line != s.line && all[id].Op == ram.Act && other.Op == ram.Act && other.A.Schema == all[id].A.Schema {
			n++
		}
	}
	return n
}

// targeted reports whether some jump lands on a line.
func (s *site) targeted(line int) bool {
	for i, slot := range s.code {
		if op := s.at(i).op; int(slot.Target) == line && (op == ram.Goto || op == ram.If) {
			return true
		}
	}
	return false
}

// wasteful reports whether b straight after a, with no jump landing between them
// and none reading b's flags, has a shorter or an earlier equivalent.
func (s *site) wasteful(a, b uint16) bool {
	first, second := &s.letters[a], &s.letters[b]
	if a < s.first || first.conditional || second.conditional || s.sketch {
		return false
	}
	if first.moves != 0 && first.moves == second.moves {
		// Going there and back differs from nothing only at the ends of the type.
		reverses := first.op == ram.Inc && second.op == ram.Dec || first.op == ram.Dec && second.op == ram.Inc
		return reverses || !s.plain && second.op != ram.Inc && second.op != ram.Dec
	}
	if s.plain {
		return false
	}
	if first.op == ram.Set && second.op == ram.Set && first.uses == second.uses {
		return true
	}
	independent := first.moves&second.uses|second.moves&first.uses == 0 &&
		first.writes&(second.reads|second.writes)|second.writes&first.reads == 0
	return independent && b >= s.first && b < a && (first.op != ram.Act || first.results == 0)
}
