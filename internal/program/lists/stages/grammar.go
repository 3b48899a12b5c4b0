package stages

import (
	"iter"
	"slices"

	"bfgp/pointers"
)

// This file is the grammar: each production tries all its terms that cost the bank's level.

func (b *bank) leaves() {
	var ops []op
	switch b.level {
	case plainPrice:
		ops = []op{value}
		if b.constants.hasArgument {
			ops = append(ops, argument)
		}
	case rarerPrice:
		ops = []op{length, index, left, right, atFirst, atLast}
	}
	for _, o := range ops {
		b.try(term{op: o}, b.level)
	}
	for _, n := range b.constants.operands {
		if t := literal(n); t.cost == b.level {
			b.try(*t, t.cost)
		}
	}
}

// pairs yields a term of each of two lists, whose costs add up to a total.
func (b *bank) pairs(firsts, seconds [][]*term, total int) iter.Seq2[*term, *term] {
	return func(yield func(x, y *term) bool) {
		for cost := total - 1; cost >= 1; cost-- {
			for _, x := range costing(firsts, cost) {
				for _, y := range costing(seconds, total-cost) {
					if b.halted || !yield(x, y) {
						return
					}
				}
			}
		}
	}
}

// unordered is pairs for an operator whose sides can be exchanged. It puts first what people would.
func (b *bank) unordered(terms [][]*term, total int) iter.Seq2[*term, *term] {
	return func(yield func(x, y *term) bool) {
		for cost := 1; 2*cost <= total; cost++ {
			for i, x := range costing(terms, cost) {
				partners := costing(terms, total-cost)
				if 2*cost == total {
					partners = partners[i:]
				}
				for _, y := range partners {
					first, second := x, y
					if x.op == constant || x.scalar && !y.scalar {
						first, second = y, x
					}
					if b.halted || first.op != constant && !yield(first, second) {
						return
					}
				}
			}
		}
	}
}

func (b *bank) arithmetic() {
	sides := b.level - plainPrice
	for x, y := range b.pairs(b.values, b.factors, sides) {
		if x.op != constant {
			b.try(term{op: times, a: y, b: x}, plainPrice)
			b.divisions(x, y, plainPrice)
		}
	}
	for x, y := range b.unordered(b.values, sides) {
		for _, o := range [...]op{plus, minus, times, larger, smaller} {
			b.try(term{op: o, a: x, b: y}, plainPrice)
		}
		b.try(term{op: minus, a: y, b: x}, plainPrice)
	}
	for x, y := range b.pairs(b.values, b.values, sides) {
		if y.scalar && y.op != constant && b.positive(y) {
			b.divisions(x, y, plainPrice)
		}
	}
	for x, y := range b.pairs(b.values, b.columns, sides-unusualPrice) {
		if b.positive(y) {
			b.divisions(x, y, plainPrice+unusualPrice)
		}
	}
}

func (b *bank) divisions(x, y *term, price int) {
	b.try(term{op: quotient, a: x, b: y}, price)
	b.try(term{op: remainder, a: x, b: y}, price)
}

func (b *bank) unary() {
	for _, x := range costing(b.values, b.level-plainPrice) {
		b.try(term{op: magnitude, a: x}, plainPrice)
		b.try(term{op: valueAt, a: x}, plainPrice)
	}
}

// counts compares each cell with the others.
func (b *bank) counts() {
	over := func(x *term, price int) {
		for _, s := range [...]scope{everyCell, earlierCells, laterCells} {
			for _, rel := range relations {
				b.try(term{op: others, scope: s, rel: rel, a: x}, price)
			}
		}
	}
	for _, x := range costing(b.columns, b.level-othersPrice) {
		if x.op == value {
			over(x, othersPrice)
		}
	}
	for _, x := range costing(b.columns, b.level-2*othersPrice) {
		if x.op != value && b.table.pairs <= mostPairs {
			over(x, 2*othersPrice)
		}
	}
}

func (b *bank) registers() {
	for r, price := range b.updates(b.level - finalPrice) {
		r.op = final
		b.try(r, price+finalPrice)
	}
	for r, price := range b.updates(b.level - runningPrice) {
		r.op = running
		b.try(r, price+runningPrice)
	}
}

// bests picks a cell by a key, and takes its value or its index.
func (b *bank) bests() {
	for x, key := range b.pairs(b.columns[:rarerPrice+1], b.columns, b.level-bestPrice) {
		if x.op == value || x.op == index {
			b.try(term{op: best, step: larger, a: x, b: key}, bestPrice)
			b.try(term{op: best, step: smaller, a: x, b: key}, bestPrice)
		}
	}
}

