package ram

// allows reports whether the literals of a shortcut hold.
func (m *Machine) allows(a *shortcut) bool {
	for i := range a.literals {
		if l := &a.literals[i]; m.at(&l.ref) != l.value {
			return false
		}
	}
	return true
}

// takeShortcut runs an action whose literals hold. It does nothing and returns
// false if the action, or a number that it reads, needs the general rules.
func (m *Machine) takeShortcut(o *op) bool {
	a := o.action
	if !a.complete {
		return false
	}
	if len(a.operands)+len(a.ranges) > 0 {
		if applies, decided := m.compute(a); !applies {
			return decided
		}
	}
	for i := range a.writes {
		w := &a.writes[i]
		m.write(w.cell(&m.ptr), w.value)
	}
	m.actions++
	if m.Record {
		m.bindArgs(o.source.A.Args)
		m.record(o.source.A.Schema)
	}
	return true
}

// of is the value of a sum, given those of its shortcut's operands.
func (s *sum) of(numbers *[maxOperands]int64) int64 {
	return numbers[s.x%maxOperands] + s.sign*numbers[s.y%maxOperands] + s.constant
}

// compute is the part of takeShortcut that has numbers.
func (m *Machine) compute(a *shortcut) (applies, decided bool) {
	var numbers [maxOperands]int64 // of the old state
	var cells [maxOperands]int32
	for i := range a.operands {
		cell := a.operands[i].cell(&m.ptr)
		number := m.values[cell]
		if !isTame(number, 0) {
			return false, false
		}
		cells[uint(i+1)%maxOperands], numbers[uint(i+1)%maxOperands] = int32(cell), number
	}
	for i := range a.ranges {
		if c := &a.ranges[i]; uint64(c.of(&numbers)) > c.span {
			return false, true
		}
	}
	for _, pair := range a.rivals {
		if cells[pair[0]%maxOperands] == cells[pair[1]%maxOperands] {
			return false, true
		}
	}
	if a.priced && !isTame(m.spent, 0) {
		return false, false
	}
	for i := range a.sums {
		s := &a.sums[i]
		cell, result := int(cells[s.target%maxOperands]), s.of(&numbers)
		switch {
		case s.prices:
			m.spent += result
		case s.adds:
			m.write(cell, m.values[cell]+result)
		default:
			m.write(cell, result)
		}
	}
	return true, true
}
