package stages

import (
	"slices"

	"bfgp/pointers"
)

// pairing is the pairs of cells that a loop of swaps goes through.
type pairing uint8

const (
	allPairs        pairing = iota // each cell with each later one
	neighbourPasses                // each cell with the one before it, as many times over as there are cells
	neighbours                     // the same, once
)

// swaps is a stage that changes the list in place. It gives each cell a new value, if it has a change.
// Then it swaps each pair of cells whose keys stand in rel, or every pair if it has no key.
type swaps struct {
	change, key *term // both local
	pairing     pairing
	rel         pointers.Relation
	cost        int
}

// swapsCosting lists the stages of one cost that the local terms of a bank give.
func (b *bank) swapsCosting(cost int) (all []*swaps) {
	add := func(change, key *term, pairings ...pairing) {
		for _, p := range pairings {
			all = append(all, &swaps{change, key, p, pointers.Greater, cost}, &swaps{change, key, p, pointers.Less, cost})
		}
	}
	plain := b.columns[plainPrice][0]
	switch extra := cost - swapsPrice; {
	case extra == 0:
		add(nil, plain, allPairs)
	case extra == unusualPrice:
		add(nil, plain, neighbours)
		all = append(all, &swaps{pairing: allPairs, cost: cost}, &swaps{pairing: neighbours, cost: cost})
	case extra <= dearestKey:
		for _, t := range costing(b.columns, extra) {
			if t.local {
				add(t, plain, allPairs)
				add(nil, t, neighbourPasses, allPairs)
			}
		}
	}
	return all
}

// run returns the inputs as the stage leaves them, and reports false on overflow.
func (s *swaps) run(inputs []input, m *meter) (changed []input, fits bool) {
	e := newEvaluation(inputs)
	numbers := e.numbers
	if s.change != nil {
		numbers = e.of(s.change).values
	}
	keys := numbers // a stage has a change, or a key other than the value, and not both
	if s.change == nil && s.key != nil {
		keys = e.of(s.key).values
	}
	for list, cells := range e.lists {
		in := input{slices.Clone(numbers[cells.from:cells.to]), inputs[list].argument}
		s.rearrange(in.list, slices.Clone(keys[cells.from:cells.to]), m)
		changed = append(changed, in)
	}
	return changed, !e.overflow
}

func (s *swaps) rearrange(list, keys []int64, m *meter) {
	visit := func(i, j int) {
		if s.key == nil || s.rel.Holds(keys[i], keys[j]) {
			list[i], list[j] = list[j], list[i]
			keys[i], keys[j] = keys[j], keys[i]
		}
	}
	for i := 0; i < len(list) && !m.halted && (i == 0 || s.pairing != neighbours); i++ {
		m.spend(int64(len(list)) / 2)
		if s.pairing == allPairs {
			for j := i + 1; j < len(list); j++ {
				visit(i, j)
			}
			continue
		}
		for j := 1; j < len(list); j++ {
			visit(j-1, j)
		}
	}
}
