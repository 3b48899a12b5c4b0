package ram

// switchAtoms applies a shortcut's adds and deletes.
func (m *Machine) switchAtoms(a *shortcut) {
	for i := range a.writes {
		w := &a.writes[i]
		m.write(w.cell(&m.ptr), w.value)
	}
	m.actions++
}

// compute runs a complete shortcut whose literals hold. It does nothing and
// returns false if a number needs the general rules.
func (m *Machine) compute(a *shortcut) bool {
	ptr, values := &m.ptr, m.values
	for i := range a.ranges {
		c := &a.ranges[i]
		x, y := values[c.x.cell(ptr)], values[c.y.cell(ptr)]
		if !isTame(x, y) {
			return false
		}
		if !c.rel.Holds(x+c.sign*y+c.constant, 0) {
			return true
		}
	}
	var results [maxSums]int64
	var targets [maxSums]int
	for i := range a.sums {
		s := &a.sums[i]
		x, y, target := values[s.x.cell(ptr)], values[s.y.cell(ptr)], s.target.cell(ptr)
		if !isTame(x, y) || s.adds && !isTame(values[target], m.spent) {
			return false
		}
		results[i], targets[i] = x+s.sign*y+s.constant, target
	}
	for i := 1; a.rivals && i < len(a.sums); i++ {
		for j := range i {
			if targets[i] == targets[j] && !(a.sums[i].adds && a.sums[j].adds) {
				return true
			}
		}
	}
	m.switchAtoms(a)
	for i := range a.sums {
		if a.sums[i].prices {
			m.spent += results[i]
			continue
		}
		if a.sums[i].adds {
			results[i] += values[targets[i]]
		}
		m.write(targets[i], results[i])
	}
	return true
}
