package search

import (
	"math/bits"

	"bfgp/ram"
)

func (s *site) gotoChoices() {
	before, after := s.at(s.line-1), s.at(s.line+1)
	owed, spare := s.debts()
	if here := s.code[s.line]; here.Target == ram.Undecided {
		s.gotos(1<<(here.Instruction-gotoID), owed)
		return
	}
	if before.results != 0 && (s.sketch || !s.targeted(s.line)) {
		// A goto that no example takes gets its target when one does, so that
		// what follows it is searched once and not once for each target.
		untaken := s.flags & before.results
		if s.flags&(s.flags-1) != 0 || s.plain {
			untaken = 0
		}
		s.gotos(before.results&^untaken, owed)
		if untaken != 0 && owed <= s.room(false)+1 {
			s.out = append(s.out, ram.Slot{Instruction: gotoID + uint16(bits.TrailingZeros8(untaken)), Target: ram.Undecided})
		}
	}
	if before.conditional && !s.sketch {
		return
	}
	// The line before is now known not to feed a goto.
	if s.line >= 2 && before.results != 0 && s.owes(s.line-1) {
		owed++
	}
	tested := after.op == ram.Goto || after.op == ram.If || after.op == ram.Empty && (s.sketch || !s.targeted(s.line+1))
	landing := s.line == 0 || s.targeted(s.line)
	for id := s.first; id < s.last; id++ {
		l := &s.letters[id]
		if !s.inOrder(l) || l.conditional && !tested || l.op != ram.Act && after.op == ram.End {
			continue
		}
		debt, gotos := owed, spare
		if l.results == 0 {
			if !landing && s.wasteful(s.code[s.line-1].Instruction, id) {
				debt++
			}
			gotos = s.room(false)
		}
		if debt <= gotos {
			s.out = append(s.out, ram.Slot{Instruction: id})
		}
	}
}

// owes reports whether a line is wasteful unless a goto comes to land on it.
func (s *site) owes(line int) bool {
	return s.wasteful(s.code[line-1].Instruction, s.code[line].Instruction) && !s.targeted(line)
}

// settled reports whether a line can no longer turn out to feed a goto.
func (s *site) settled(line int) bool {
	next := s.at(line + 1).op
	return s.at(line).results == 0 || next != ram.Empty && next != ram.Goto
}

// debts counts the lines that a future goto has to land on, and the gotos that
// fit after this line if it sets the flags.
func (s *site) debts() (owed, spare int) {
	for line := 1; line < len(s.code); line++ {
		if s.code[line].Instruction >= s.first && s.settled(line) && s.owes(line) {
			owed++
		}
	}
	return owed, s.room(true)
}

// room counts the gotos that are undecided or still fit on the other empty
// lines, each after a line that sets the flags.
func (s *site) room(setsFlags bool) (gotos int) {
	ready := false
	for line := range s.code {
		switch l := s.at(line); {
		case line == s.line:
			ready = setsFlags
		case s.code[line].Target == ram.Undecided:
			gotos, ready = gotos+1, false
		case l.op != ram.Empty:
			ready = l.results != 0
		case ready:
			gotos, ready = gotos+1, false
		default:
			ready = true
		}
	}
	return gotos
}

// gotos lists each target for the given patterns of flags.
func (s *site) gotos(patterns uint8, owed int) {
	before, spare := s.at(s.line-1), s.room(false)
	for target := range s.code {
		if target == s.line || target == s.line+1 || s.at(target).op == ram.Goto || !s.sketch && !s.nests(target) {
			continue
		}
		debt := owed
		if debt > 0 && target > 0 && s.code[target].Instruction >= s.first && s.settled(target) && s.owes(target) {
			debt--
		}
		// A test that jumps back to itself never stops.
		if debt > spare || before.conditional && target == s.line-1 && !s.plain {
			continue
		}
		for _, when := range [...]ram.Flags{ram.Zero, ram.Positive, ram.Negative} {
			if patterns&(1<<when) != 0 {
				s.out = append(s.out, ram.Slot{Instruction: gotoID + uint16(when), Target: uint16(target)})
			}
		}
	}
}

// nests reports whether a goto to the target leaves no loop or skipped stretch
// other than by its end, and makes no other goto do so.
func (s *site) nests(target int) bool {
	if s.at(target).op == ram.Empty && s.at(target-1).conditional {
		return false // that line has to be a goto
	}
	for line, slot := range s.code {
		if s.at(line).op == ram.Goto && slot.Target != ram.Undecided && (escapes(s.line, target, line, int(slot.Target)) || escapes(line, int(slot.Target), s.line, target)) {
			return false
		}
	}
	return true
}

// escapes reports whether a jump starts within the span of another and lands outside it.
func escapes(line, target, outerLine, outerTarget int) bool {
	low, high := outerLine+1, outerTarget
	if outerTarget < outerLine {
		low, high = outerTarget, outerLine+1
	}
	return low <= line && line < high && (target < low || target > high)
}
