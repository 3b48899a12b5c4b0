package ram

import (
	"slices"

	"bfgp/pointers"
)

// index lists, for each choice of a predicate's other arguments, the ranks at
// one position that make the atom true. It is built on first use and then kept
// up to date by the store.
type index struct {
	view     View
	fl       *funcLayout
	position int
	members  []pointers.ObjectID // by rank
	rows     table               // an address with rank 0 at the position, to its list
	lists    [][]int32
}

func (s *store) index(view View, f pointers.FuncID, position int) *index {
	fl := &s.funcs[f]
	for _, x := range s.indexes {
		if x.fl == fl && x.view == view && x.position == position {
			return x
		}
	}
	x := &index{view: view, fl: fl, position: position}
	x.members = s.in.Members(s.in.Domain.Functions[f].Params[position])
	x.rows.reset(0)
	facts := &s.in.Init[f]
	if view != State {
		facts = &s.in.Goal.Wanted[f]
	}
	arity := len(fl.strides)
	for i := range facts.Len {
		args := facts.Args[i*arity:][:arity]
		if address := fl.address(args); s.see(view, s.cell(fl, address)) != 0 {
			rank := fl.ranks[position][args[position]]
			list := x.list(address - int(rank)*fl.strides[position])
			*list = append(*list, rank)
		}
	}
	for i, list := range x.lists {
		slices.Sort(list)
		x.lists[i] = slices.Compact(list)
	}
	// Any other true atom has been written since the instance was loaded.
	for _, c := range s.trail {
		x.update(s.addressOf(c.cell), s.values[c.cell] != 0)
	}
	s.indexes, s.watched = append(s.indexes, x), true
	return x
}

func (s *store) reindex(cell int) {
	s.version++
	address, holds := s.addressOf(cell), s.values[cell] != 0
	for _, x := range s.indexes {
		x.update(address, holds)
	}
}

func (x *index) update(address int, holds bool) {
	offset := address - x.fl.base
	if x.view != State || offset < 0 || offset >= x.fl.size {
		return
	}
	stride := x.fl.strides[x.position]
	rank := offset / stride % len(x.members)
	list := x.list(address - rank*stride)
	switch i, listed := slices.BinarySearch(*list, int32(rank)); {
	case holds && !listed:
		*list = slices.Insert(*list, i, int32(rank))
	case !holds && listed && i == 0 && len(*list) > 1:
		*list = (*list)[1:] // loops mostly consume a list from its front
	case !holds && listed:
		*list = slices.Delete(*list, i, i+1)
	}
}

func (x *index) list(row int) *[]int32 {
	i := x.rows.intern(row, len(x.lists))
	if i == len(x.lists) {
		x.lists = append(x.lists, nil)
	}
	return &x.lists[i]
}

// inRow lists the ranks of a row's true atoms in ascending order.
func (x *index) inRow(row int) []int32 {
	if i, ok := x.rows.get(row); ok {
		return x.lists[i]
	}
	return nil
}
