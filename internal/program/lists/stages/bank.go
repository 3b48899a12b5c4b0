package stages

import (
	"slices"

	"bfgp/pointers"
)

// relations are in the order in which people prefer them.
var relations = [...]pointers.Relation{
	pointers.Equal, pointers.NotEqual, pointers.Greater, pointers.Less, pointers.GreaterEqual, pointers.LessEqual,
}

// bank enumerates the terms over one table bottom-up, by cost, and keeps the first for each vector.
type bank struct {
	*table
	*meter
	constants  constants
	level      int       // the cost of the terms being made
	values     [][]*term // by cost, like the next three
	columns    [][]*term // the values that are not scalar
	conditions [][]*term
	factors    [][]*term // constants that are only multiplied and divided by
	one        *term     // which a count adds, at no cost

	weights         []uint64
	seen, seenTests map[uint64]struct{}
	draft           term // the term being tried, in the room below
	scratch         []int64
	scratchSet      rowSet
	// visit is shown each new term. One that is not kept is the draft, and lasts only for the call.
	visit func(t *term, kept bool)
}

func newBank(tb *table, m *meter, c constants) *bank {
	byCost := func() [][]*term { return make([][]*term, mostRounds+1) }
	b := &bank{
		table: tb, meter: m, constants: c, values: byCost(), columns: byCost(), conditions: byCost(), factors: byCost(),
		seen: map[uint64]struct{}{}, seenTests: map[uint64]struct{}{}, scratch: make([]int64, tb.rows()), scratchSet: tb.newSet(),
	}
	for row := range tb.rows() {
		b.weights = append(b.weights, weight(row))
	}
	for _, n := range c.factors {
		factor := b.evaluated(literal(n))
		if n <= smallFactor {
			factor.cost -= plainPrice // there are few to choose from
		}
		b.factors[factor.cost] = append(b.factors[factor.cost], factor)
	}
	b.one = b.evaluated(literal(1))
	b.one.cost = 0
	return b
}

// evaluated fills the rows of a term that cannot overflow.
func (b *bank) evaluated(t *term) *term {
	b.spend(b.table.work(t))
	b.evaluate(t)
	return t
}

// grow makes the terms that cost one more than the last.
func (b *bank) grow() {
	b.level++
	for _, produce := range []func(){b.leaves, b.unary, b.registers, b.bests, b.arithmetic, b.counts, b.comparisons, b.thresholds, b.connectives} {
		produce()
	}
}

// costing lists the terms of a cost, if there can be any.
func costing(terms [][]*term, cost int) []*term {
	if cost < 1 || cost >= len(terms) {
		return nil
	}
	return terms[cost]
}

// try keeps a term, unless it is unsound or equals an earlier one on every row.
func (b *bank) try(t term, price int) {
	if b.halted {
		return
	}
	b.draft = priced(t, price)
	draft := &b.draft
	b.tried++
	b.spend(b.table.work(draft) + lookUpWork)
	if draft.isCondition() {
		clear(b.scratchSet)
		draft.holds = b.scratchSet
		b.test(draft)
		if isNew(b.seenTests, draft.holds.fingerprint(), b.hasRoom()) {
			b.keep()
		}
		return
	}
	draft.values = b.scratch[:b.height(draft)]
	if !b.compute(draft) || draft.partial {
		return
	}
	cells := b.fingerprint(draft, span{0, len(b.numbers)})
	if isNew(b.seen, cells+b.fingerprint(draft, span{len(b.numbers), len(draft.values)}), b.hasRoom()) {
		if draft.scalar && b.hasRoom() {
			b.seen[cells] = struct{}{}
		}
		b.keep()
	}
}

func (b *bank) fingerprint(t *term, rows span) (sum uint64) {
	weights := b.weights[rows.from:rows.to]
	for i, n := range t.values[rows.from:rows.to] {
		sum += uint64(n) * weights[i]
	}
	return sum
}

func isNew(seen map[uint64]struct{}, fingerprint uint64, note bool) bool {
	_, old := seen[fingerprint]
	if !old && note {
		seen[fingerprint] = struct{}{}
	}
	return !old
}

// hasRoom leaves a reserve for the first levels of the banks that come later.
func (b *bank) hasRoom() bool { return b.room > b.reserve || b.room > 0 && b.level <= dearestReserved }

// keep adds the draft to the bank, if there is room.
func (b *bank) keep() {
	if !b.hasRoom() {
		b.visit(&b.draft, false)
		return
	}
	t := new(b.draft)
	t.values, t.holds = slices.Clone(t.values), slices.Clone(t.holds)
	b.room -= termBytes + 8*int64(len(t.values)+len(t.holds))
	b.spend(b.table.work(t))
	if t.isCondition() {
		b.conditions[t.cost] = append(b.conditions[t.cost], t)
	} else {
		b.values[t.cost] = append(b.values[t.cost], t)
	}
	if !t.isCondition() && !t.scalar {
		b.columns[t.cost] = append(b.columns[t.cost], t)
	}
	b.visit(t, true)
}
