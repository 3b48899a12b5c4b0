package stages

import (
	"slices"

	"bfgp/pointers"
)

// branch is a term that is right on some of the rows.
type branch struct {
	*term
	right rowSet
}

// noteBranch keeps a term that is right on several rows, unless an earlier one is right on all of those.
func (m *match) noteBranch(t *term) {
	if t.cost > dearestBranch || len(m.branches) == mostBranches {
		return
	}
	right := 0
	for i, row := range m.rows {
		right += int(related(t.values[row], pointers.Equal, m.target[i]))
	}
	if right < max(2, len(m.rows)/10) {
		return
	}
	added := branch{t, m.newSet()}
	for i, row := range m.rows {
		if t.values[row] == m.target[i] {
			added.right.add(row)
		}
	}
	m.spend(int64(len(m.rows) + len(m.branches)))
	if !slices.ContainsFunc(m.branches, func(b branch) bool { return b.right.includes(added.right) }) {
		m.branches = append(m.branches, added)
	}
}

// choices tries "if C: A, else B" for branches that are right on all rows between them, and the same with three.
func (m *match) choices(level int) {
	var pairs, triples [][]branch
	for i, x := range m.branches {
		m.spend(int64(i))
		rest := m.wanted.without(x.right)
		for j, y := range m.branches[:i] {
			if y.right.includes(rest) {
				pairs = append(pairs, []branch{x, y})
			} else if i < chainedBranches {
				triples = append(triples, thirds(x, y, m.branches[:j], rest.without(y.right))...)
			}
		}
	}
	for _, pair := range cheapest(pairs, mostChoices) {
		for _, t := range m.chains(pair, m.wanted, level) {
			m.found(t)
		}
	}
	for _, triple := range cheapest(triples, mostChains) {
		for first := range triple {
			for _, t := range m.chains(slices.Concat(triple[first:], triple[:first]), m.wanted, level) {
				m.found(t)
			}
		}
	}
}

// thirds lists the ways to complete two branches by another, which is right on the rest.
func thirds(x, y branch, among []branch, rest rowSet) (triples [][]branch) {
	for _, z := range among {
		if z.right.includes(rest) {
			triples = append(triples, []branch{z, y, x})
		}
	}
	return triples
}

func cheapest(sets [][]branch, most int) [][]branch {
	cost := func(set []branch) (sum int) {
		for _, b := range set {
			sum += b.cost
		}
		return sum
	}
	slices.SortStableFunc(sets, func(p, q []branch) int { return cost(p) - cost(q) })
	return sets[:min(len(sets), most)]
}

// chains lists terms that are right on some rows by taking one of the branches, which they test for in order.
func (m *match) chains(branches []branch, rows rowSet, level int) (found []*term) {
	first, later := branches[0], branches[1:]
	if len(later) == 0 {
		return []*term{first.term}
	}
	s := m.split
	s.wanted, s.unwanted = rows, rows.without(first.right)
	for _, b := range later {
		s.wanted = s.wanted.without(b.right)
	}
	conditions := m.separate(s, level)
	if len(later) > 1 {
		conditions = conditions[:min(len(conditions), 1)]
	}
	for _, when := range conditions {
		for _, otherwise := range m.chains(later, rows.without(when.holds), level) {
			found = append(found, newTerm(term{op: choice, when: when, a: first.term, b: otherwise}, plainPrice))
		}
	}
	return found
}
