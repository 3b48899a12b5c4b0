package search

import (
	"math/bits"

	"bfgp/internal/program/alphabet"
	"bfgp/ram"
)

// A wasteful pair of lines is only worth having if a goto comes to land between
// them, which makes the second line a debt. A program is dropped once it has more
// debts than room for gotos.
func (s *site) gotoChoices() {
	before, after := s.at(s.line-1), s.at(s.line+1)
	debts := s.debts()
	// A line that does nothing at the start is a debt too, but any goto to it or
	// above it pays. So does the one that an earlier debt asks for.
	s.idle = s.firstIdle()
	if s.idle >= 0 && debts&(1<<(s.idle+1)-1) != 0 {
		s.idle = -1
	} else if s.idle >= 0 && s.idle != s.line-1 {
		debts |= 1 << s.idle
	}
	owed := bits.OnesCount64(debts)
	afterAction, afterSetter := s.room()
	if here := s.code[s.line]; here.Target == ram.Undecided {
		s.gotos(1<<(here.Instruction-alphabet.Goto), debts, afterAction)
		return
	}
	landing := s.targeted(s.line)
	if before.results != 0 && (s.sketch || !landing) {
		// A goto that no example takes gets its target when one does, so that
		// what follows it is searched once and not once for each target.
		untaken := s.flags & before.results
		if s.flags&(s.flags-1) != 0 {
			untaken = 0
		}
		patterns := before.results &^ s.unmetFlags // those examples have to take it
		s.gotos(patterns&^untaken, debts, afterAction)
		if patterns&untaken != 0 && owed <= afterAction+1 && (s.acts || s.empties > 1) && s.loopStarts() > 0 {
			s.out = append(s.out, ram.Slot{Instruction: alphabet.Goto + uint16(bits.TrailingZeros8(untaken)), Target: ram.Undecided})
		}
	}
	if before.conditional && !s.sketch {
		return
	}
	// The line before is now known not to feed a goto.
	if before.results != 0 && (s.line >= 2 && s.owes(s.line-1) || s.idle == s.line-1) {
		owed++
	}
	looping := 0 // a goto that pays a debt can close the loop too
	if s.needsLoop {
		looping = 1
	}
	roomForJump := after.op == ram.Empty && (s.sketch || !s.targeted(s.line+1))
	tested := after.op == ram.Goto || after.op == ram.If || roomForJump
	// Anything but an action must leave a line for one, and for what makes it loop.
	roomForGotos := after.op != ram.End && max(owed, looping) <= afterSetter
	others := roomForGotos && (s.acts || s.empties > 1+looping+s.loopSetter(looping))
	for id := s.first; id < s.last; {
		kind := &s.letters[id]
		if kind.op != ram.Act && !others {
			break // actions come first
		}
		if kind.conditional && !tested || kind.results == 0 && max(owed, looping) > afterAction || !s.fitsGoto(&s.stock, kind, s.needsLoop) {
			id = kind.kindEnd
		}
		noMoreDebts := kind.results == 0 && owed == afterAction && s.line > 0 && !landing
		for ; id < kind.kindEnd; id++ {
			if s.inOrder(&s.letters[id]) && !(noMoreDebts && s.wasteful(s.code[s.line-1].Instruction, id)) {
				s.out = append(s.out, ram.Slot{Instruction: id})
			}
		}
	}
}

// loopStarts counts the first lines, to which a goto on this one can go back and leave enough lines for the needs.
func (s *site) loopStarts() int {
	has := s.stock
	for start := s.line - 1; start >= 0; start-- {
		looped, freeLooped := has.looped, has.freeLooped
		s.enclose(&has, start)
		gains := start == s.line-1 || has.looped != looped || has.freeLooped != freeLooped
		if gains && s.fitsGoto(&has, &s.letters[alphabet.Goto], false) {
			return start + 1
		}
	}
	return 0
}

