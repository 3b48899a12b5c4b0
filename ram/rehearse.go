package ram

import (
	"cmp"
	"slices"

	"bfgp/pointers"
)

// Where one move may change what a later one needs, travel rehearses: it writes
// the atoms that moves depend on, and puts them back. See package moves.

// confirm turns the way over places, in mm.path, into the cheapest that can be taken.
func (m *Machine) confirm(mm *moveMap, w way, source, target int32) way {
	version := m.version
	defer func() { m.version = version }() // the state is as it was, so routes stay good
	if !mm.varying() {
		blocked := slices.ContainsFunc(mm.path, func(step arrival) bool { return !m.rehearse(mm, w.graph, step) })
		m.takeBack(mm, 0)
		if !blocked {
			return w
		}
	}
	defer m.takeBack(mm, 0)
	return m.findDetour(mm, w.graph, source, target)
}

// rehearse takes a step if it applies, and adds the cells that it changes to mm.written.
// All of the step's effects stay in m.updates.
func (m *Machine) rehearse(mm *moveMap, g *graph, step arrival) bool {
	m.saved--
	if _, applies := m.prepareMove(mm, g, step); !applies {
		return false
	}
	for _, deletes := range [...]bool{true, false} {
		for _, u := range m.updates {
			if (u.op == pointers.Delete) != deletes || !slices.Contains(mm.read, u.fl) {
				continue
			}
			cell := m.claim(u.fl, u.address)
			if m.upkeep != nil {
				m.put(u.fl, cell, m.updated(cell, &u))
			} else {
				m.suppose(mm, cell, m.updated(cell, &u))
			}
		}
	}
	if m.upkeep == nil {
		return true
	}
	// Derived atoms are noted with the others, so to take them back needs no rules.
	written, complete := m.upkeep.settle()
	mm.written = append(mm.written, written...)
	return complete
}

// suppose writes a cell until takeBack.
func (m *Machine) suppose(mm *moveMap, cell int, value int64) {
	mm.written = append(mm.written, change{cell, m.values[cell]})
	m.write(cell, value)
}

// takeBack undoes all of a rehearsal's writes but the first n.
func (m *Machine) takeBack(mm *moveMap, n int) {
	for _, c := range slices.Backward(mm.written[n:]) {
		m.write(c.cell, c.old)
	}
	mm.written = mm.written[:n]
}

// changed lists in order the cells that a rehearsal has left different, each with its first value.
func (m *Machine) changed(mm *moveMap) []change {
	changes := slices.Clone(mm.written)
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.cell, b.cell) })
	changes = slices.CompactFunc(changes, func(a, b change) bool { return a.cell == b.cell })
	return slices.DeleteFunc(changes, func(c change) bool { return m.values[c.cell] == c.old })
}
