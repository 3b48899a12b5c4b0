package search

import (
	"fmt"
	"slices"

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
	// Of the examples waiting on the line:
	flags, unmetFlags uint8 // as bits: those that they have and, before an end, that the ones short of their goals have
	wrong             int   // goal terms, in one of them

	row       []*letter // those of the lines, between two ends
	landings  []bool    // by line: some jump lands there
	told      set       // the pointers that some line tells from their elders
	jumps     []int     // the lines of ifs and of gotos that have a target
	idle      int       // see firstIdle
	empties   int
	acts      bool // some line is an action
	needsLoop bool // the lines from here on cannot reach the goal in one pass
	stock     stock
	earlier   flow // of the lines before this one
	later     flow // and of those after it
	out       []ram.Slot
}

func newSite(a *repertoire, code []ram.Slot, sketch bool) site {
	return site{
		repertoire: a, code: code, sketch: sketch,
		row: slices.Repeat([]*letter{&a.letters[alphabet.End]}, len(code)+2), landings: make([]bool, len(code)+1),
	}
}

// at takes any line from −1 to the one after the last.
func (s *site) at(line int) *letter { return s.row[line+1] }

// choices lists the instructions worth trying on the line.
func (s *site) choices(d Dialect) []ram.Slot {
	s.out = s.out[:0]
	s.survey()
	if d == Goto {
		s.gotoChoices()
	} else {
		s.structuredChoices()
	}
	return s.out
}

// survey reads off the program what the rules ask about it.
func (s *site) survey() {
	clear(s.landings)
	s.jumps, s.empties, s.acts, s.stock = s.jumps[:0], 0, s.sketch, stock{}
	var told, met set
	var f flow
	mayAct, looped := 0, s.sketch // from this line on
	for line, slot := range s.code {
		l := &s.letters[slot.Instruction]
		s.row[line+1] = l
		told, met = told|l.tells, met|l.meets
		if line == s.line {
			s.earlier, f = f, flow{}
		}
		f = f.then(&l.motion)
		switch l.op {
		case ram.Empty:
			s.empties++
			s.countFree(line)
			if line >= s.line {
				mayAct++
			}
		case ram.Act:
			s.acts = true
			if line >= s.line {
				mayAct++
			}
		case ram.Goto, ram.If, ram.EndFor:
			s.noteJump(line)
			looped = looped || line >= s.line && l.op != ram.If
		default:
		}
	}
	s.told, s.stock.met, s.later = told, met, f
	s.needsLoop = !looped && s.wrong > mayAct*s.mostEffects
}

func (s *site) noteJump(line int) {
	target := int(s.code[line].Target)
	if target != ram.Undecided && s.at(line).op != ram.EndFor {
		s.jumps = append(s.jumps, line)
		s.landings[min(target, len(s.code))] = true
	}
	if target == ram.Undecided {
		target = 0 // the widest loop that it can come to close
	}
	for within := target; within < line && line != s.line; within++ {
		s.enclose(&s.stock, within)
	}
}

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
func (s *site) targeted(line int) bool { return s.landings[line] }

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
	if a == b && first.idempotent {
		return true
	}
	independent := first.moves&second.uses|second.moves&first.uses == 0 &&
		first.writes&(second.reads|second.writes)|second.writes&first.reads == 0
	return independent && b >= s.first && b < a && (first.op != ram.Act || first.results == 0)
}
