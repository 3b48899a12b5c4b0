package stages

import (
	"iter"
	"slices"
)

// program rearranges its list, if it has swaps, and then gives its segments one after another.
// A number or a truth is one segment that is given once.
type program struct {
	swaps    *swaps
	segments []segment
}

// segment gives a value for each cell at which its guard holds, if it has one, or a scalar once.
type segment struct {
	value, guard   *term
	once, downward bool
}

func (p program) cost() int {
	cost := (len(p.segments) - 1) * segmentPrice
	if p.swaps != nil {
		cost += p.swaps.cost
	}
	for _, s := range p.segments {
		cost += s.value.cost
		if s.guard != nil {
			cost += s.guard.cost
		}
		if s.downward {
			cost += unusualPrice
		}
	}
	return cost
}

// feasible reports whether one loop can compute the segment.
func (s segment) feasible() bool {
	ordered := s.value != nil && s.value.ordered || s.guard != nil && s.guard.ordered
	return !ordered || !s.downward
}

// rows yields the cells for which the segment gives a value, in its order.
func (s segment) rows(cells span) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range cells.len() {
			row := cells.from + i
			if s.downward {
				row = cells.to - 1 - i
			}
			if (s.guard == nil || s.guard.holds.has(row)) && !yield(row) {
				return
			}
		}
	}
}

// numbers yields what the segment gives for one list of the table on which its terms were computed.
func (s segment) numbers(tb *table, list int) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if s.once {
			yield(s.value.values[tb.rowOf(list)])
			return
		}
		for row := range s.rows(tb.lists[list]) {
			if !yield(s.value.values[row]) {
				return
			}
		}
	}
}

// rewritten returns the program with other terms in its segments.
func (p program) rewritten(change func(*term) *term) program {
	p.segments = slices.Clone(p.segments)
	for i := range p.segments {
		s := &p.segments[i]
		s.value, s.guard = change(s.value), change(s.guard)
	}
	return p
}

// run gives the answer for one input, and reports false on overflow.
func (p program) run(in input, m *meter) (out []int64, fits bool) {
	inputs := []input{in}
	if p.swaps != nil {
		inputs, fits = p.swaps.run(inputs, m)
		if !fits {
			return nil, false
		}
	}
	e := newEvaluation(inputs)
	for _, s := range p.rewritten(e.of).segments {
		out = slices.AppendSeq(out, s.numbers(e.table, 0))
	}
	m.spend(e.work)
	return out, !e.overflow
}
