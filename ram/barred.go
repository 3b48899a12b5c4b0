package ram

import "slices"

// An action loop holds only actions and other action loops. It is barred while each of those actions
// has a precondition that is false wherever the loops' pointers stand. No round can then do anything,
// so the interpreter counts the steps of the whole loop instead of taking them. They count as Work too:
// whether a loop is passed depends on how the run is sliced and watched, and a verdict must not.

// leastBarredSteps is the length below which a loop is as quickly run as tested.
const leastBarredSteps = 32

// installBarriers puts a test in front of each action loop that is long enough to be worth it, and fits a slice of Run.
func (m *Machine) installBarriers() {
	for line, in := range slices.Backward(m.instructions) {
		if in.Op != For || !m.isActionLoop(line) {
			continue
		}
		// It closes no cycle. With no look for one, a run is Infinite at the same step however many loops were barred.
		m.ops[in.Target].code = opSafeEndFor
		if size, ok := m.measureLoop(m.loopAt(line), stride); ok && size.steps >= leastBarredSteps {
			m.wrap(line, op{code: opBarrier})
		}
	}
}

func (m *Machine) isActionLoop(line int) bool {
	loop := &m.instructions[line]
	return !slices.ContainsFunc(m.instructions[line+1:loop.Target], func(in Instruction) bool {
		nested := (in.Op == For || in.Op == EndFor) && line < in.Target && in.Target < loop.Target
		return in.Op != Act && (!nested || in.A.Equal(loop.A))
	})
}

// loopAt is the code from a for to its endfor.
func (m *Machine) loopAt(line int) []Slot { return m.code[line : int(m.code[line].Target)+1] }

// passBarredLoop goes from the for on the machine's line to the line after its endfor,
// if the loop is barred and the steps that are left cover it.
func (m *Machine) passBarredLoop() bool {
	loop := m.loopAt(m.line)
	size, ok := m.measureLoop(loop, m.left)
	if !ok {
		return false
	}
	for _, slot := range loop {
		if o := &m.ops[slot.Instruction]; o.code == opGuardedAct && !m.isBarred(o, size.moved) {
			return false
		}
	}
	for _, slot := range loop {
		if o := &m.ops[slot.Instruction]; o.code == opSafeEndFor {
			m.ptr[o.p] = o.n * int32(truth(o.sign > 0))
		}
	}
	m.line += len(loop)
	m.left -= size.steps
	return true
}

// loopSize is what an action loop comes to.
type loopSize struct {
	steps int64
	moved pointerSet
}

// measureLoop refuses a loop of too many steps, and one in which a line counts, pauses or seeks.
func (m *Machine) measureLoop(loop []Slot, mostSteps int64) (size loopSize, ok bool) {
	rounds := int64(1)
	for _, slot := range loop {
		size.steps += rounds
		if size.steps > mostSteps {
			return size, false
		}
		o := &m.ops[slot.Instruction]
		if o.code == opBarrier {
			o = &m.ops[o.n]
		}
		switch o.code {
		case opGuardedAct:
		case opFor:
			rounds *= int64(o.n) + 1
			size.moved |= 1 << (o.p % 64)
		case opSafeEndFor:
			rounds /= int64(o.n) + 1
		default:
			return size, false
		}
	}
	return size, true
}

// pointerSet takes the pointers past the 64th for earlier ones.
type pointerSet uint64

func (s pointerSet) has(p uint8) bool { return s>>(p%64)&1 != 0 }

func (m *Machine) isBarred(o *op, moved pointerSet) bool {
	if m.neverHolds(&o.a, int64(o.n), moved) {
		return true
	}
	for i := range o.action.literals {
		if l := &o.action.literals[i]; m.neverHolds(&l.ref, l.value, moved) {
			return true
		}
	}
	return false
}

// neverHolds reports whether a cell lacks a value wherever some pointers stand. It does not try two at once.
func (m *Machine) neverHolds(r *ref, value int64, moved pointerSet) bool {
	p, stride := r.p0, r.stride0
	first, second := stride != 0 && moved.has(p), r.stride1 != 0 && moved.has(r.p1)
	switch {
	case first && second:
		return false
	case second:
		p, stride = r.p1, r.stride1
	case !first:
		return m.at(r) != value
	}
	cell := r.cell(&m.ptr) - int(stride*m.ptr[p])
	for range m.members[p] {
		if m.values[cell] == value {
			return false
		}
		cell += int(stride)
	}
	return true
}
