package search

import (
	"fmt"

	"bfgp/internal/program/alphabet"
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
	*repertoire
	code   []ram.Slot
	sketch bool // the root had lines of its own, which cannot be reordered
	line   int
	flags  uint8 // that the examples waiting on the line have, as bits
	wrong  int   // goal terms, in one of those examples

	used      set   // pointers
	jumps     []int // the lines of ifs and of gotos that have a target
	idle      int   // see firstIdle
	empties   int
	acts      bool // some line is an action
	needsLoop bool // the lines from here on cannot reach the goal in one pass
	out       []ram.Slot
}

func (s *site) at(line int) *letter {
	if line < 0 || line >= len(s.code) {
		return &s.letters[alphabet.End]
	}
	return &s.letters[s.code[line].Instruction]
}

// choices lists the instructions worth trying on the line.
func (s *site) choices(d Dialect) []ram.Slot {
	s.out, s.jumps, s.used, s.empties, s.acts = s.out[:0], s.jumps[:0], 0, 0, s.sketch
	reach, looped := 0, s.sketch
	for line, slot := range s.code {
		l := &s.letters[slot.Instruction]
		s.used |= l.uses
		switch l.op {
		case ram.Empty:
			s.empties++
		case ram.Act:
			s.acts = true
		case ram.Goto, ram.If:
			if slot.Target != ram.Undecided {
				s.jumps = append(s.jumps, line)
			}
		default:
		}
		if line >= s.line {
			looped = looped || l.op == ram.Goto || l.op == ram.EndFor
			if l.op == ram.Empty || l.op == ram.Act {
				reach += s.mostEffects
			}
		}
	}
	s.needsLoop = !looped && s.wrong > reach
	if d == Goto {
		s.gotoChoices()
	} else {
		s.structuredChoices()
	}
	return s.out
}

// inOrder reports whether a letter takes up unused pointers in order. They are
// all at their first object, so any other order only renames them.
func (s *site) inOrder(l *letter) bool { return l.needs&^s.used == 0 }

// calls counts the other lines that call the same action as a letter does.
func (s *site) calls(id uint16) (n int) {
	all := s.Program.Lines
	for line, slot := range s.code {
		if other := &all[slot.Instruction]; line != s.line && all[id].Op == ram.Act && other.Op == ram.Act && other.A.Schema == all[id].A.Schema {
			n++
		}
	}
	return n
}

// targeted reports whether some jump lands on a line.
func (s *site) targeted(line int) bool {
	for _, jump := range s.jumps {
		if int(s.code[jump].Target) == line {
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
	if first.moves != 0 && first.moves == second.moves && len(s.Program.Pointers) <= 64 {
		return second.op != ram.Inc && second.op != ram.Dec // it overwrites the first
	}
	if first.op == ram.Set && second.op == ram.Set && first.uses == second.uses && len(s.Program.Pointers) <= 64 {
		return true
	}
	independent := first.moves&second.uses|second.moves&first.uses == 0 &&
		first.writes&(second.reads|second.writes)|second.writes&first.reads == 0
	return independent && b >= s.first && b < a && (first.op != ram.Act || first.results == 0)
}
