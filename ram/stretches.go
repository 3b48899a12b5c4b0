package ram

import "slices"

// shortJournal is not worth compacting.
const shortJournal = 1 << 12

// journal lists the writes since the outermost open Try, with the values that they
// replaced. Derived atoms and marks are cells, so it needs to know neither.
type journal struct {
	stretches []stretch // the innermost last
	entries   []change
	recording bool
	longest   int   // the most entries that compact has left
	undone    int64 // actions
}

// stretch is the run as it stood at a Try.
type stretch struct {
	entries, plan  int
	actions, spent int64
}

// noteWrite is told of each write while the store is watched.
func (s *store) noteWrite(cell int, old int64) {
	j := &s.journal
	if !j.recording {
		return
	}
	j.entries = append(j.entries, change{cell, old})
	if len(j.entries) >= 2*j.longest+len(j.stretches)+shortJournal {
		j.compact()
	}
}

// compact keeps each stretch's first write to a cell, which is all that an undo
// needs. The journal's size thus follows what has changed, and not how often.
func (j *journal) compact() {
	kept, seenIn := j.entries[:0], map[int]int{} // by cell, the last stretch that wrote it, from 1
	for i := range j.stretches {
		entries := j.entries[j.stretches[i].entries:]
		if i+1 < len(j.stretches) {
			entries = j.entries[j.stretches[i].entries:j.stretches[i+1].entries]
		}
		j.stretches[i].entries = len(kept)
		for _, e := range entries {
			if seenIn[e.cell] != i+1 {
				seenIn[e.cell], kept = i+1, append(kept, e)
			}
		}
	}
	j.entries, j.longest = kept, max(j.longest, len(kept))
}

// forgetPlan follows the emptying of the recorded plan.
func (j *journal) forgetPlan() {
	for i := len(j.stretches) - 1; i >= 0 && j.stretches[i].plan > 0; i-- {
		j.stretches[i].plan = 0
	}
}

func (m *Machine) openStretch() {
	j := &m.journal
	j.stretches = append(j.stretches, stretch{entries: len(j.entries), plan: len(m.plan), actions: m.actions, spent: m.spent})
	j.recording, m.watched = true, true
}

// keep ends the innermost stretch, whose entries pass to the one around it.
func (m *Machine) keep() {
	j := &m.journal
	j.stretches = j.stretches[:max(len(j.stretches)-1, 0)]
	j.recording = len(j.stretches) > 0
	if !j.recording {
		j.entries = j.entries[:0]
	}
	n := &m.cycle.nesting
	n.oldStretches = min(n.oldStretches, len(j.stretches))
}

// undo takes back the innermost stretch by ordinary writes, which indexes and snapshots follow.
func (m *Machine) undo() {
	j := &m.journal
	if len(j.stretches) == 0 {
		return
	}
	if len(j.stretches) <= m.cycle.nesting.oldStretches {
		m.cycle.retake()
	}
	last := j.stretches[len(j.stretches)-1]
	j.recording = false
	for _, e := range slices.Backward(j.entries[last.entries:]) {
		m.write(e.cell, e.old)
	}
	j.undone += m.actions - last.actions
	j.entries, m.plan = j.entries[:last.entries], m.plan[:last.plan]
	m.actions, m.spent = last.actions, last.spent
	m.keep()
}

// Undone counts the actions that applied, and that an Undo instruction has taken back.
func (m *Machine) Undone() int64 { return m.journal.undone }

// Stretches counts those that are open.
func (m *Machine) Stretches() int { return len(m.journal.stretches) }
