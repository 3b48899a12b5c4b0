package ram

import (
	"context"
	"slices"
)

// operations is a set of them, one bit each.
type operations uint32

// RunTo is Run, but it also stops before a line with one of some operations, with
// OutOfBudget. It lets a caller watch those lines without stepping through the rest.
func (m *Machine) RunTo(ctx context.Context, maxSteps int64, ops ...Op) Status {
	var wanted operations
	for _, op := range ops {
		wanted |= 1 << op
	}
	pauses := func(line int) bool {
		return line < len(m.instructions) && wanted&(1<<m.instructions[line].Op) != 0
	}
	if m.paused == nil {
		m.paused = map[operations][]Slot{}
	}
	if m.paused[wanted] == nil {
		m.paused[wanted] = m.halting(pauses)
	}
	code := m.code
	m.code = m.paused[wanted]
	status := m.Run(ctx, maxSteps)
	m.code = code
	if status == Undefined && pauses(m.line) {
		return OutOfBudget
	}
	return status
}

// halting returns a copy of the code in which some lines are empty, and no seek passes over them.
func (m *Machine) halting(pauses func(line int) bool) []Slot {
	code := slices.Clone(m.code)
	m.ops = append(m.ops, op{code: opEmpty})
	for line := range code {
		slot := &code[line]
		if o := &m.ops[slot.Instruction]; pauses(line) {
			slot.Instruction = uint16(len(m.ops) - 1)
		} else if o.code == opSeek && slices.ContainsFunc(o.seek.lines, pauses) {
			slot.Instruction = uint16(o.n)
		}
	}
	return code
}
