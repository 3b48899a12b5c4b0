package stages

import (
	"cmp"
	"slices"

	"bfgp/pointers"
)

// split is a search for a condition that holds on some rows and not on others.
type split struct {
	wanted, unwanted rowSet
	scalar           bool // the rows are those of whole lists
	unordered        bool // the loop runs downward
	// fits, if set, has the last word on a condition, since rows in neither set may matter together.
	fits func(holds func(row int) bool) bool
}

func (s *split) allows(t *term) bool { return (t.scalar || !s.scalar) && !(t.ordered && s.unordered) }

func (s *split) accepts(holds rowSet) bool {
	return holds.includes(s.wanted) && !holds.meets(s.unwanted) && (s.fits == nil || s.fits(holds.has))
}

// opposite is the search for the negation.
func (s split) opposite() split {
	fits := s.fits
	s.wanted, s.unwanted = s.unwanted, s.wanted
	if fits != nil {
		s.fits = func(holds func(int) bool) bool { return fits(func(row int) bool { return !holds(row) }) }
	}
	return s
}

// separate finds the cheapest conditions for a split, among those that cost up to
// a level and the thresholds that it can solve for: alone, or two with "and" or "or".
func (b *bank) separate(s split, level int) []*term {
	found := b.conjunctions(s, level)
	for _, c := range b.conjunctions(s.opposite(), level) {
		found = append(found, b.evaluated(newTerm(term{op: negation, a: c}, 0)))
	}
	slices.SortStableFunc(found, byCost)
	return found[:min(len(found), mostReadings)]
}

func byCost(a, b *term) int { return cmp.Compare(a.cost, b.cost) }

func (b *bank) conjunctions(s split, level int) (found []*term) {
	needed := b.necessary(s, level)
	for _, c := range needed {
		if s.accepts(c.holds) {
			found = append(found, c)
		}
	}
	needed = needed[:min(len(needed), mostConjuncts)]
	joint := term{op: both, holds: b.newSet()}
	for i, y := range needed {
		b.spend(int64(i * len(joint.holds)))
		for _, x := range needed[:i] {
			if len(found) > 0 && x.cost+y.cost+plainPrice > found[0].cost {
				break
			}
			joint.a, joint.b = x, y
			b.test(&joint)
			if s.accepts(joint.holds) {
				found = slices.Insert(found, 0, b.evaluated(operation(both, x, y)))
			}
		}
	}
	slices.Reverse(found)
	slices.SortStableFunc(found, byCost)
	return found
}

// necessary lists, by cost, the conditions that hold on all wanted rows.
func (b *bank) necessary(s split, level int) (needed []*term) {
	for cost := 1; cost <= level; cost++ {
		b.spend(int64(len(b.conditions[cost])))
		for _, c := range b.conditions[cost] {
			idle := s.fits == nil && c.holds.includes(s.unwanted)
			if c.holds.includes(s.wanted) && s.allows(c) && !idle {
				needed = append(needed, c)
			}
		}
	}
	wanted, unwanted := b.listed(s.wanted), b.listed(s.unwanted)
	for cost := 1; cost <= min(level-rarerPrice, dearestMeasure) && len(wanted) > 0; cost++ {
		for _, x := range b.values[cost] {
			if s.allows(x) {
				b.spend(int64(len(wanted) + len(unwanted)))
				needed = append(needed, b.bounds(x, wanted, unwanted)...)
			}
		}
	}
	slices.SortStableFunc(needed, byCost)
	return needed
}

func (tb *table) listed(set rowSet) (rows []int) {
	for row := range tb.rows() {
		if set.has(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// bounds gives the comparisons of x with a constant that hold on all wanted rows, and fail on the most others.
func (b *bank) bounds(x *term, wanted, unwanted []int) (bounds []*term) {
	low, high := x.values[wanted[0]], x.values[wanted[0]]
	for _, row := range wanted {
		low, high = min(low, x.values[row]), max(high, x.values[row])
	}
	below, above := low, high // the nearest unwanted values, if there are any
	for _, row := range unwanted {
		switch n := x.values[row]; {
		case n < low && (below == low || n > below):
			below = n
		case n > high && (above == high || n < above):
			above = n
		}
	}
	if below < low {
		bounds = append(bounds, beyond(x, pointers.Greater, below, low))
	}
	if above > high {
		bounds = append(bounds, beyond(x, pointers.Less, above, high))
	}
	if low == high && len(bounds) == 2 {
		bounds = []*term{newTerm(term{op: compare, a: x, rel: pointers.Equal, b: literal(low)}, plainPrice)}
	}
	for _, c := range bounds {
		b.evaluated(c.b)
		b.evaluated(c)
	}
	return bounds
}
