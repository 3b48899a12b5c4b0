package repair

import "bfgp/ram"

// machines keeps examples loaded for one worker: all of them, unless they are many.
type machines [64]struct {
	*ram.Machine
	holds int
}

// on returns a machine that holds example i, and makes one if need be.
func (ms *machines) on(examples []example, i int, create func() *ram.Machine) *ram.Machine {
	m := &ms[i%len(ms)]
	if m.Machine == nil {
		m.Machine, m.holds = create(), -1
	}
	if m.holds != i {
		if err := m.Load(examples[i].Instance); err != nil {
			panic(err) // arrange has loaded it once
		}
		m.holds = i
	}
	return m.Machine
}
