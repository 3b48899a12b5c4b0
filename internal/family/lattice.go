package family

import "slices"

// lattice is the cells of a grid, row by row.
type lattice [][]id

// lattice lays the region out as a full rectangle, or is nil. A cell's distances
// from two corners of one side give its row and its column.
func (r *region) lattice(d *draft) lattice {
	nodes := r.nodes(d)
	if len(nodes) == 0 {
		return nil
	}
	next, _ := r.successors(d, r.predicates...)
	next = twoWay(next)
	first := slices.MinFunc(nodes, func(a, b id) int { return len(next[a]) - len(next[b]) })
	_, fromFirst := spread(next, first)
	second := first
	for _, o := range nodes {
		corner := o != first && len(next[o]) == len(next[first])
		if corner && (second == first || fromFirst[o] < fromFirst[second]) {
			second = o
		}
	}
	_, fromSecond := spread(next, second)
	width := fromFirst[second] + 1
	height := len(nodes) / width
	l := make(lattice, height)
	for row := range l {
		l[row] = slices.Repeat([]id{nobody}, width)
	}
	ends := 0
	for _, o := range nodes {
		column := (fromFirst[o] - fromSecond[o] + width - 1) / 2
		row := fromFirst[o] - column
		if row < 0 || row >= height || column < 0 || column >= width || l[row][column] != nobody {
			return nil
		}
		l[row][column] = o
		ends += len(next[o])
	}
	if ends != 2*(2*width*height-width-height) || !l.rowsFollow(next) || !l.transposed().rowsFollow(next) {
		return nil
	}
	return l
}

// rowsFollow reports whether each cell has an edge to the one in the next row.
func (l lattice) rowsFollow(next [][]id) bool {
	for row := 1; row < len(l); row++ {
		for column, o := range l[row] {
			if !slices.Contains(next[o], l[row-1][column]) {
				return false
			}
		}
	}
	return true
}

func (l lattice) transposed() lattice {
	t := make(lattice, len(l[0]))
	for _, row := range l {
		for column, o := range row {
			t[column] = append(t[column], o)
		}
	}
	return t
}

// hasBorder reports whether the first and the last row differ in kind: goals are about
// all cells of one, and none of the other. Such a row must stay at the edge.
func (l lattice) hasBorder(d *draft) bool {
	wanted := map[id]bool{}
	for _, x := range d.facts {
		for _, o := range x.args {
			wanted[o] = wanted[o] || x.goal
		}
	}
	count := func(row []id) (n int) {
		for _, o := range row {
			if wanted[o] {
				n++
			}
		}
		return n
	}
	first, last := count(l[0]), count(l[len(l)-1])
	return min(first, last) == 0 && max(first, last) == len(l[0])
}

// repeatsDown reports whether a copy can be laid below the last row.
func (l lattice) repeatsDown(d *draft) bool { return len(l) > 1 && !l.hasBorder(d) }
