package stages

import "slices"

// filter is a search for a guard, where the output is a subsequence of some values.
type filter struct {
	segment
	split
}

// embed starts a search for a guard, if each output is a subsequence of a segment's values.
func (r *rest) embed(s segment) {
	if len(r.filters) >= mostFilters || !s.feasible() {
		return
	}
	whole := true
	for list, out := range r.outs {
		r.spend(int64(r.lists[list].len()))
		if len(s.embedding(r.lists[list], out, nil)) < len(out) {
			return
		}
		whole = whole && len(out) == r.lists[list].len()
	}
	if whole {
		return
	}
	for _, split := range r.splitsFor(s) {
		r.filters = append(r.filters, filter{s, split})
	}
}

// embedding appends the first rows of a segment at which its values are those of out, in order, as far as there are any.
func (s segment) embedding(cells span, out []int64, rows []int) []int {
	for row := range s.rows(cells) {
		if len(rows) < len(out) && s.value.values[row] == out[len(rows)] {
			rows = append(rows, row)
		}
	}
	return rows
}

// splitsFor finds the cells that a guard must pick, and those that it cannot. Each number of the
// output comes from a cell between its places in the earliest embedding and in the latest. If those
// differ the split says little, so each of the two is also tried as the whole truth.
func (r *rest) splitsFor(s segment) []split {
	first, last, wanted, possible, all := r.newSet(), r.newSet(), r.newSet(), r.newSet(), r.newSet()
	backward := segment{value: s.value, downward: !s.downward}
	for list, out := range r.outs {
		cells, reversed := r.lists[list], slices.Clone(out)
		slices.Reverse(reversed)
		earliest, latest := s.embedding(cells, out, nil), backward.embedding(cells, reversed, nil)
		for i, n := range out {
			from, to := min(earliest[i], latest[len(out)-1-i]), max(earliest[i], latest[len(out)-1-i])
			first.add(from)
			last.add(to)
			r.spend(int64(to - from))
			for row := from; row <= to; row++ {
				if s.value.values[row] == n {
					possible.add(row)
				}
			}
			if from == to {
				wanted.add(from)
			}
		}
		for row := range s.rows(cells) {
			all.add(row)
		}
	}
	exactly := func(picked rowSet) split {
		return split{wanted: picked, unwanted: all.without(picked), unordered: s.downward}
	}
	if slices.Equal(first, last) {
		return []split{exactly(first)}
	}
	fits := func(holds func(int) bool) bool { return r.picks(s, holds) }
	return []split{{wanted: wanted, unwanted: all.without(possible), unordered: s.downward, fits: fits}, exactly(first), exactly(last)}
}

// picks reports whether some cells of a segment give exactly the outputs.
func (r *rest) picks(s segment, holds func(row int) bool) bool {
	for list, out := range r.outs {
		r.spend(int64(r.lists[list].len()))
		for row := range s.rows(r.lists[list]) {
			if !holds(row) {
				continue
			}
			if len(out) == 0 || out[0] != s.value.values[row] {
				return false
			}
			out = out[1:]
		}
		if len(out) > 0 {
			return false
		}
	}
	return true
}
