package stages

import "slices"

// match is a search for a number that has given values on some rows. It works backward
// from them, so it reaches terms of about twice the cost that the bank does.
type match struct {
	*bank
	rows   []int
	target []int64 // beside rows
	split          // its rows are all those above; only its restrictions are used
	found  func(*term)

	goal     uint64           // the fingerprint of the target
	terms    map[uint64]*term // by their fingerprints on the rows
	branches []branch
}

func (b *bank) newMatch(rows []int, target []int64, restrictions split, found func(*term)) *match {
	m := &match{bank: b, rows: rows, target: target, split: restrictions, found: found, terms: map[uint64]*term{}}
	m.wanted = b.newSet()
	for i, row := range rows {
		m.wanted.add(row)
		m.goal += uint64(target[i]) * b.weights[row]
	}
	if len(target) > 0 && slices.Min(target) == slices.Max(target) {
		found(literal(target[0]))
	}
	return m
}

// matchNumbers is the match for one number from each example.
func (b *bank) matchNumbers(outs [][]int64, found func(*term)) *match {
	var rows []int
	for list := range outs {
		rows = append(rows, b.rowOf(list))
	}
	return b.newMatch(rows, slices.Concat(outs...), split{scalar: true}, found)
}

// see tries a term as the answer, and as one side of it.
func (m *match) see(t *term, kept bool) {
	if m.scalar && !t.scalar && !kept {
		m.foldOver(t)
	}
	if t.isCondition() || !m.allows(t) {
		return
	}
	m.spend(int64(len(m.rows))/2 + 3*lookUpWork)
	var own uint64
	for _, row := range m.rows {
		own += uint64(t.values[row]) * m.weights[row]
	}
	if own == m.goal {
		m.found(t)
		return
	}
	if _, repeats := m.terms[own]; kept && !repeats {
		m.terms[own] = t
		m.room -= termBytes / 4
		m.noteBranch(t)
	}
	m.linear(t)
	if other := m.terms[m.goal-own]; other != nil {
		m.found(operation(plus, other, t))
	}
	if other := m.terms[m.goal+own]; other != nil {
		m.found(operation(minus, other, t))
	}
	if other := m.terms[own-m.goal]; other != nil {
		m.found(operation(minus, t, other))
	}
}

// linear solves target = slope × t + offset.
func (m *match) linear(t *term) {
	second := slices.IndexFunc(m.rows, func(row int) bool { return t.values[row] != t.values[m.rows[0]] })
	if second < 0 {
		return
	}
	// A product that wraps around is caught when the program is run.
	first := t.values[m.rows[0]]
	slope := (m.target[second] - m.target[0]) / (t.values[m.rows[second]] - first)
	offset := m.target[0] - slope*first
	for i, row := range m.rows {
		if slope == 0 || slope*t.values[row]+offset != m.target[i] {
			return
		}
	}
	scaled := func(by int64) *term {
		if by == 1 {
			return t
		}
		return operation(times, literal(by), t)
	}
	switch {
	case slope < 0:
		m.found(operation(minus, literal(offset), scaled(-slope)))
	case offset < 0:
		m.found(operation(minus, scaled(slope), literal(-offset)))
	case offset > 0:
		m.found(operation(plus, scaled(slope), literal(offset)))
	default:
		m.found(scaled(slope))
	}
}

// finish tries what needs all the terms up to a level.
func (m *match) finish(level int) {
	m.operators(level + lookAhead)
	if m.scalar {
		m.folds(level + 1)
		m.folds(level + lookAhead)
	}
	m.choices(level)
}

// operators tries, on the pairs of terms that make a cost, the operators that fingerprints cannot
// solve for. Most are wrong on the first row, and are computed no further.
func (m *match) operators(cost int) {
	try := func(o op, x, y *term) {
		if m.gives(o, x, y) {
			m.found(operation(o, x, y))
		}
	}
	for x, y := range m.pairs(m.values, m.factors, cost-plainPrice) {
		if m.allows(x) {
			try(quotient, x, y)
			try(remainder, x, y)
		}
	}
	for x, y := range m.pairs(m.values, m.values, cost-plainPrice) {
		if !m.allows(x) || !m.allows(y) {
			continue
		}
		for _, o := range [...]op{times, larger, smaller} {
			try(o, x, y)
		}
		for _, o := range [...]op{quotient, remainder} {
			if m.gives(o, x, y) && m.positive(y) {
				m.found(operation(o, x, y))
			}
		}
	}
}

func (m *match) gives(o op, x, y *term) bool {
	for i, row := range m.rows {
		m.spend(3)
		if got, _ := apply(o, x.values[row], y.values[row]); got != m.target[i] {
			return false
		}
	}
	return true
}

// folds runs the registers whose final values have a cost. Most are wrong on the first example, and are run no further.
func (m *match) folds(cost int) {
	for r, price := range m.updates(cost - finalPrice) {
		m.fold(r, price)
	}
}

// foldOver runs the plainest registers on a term that folds will not find in the bank.
func (m *match) foldOver(t *term) {
	if t.isCondition() {
		m.fold(term{step: plus, a: m.one, when: t}, 0)
		return
	}
	for _, step := range [...]op{plus, larger, smaller} {
		m.fold(term{step: step, a: t}, 0)
	}
}

func (m *match) fold(r term, price int) {
	if m.ends(&r) {
		r.op = final
		m.found(newTerm(r, price+finalPrice))
	}
}

// ends reports whether a register ends at each target. It solves for the value of one that is never set.
func (m *match) ends(r *term) bool {
	solved := false
	for list, want := range m.target {
		m.spend(int64(m.lists[list].len()) + 4)
		got, touched, fits := r.run(m.lists[list], nil)
		if !touched && r.seeded() && !solved {
			r.n, got, solved = want, want, true
		}
		if got != want || !fits {
			return false
		}
	}
	return true
}
