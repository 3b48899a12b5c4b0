package ram

import "slices"

// nesting is the part of a snapshot that concerns registers, calls and stretches. A run
// that is back at the snapshot's line, flags, variables, state and stack repeats for
// ever if it has as many stretches open, and has undone none that was open then.
type nesting struct {
	registers []int64
	// The stack was its first oldWords, and then popped in reverse, so no snapshot copies it.
	oldWords int
	popped   []int64

	stretches    int
	oldStretches int   // those that are still open
	postponed    int64 // snapshot.due, while a snapshot is being retaken
}

// notePop is told that the stack is about to be cut to a length.
func (n *nesting) notePop(words []int64, length int) {
	for ; n.oldWords > length; n.oldWords-- {
		n.popped = append(n.popped, words[n.oldWords-1])
	}
}

// retake drops the snapshot, and asks for another at the next chance.
func (s *snapshot) retake() {
	s.line, s.due, s.nesting.postponed = -1, 0, s.due
}

// snapshotNesting completes a snapshot. One that is retaken leaves the schedule as it was.
func (m *Machine) snapshotNesting() {
	c := &m.cycle
	if c.nesting.postponed > c.jumps {
		c.due = c.nesting.postponed
	}
	c.nesting = nesting{
		registers: append(c.nesting.registers[:0], m.registers[:len(m.pointers)]...),
		oldWords:  len(m.calls.words), popped: c.nesting.popped[:0],
		stretches: m.Stretches(), oldStretches: m.Stretches(),
	}
}

func (m *Machine) sameNesting() bool {
	n, words := &m.cycle.nesting, m.calls.words
	asDeep := len(words) == n.oldWords+len(n.popped) && m.Stretches() == n.stretches
	if !asDeep || !slices.Equal(n.registers, m.registers[:len(m.pointers)]) {
		return false
	}
	for i, word := range n.popped {
		if words[len(words)-1-i] != word {
			m.saved -= int64(i / wordsPerStep)
			return false
		}
	}
	return true
}
