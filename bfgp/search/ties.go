package search

import (
	"bfgp/internal/program/alphabet"
	"bfgp/ram"
)

// tieBreak orders programs that the evaluation functions value alike. Those are many,
// since few lines bring the goal nearer, and by age alone they would be searched breadth first.
//
// A program that has prepared something comes first. Then a goto that no example takes
// counts against it, as it does nothing yet. In the structured dialect an empty line does:
// its loops are there from the start, so a program is best filled in until it shows what they do.
func (d Dialect) tieBreak(code []ram.Slot, o *outcome) (rank int64) {
	for _, slot := range code {
		if slot.Target == ram.Undecided || d == Structured && slot.Instruction == alphabet.Empty {
			rank++
		}
	}
	if !o.prepared {
		rank += int64(len(code))
	}
	return rank
}
