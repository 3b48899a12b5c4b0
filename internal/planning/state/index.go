package state

import "slices"

// Index lists a relation's atoms under one of their arguments, and follows its
// changes. Each list is sorted, so that it depends on the state alone and not
// on the way there, and an Undo restores it exactly.
type Index struct {
	key       int     // a position, or −1 for one list of everything
	columns   []int   // the positions that a row holds
	lists     [][]int // by object: rows, end to end
	row, atom []int   // scratch
}

// Width is the length of a row.
func (x *Index) Width() int { return len(x.columns) }

// Rows returns the rows under a key, end to end, until the state next changes.
func (x *Index) Rows(key int) []int {
	if uint(key) >= uint(len(x.lists)) {
		return nil
	}
	return slices.Clip(x.lists[key])
}

// place fills x.row from an atom, and returns the list where it belongs.
func (x *Index) place(args []int) *[]int {
	for i, position := range x.columns {
		x.row[i] = args[position]
	}
	if x.key < 0 {
		return &x.lists[0]
	}
	return &x.lists[args[x.key]]
}

// seek returns the offset of the first row that is not less than a prefix.
func (x *Index) seek(list, prefix []int) int {
	width := len(x.columns)
	if len(list) <= width {
		if len(list) > 0 && less(list, prefix) {
			return width
		}
		return 0
	}
	low, high := 0, int(uint32(len(list))/uint32(width))
	for low < high {
		if middle := int(uint(low+high) >> 1); less(list[middle*width:], prefix) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low * width
}

func less(row, prefix []int) bool {
	for i, o := range prefix {
		if row[i] != o {
			return row[i] < o
		}
	}
	return false
}

// matching returns the rows of a list that begin with a prefix, which it may alter.
func (x *Index) matching(list, prefix []int) []int {
	if len(prefix) == 0 {
		return list
	}
	list = list[x.seek(list, prefix):]
	prefix[len(prefix)-1]++
	return list[:x.seek(list, prefix)]
}

func (x *Index) change(args []int, present bool) {
	place := x.place(args)
	list, width := *place, len(x.row)
	at := x.seek(list, x.row)
	if !present {
		copy(list[at:], list[at+width:])
		*place = list[:len(list)-width]
		return
	}
	end := len(list)
	if *place = append(list, x.row...); at < end {
		copy((*place)[at+width:], (*place)[at:end])
		copy((*place)[at:], x.row)
	}
}

// append adds an atom at the end of its list, for sort to put right.
func (x *Index) append(args []int) {
	list := x.place(args)
	*list = append(*list, x.row...)
}

// sort orders the lists and drops repeated rows.
func (x *Index) sort() {
	var split [][]int
	for key, list := range x.lists {
		if len(list) <= len(x.columns) {
			continue
		}
		split = slices.AppendSeq(split[:0], slices.Chunk(slices.Clone(list), len(x.columns)))
		slices.SortFunc(split, slices.Compare)
		x.lists[key] = list[:0]
		for _, row := range slices.CompactFunc(split, slices.Equal) {
			x.lists[key] = append(x.lists[key], row...)
		}
	}
}

func (x *Index) each(visit func(args []int)) {
	args := x.atom
	for key, list := range x.lists {
		for ; len(list) > 0; list = list[len(x.columns):] {
			if x.key >= 0 {
				args[x.key] = key
			}
			for i, position := range x.columns {
				args[position] = list[i]
			}
			visit(args)
		}
	}
}
