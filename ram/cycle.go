package ram

import (
	"math"
	"slices"
)

// Cycle lists, in ascending order, the lines that an Infinite run repeats. It
// goes round once more to find them, which costs no more than the run did, and
// leaves the machine on the cycle with its steps, actions and cost as they were.
// If the watched context ends, it lists the lines seen so far.
func (m *Machine) Cycle() []int {
	steps, saved, actions, undone := m.steps, m.saved, m.actions, m.journal.undone
	m.cycle.spent = m.spent
	code, ops, counts, record, mostWork := m.code, m.ops, m.Counts, m.Record, m.MostWork
	defer func() {
		m.steps, m.saved, m.actions, m.spent = steps, saved, actions, m.cycle.spent
		m.cycle.spent, m.journal.undone = 0, undone
		m.code, m.ops, m.Counts, m.Record, m.MostWork = code, ops, counts, record, mostWork
	}()
	m.Record, m.MostWork = false, 0
	m.cycle.due = math.MaxInt64 // keep the snapshot

	// Counting sees the lines that a seek passes over, where stepping would undo its gain.
	m.code, m.Counts = slices.Clone(code), make([]int64, len(code))
	for line, slot := range code {
		if m.ops[slot.Instruction].code > opEnd {
			m.wrap(line, op{code: opCount})
		}
	}
	m.Counts[m.line]++
	// A seek may pass over the snapshot too, but no cycle is longer than the run that found it.
	status := OutOfBudget
	for status == OutOfBudget && m.steps <= 2*steps && !m.look() {
		status = m.Resume(m.steps + stride)
	}
	var lines []int
	for line, count := range m.Counts {
		if count > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}