// updates yields the ways to update a register that have a cost, each with its own price.
func (b *bank) updates(cost int) iter.Seq2[term, int] {
	return func(yield func(term, int) bool) {
		going := true
		offer := func(r term, price int) { going = going && !b.halted && yield(r, price) }
		for _, x := range costing(b.columns, cost) {
			for _, step := range [...]op{plus, larger, smaller, latter} {
				offer(term{step: step, a: x}, 0)
			}
		}
		for _, x := range costing(b.columns, cost-unusualPrice) {
			offer(term{step: times, a: x, n: 1}, unusualPrice)
		}
		for x, when := range b.guarded(cost) {
			offer(term{step: plus, a: x, when: when}, 0)
			if !x.scalar {
				for _, step := range [...]op{larger, smaller, former, latter} {
					offer(term{step: step, a: x, when: when}, 0)
				}
			}
		}
		for x, when := range b.guarded(cost - unusualPrice) {
			offer(term{step: plus, a: x, when: when, otherwise: clears}, unusualPrice)
			offer(term{step: plus, a: x, when: when, otherwise: restarts}, unusualPrice)
			if !x.scalar {
				offer(term{step: times, a: x, when: when, n: 1}, unusualPrice)
			}
		}
		b.twoSteps(cost-plainPrice, offer)
	}
}

// guarded yields a value and a condition on cells that have a cost together. With the value 1 a register counts.
func (b *bank) guarded(cost int) iter.Seq2[*term, *term] {
	return func(yield func(x, when *term) bool) {
		for _, when := range costing(b.conditions, cost) {
			if b.halted || !when.scalar && !yield(b.one, when) {
				return
			}
		}
		for x, when := range b.pairs(b.columns, b.conditions, cost) {
			if !when.scalar && !yield(x, when) {
				return
			}
		}
	}
}

// twoSteps offers the updates that add a cell's number, and apply another operator before or after.
func (b *bank) twoSteps(cost int, offer func(term, int)) {
	around := func(x *term, o op, y *term) {
		offer(term{step: plus, a: x, then: o, b: y}, plainPrice)
		offer(term{step: o, a: y, then: plus, b: x}, plainPrice)
	}
	for x, y := range b.pairs(b.columns, b.values, cost) {
		if y.scalar {
			around(x, larger, y)
			around(x, smaller, y)
			around(x, times, y)
		}
	}
	for x, y := range b.pairs(b.columns, b.factors, cost) {
		around(x, times, y)
	}
}

func (b *bank) comparisons() {
	for x, y := range b.unordered(b.values, b.level-plainPrice) {
		if x == y {
			continue
		}
		for _, rel := range relations {
			b.try(term{op: compare, a: x, rel: rel, b: y}, plainPrice)
		}
	}
}

// thresholds compares the cell's value with the numbers of the examples, and with the gaps between them.
func (b *bank) thresholds() {
	for _, x := range costing(b.columns, b.level-plainPrice-numberPrice) {
		if x.op != value {
			continue
		}
		for _, n := range landmarks(x.values[:b.known]) {
			t := b.evaluated(newTerm(term{op: constant, n: n}, numberPrice))
			for _, rel := range relations {
				b.try(term{op: compare, a: x, rel: rel, b: t}, plainPrice)
			}
		}
	}
}

func (b *bank) connectives() {
	for _, c := range costing(b.conditions, b.level-plainPrice) {
		if !c.scalar {
			b.try(term{op: soFar, a: c}, plainPrice)
		}
	}
	for x, y := range b.unordered(b.conditions, b.level-plainPrice) {
		b.try(term{op: both, a: x, b: y}, plainPrice)
	}
	// A negation is free, so that every condition has its opposite beside it.
	for _, c := range slices.Clone(b.conditions[b.level]) {
		if c.op != compare {
			b.try(term{op: negation, a: c}, 0)
		}
	}
}

// beyond is the condition that x is on one side of a gap, in which it has no value: rel is Greater or Less.
func beyond(x *term, rel pointers.Relation, excluded, included int64) *term {
	n := roundest(min(excluded, included), max(excluded, included))
	if n == included {
		rel |= pointers.Equal
	}
	return newTerm(term{op: compare, a: x, rel: rel, b: literal(n)}, plainPrice)
}
