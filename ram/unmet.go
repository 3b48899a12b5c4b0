package ram

import "bfgp/pointers"

// Unmet is the distance to the goal: the sum of (value − wanted)² over its terms, each
// rounded but not to 0, plus one for each other conjunct that is false. It is 0 exactly
// when the goal holds.
func (m *Machine) Unmet() int64 {
	unmet := m.mark.unmet + m.progress(m.mark.trail)
	goal := &m.in.Goal
	if goal.Rest.Op == pointers.And && len(goal.Rest.Subs) == 0 {
		return unmet
	}
	if m.tally == nil {
		return unmet + m.falseConjuncts(goal)
	}
	// The rest of the goal may read total-cost, so its cell holds the sum for the while.
	m.values[m.tally.base] = m.spent
	unmet += m.falseConjuncts(goal)
	m.values[m.tally.base] = m.initial.spent
	return unmet
}

func (m *Machine) falseConjuncts(goal *pointers.Goal) (count int64) {
	if goal.Rest.Op != pointers.And {
		return truth(!m.holds(&goal.Rest, goal.Vars, m.env))
	}
	for i := range goal.Rest.Subs {
		count += truth(!m.holds(&goal.Rest.Subs[i], goal.Vars, m.env))
	}
	return count
}

// Wrong counts the goal's terms that do not have their wanted values.
func (m *Machine) Wrong() (terms int) {
	for _, g := range m.goals {
		terms += int(truth(m.values[g.cell] != g.wanted))
	}
	return terms
}
