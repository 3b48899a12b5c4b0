package ram

import (
	"context"
	"slices"
)

// RunToAction is Run, but it also stops before an action or a travel, with
// OutOfBudget. It lets a caller watch those lines without stepping through the rest.
func (m *Machine) RunToAction(ctx context.Context, maxSteps int64) Status {
	acts := func(line int) bool {
		return line < len(m.instructions) && (m.instructions[line].Op == Act || m.instructions[line].Op == Travel)
	}
	if m.paused == nil {
		m.paused, m.ops = slices.Clone(m.code), append(m.ops, op{code: opEmpty})
		for line := range m.paused {
			slot := &m.paused[line]
			if o := &m.ops[slot.Instruction]; acts(line) {
				slot.Instruction = uint16(len(m.ops) - 1)
			} else if o.code == opSeek && slices.ContainsFunc(o.seek.lines, acts) {
				slot.Instruction = uint16(o.n)
			}
		}
	}
	m.code, m.paused = m.paused, m.code
	status := m.Run(ctx, maxSteps)
	m.code, m.paused = m.paused, m.code
	if status == Undefined && acts(m.line) {
		return OutOfBudget
	}
	return status
}
