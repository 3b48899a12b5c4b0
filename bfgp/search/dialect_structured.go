package search

import (
	"bfgp/internal/program/alphabet"
	"bfgp/ram"
)

func (s *site) structuredChoices() {
	limit, looping := s.block()
	before, after := s.at(s.line-1), s.at(s.line+1)
	landing := s.line == 0 || s.targeted(s.line)
	if before.conditional && !landing {
		s.ifs(before, limit)
		return
	}
	s.fors(limit, looping, landing)
	if s.needsLoop && s.line+4 >= len(s.code) {
		return // no loop would fit after this line
	}
	tested := after.op == ram.If || after.op == ram.Empty && s.line+2 < limit
	needsAction := after.op == ram.End || !s.acts && s.empties == 1
	for id := s.first; id < s.last; {
		kind := &s.letters[id]
		if kind.conditional && !tested || kind.op != ram.Act && needsAction || !s.fitsStructured(kind) {
			id = kind.kindEnd
		}
		for ; id < kind.kindEnd; id++ {
			l := &s.letters[id]
			if s.inOrder(l) && l.moves&looping == 0 && (landing || !s.wasteful(s.code[s.line-1].Instruction, id)) {
				s.out = append(s.out, ram.Slot{Instruction: id})
			}
		}
	}
}

// block returns the line at which the innermost block around this one ends, and
// the pointers of the loops around it.
func (s *site) block() (limit int, looping set) {
	limit = len(s.code) - 1
	for line, slot := range s.code[:s.line] {
		if l := s.at(line); (l.op == ram.For || l.op == ram.If) && int(slot.Target) > s.line {
			limit, looping = min(limit, int(slot.Target)), looping|l.moves
		}
	}
	return limit, looping
}

// closes reports whether the lines after this one, up to end, hold whole blocks
// and move none of the given pointers. Only a sketch has any such lines.
func (s *site) closes(end int, frozen set) bool {
	for line := s.line + 1; s.sketch && line < end; line++ {
		l, target := s.at(line), int(s.code[line].Target)
		if l.op == ram.For && target >= end || l.op == ram.If && target > end || l.moves&frozen != 0 {
			return false
		}
	}
	return true
}

func (s *site) ifs(before *letter, limit int) {
	if !s.fitsStructured(&s.letters[alphabet.If]) {
		return
	}
	for target := s.line + 2; target <= limit; target++ {
		for _, when := range [...]ram.Flags{ram.Positive, ram.Zero, ram.Negative} {
			if before.results&(1<<when) != 0 && s.at(target).op != ram.If && s.closes(target, 0) {
				s.out = append(s.out, ram.Slot{Instruction: alphabet.If + uint16(when), Target: uint16(target)})
			}
		}
	}
}

func (s *site) fors(limit int, looping set, landing bool) {
	if s.line+2 >= limit {
		return
	}
	if before := s.at(s.line - 1); !landing && !s.sketch && before.op != ram.EndFor {
		looping |= before.moves // the loop would undo that line
	}
	for _, down := range [...]bool{false, true} {
		for _, p := range s.roaming {
			id := alphabet.For(p, down)
			if l := &s.letters[id]; s.inOrder(l) && l.moves&looping == 0 && s.fitsStructured(l) {
				for end := limit - 1; end >= s.line+2; end-- { // the widest loop wins ties
					if s.at(end).op == ram.Empty && s.closes(end, l.moves) {
						s.out = append(s.out, ram.Slot{Instruction: id, Target: uint16(end)})
					}
				}
			}
		}
	}
}