// loopSetter is 1 if a loop around a later action needs one more line to set its flags.
func (s *site) loopSetter(looping int) int {
	if s.mathActions || s.empties > len(s.code)-1-s.line { // an earlier line is still empty
		return 0
	}
	return looping
}

// firstIdle finds a line before the first goto that only moves a pointer from its
// first object to its first object, and that no loop repeats yet; or returns −1.
func (s *site) firstIdle() int {
	var moved set
	for line := 0; line < min(s.line, 63) && !s.sketch; line++ {
		switch l := s.at(line); {
		case l.op == ram.Empty, l.op == ram.Goto, s.at(line+1).op == ram.Goto, s.targeted(line):
			return -1
		case l.moves != 0 && l.op != ram.Inc && l.uses&moved == 0:
			return line
		default:
			moved |= l.moves
		}
	}
	return -1
}

// owes reports whether a line is wasteful unless a goto comes to land on it.
func (s *site) owes(line int) bool {
	return s.wasteful(s.code[line-1].Instruction, s.code[line].Instruction) && !s.targeted(line)
}

// debts returns, as bits, the lines that a future goto has to land on.
func (s *site) debts() (lines uint64) {
	for line := 1; line < min(len(s.code)-1, 64); line++ {
		if id := s.code[line].Instruction; id >= s.first {
			// A line whose flags a goto reads, or may yet read, cannot be reordered.
			next := s.at(line + 1).op
			if (s.letters[id].results == 0 || next != ram.Empty && next != ram.Goto) && s.owes(line) {
				lines |= 1 << line
			}
		}
	}
	return lines
}

// room counts the gotos that are undecided or still fit on the other empty
// lines, each after a line that sets the flags: if this line does not, and if it does.
func (s *site) room() (without, with int) {
	var gotos [2]int
	var ready [2]bool
	for line, slot := range s.code {
		switch {
		case line == s.line:
			ready = [2]bool{false, true}
		case slot.Target == ram.Undecided:
			gotos, ready = [2]int{gotos[0] + 1, gotos[1] + 1}, [2]bool{}
		case slot.Instruction != alphabet.Empty:
			sets := s.letters[slot.Instruction].results != 0
			ready = [2]bool{sets, sets}
		default:
			for i := range ready {
				if ready[i] {
					gotos[i]++
				}
				ready[i] = !ready[i]
			}
		}
	}
	return gotos[0], gotos[1]
}

// gotos lists each target for the given patterns of flags.
func (s *site) gotos(patterns uint8, debts uint64, room int) {
	if patterns == 0 {
		return
	}
	before, targets := s.at(s.line-1), len(s.code)
	// A loop at the very end is of no use without an action in it.
	if s.at(s.line+1).op == ram.End && !s.sketch {
		for targets = s.line; targets > 0 && s.at(targets-1).op != ram.Act && s.at(targets-1).op != ram.Empty; {
			targets--
		}
	}
	loopStarts := s.loopStarts()
	if targets <= s.line || !s.fitsGoto(&s.stock, &s.letters[alphabet.Goto], s.needsLoop) {
		targets = min(targets, loopStarts)
	}
	for target := range targets {
		left := debts &^ (1 << target)
		if target < s.idle {
			left &^= 1 << s.idle
		}
		switch {
		case target >= loopStarts && target <= s.line+1, bits.OnesCount64(left) > room:
		case before.conditional && target == s.line-1: // it would never stop
		case s.at(target).op == ram.Goto, !s.sketch && !s.nests(target):
		default:
			for _, when := range [...]ram.Flags{ram.Zero, ram.Positive, ram.Negative} {
				if patterns&(1<<when) != 0 {
					s.out = append(s.out, ram.Slot{Instruction: alphabet.Goto + uint16(when), Target: uint16(target)})
				}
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
	for _, line := range s.jumps {
		if other := int(s.code[line].Target); escapes(s.line, target, line, other) || escapes(line, other, s.line, target) {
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
