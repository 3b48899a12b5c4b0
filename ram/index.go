package ram

import (
	"slices"

	"bfgp/internal/work/room"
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
	rows     directory           // an address with rank 0 at the position, to its list
	lists    []rankSet           // the first is empty, and stands for rows that never had an atom
	memory   listMemory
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
	var old index
	if last := len(s.retired) - 1; last >= 0 {
		old, s.retired = *s.retired[last], s.retired[:last]
	}
	x.rows, x.memory = old.rows, old.memory
	x.rows.resetFor(fl)
	s.listFacts(x)
	// Any other true atom has been written since the instance was loaded.
	for _, c := range s.trail {
		x.update(s.addressOf(c.cell), s.values[c.cell] != 0)
	}
	s.indexes, s.watched = append(s.indexes, x), true
	return x
}

// listFacts fills an index with those atoms of the instance that are still true.
func (s *store) listFacts(x *index) {
	fl, facts := x.fl, &s.in.Init[x.fl.id]
	if x.view != State {
		facts = &s.in.Goal.Wanted[fl.id]
	}
	arity, ranks, stride := len(fl.strides), fl.ranks[x.position], fl.strides[x.position]
	entries, lists := room.For(x.memory.entries[:0], facts.Len), 1
	for i := range facts.Len {
		args := facts.Args[i*arity:][:arity]
		if address := fl.address(args); s.see(x.view, s.cell(fl, address)) != 0 {
			rank := ranks[args[x.position]]
			list := x.rows.intern(address-int(rank)*stride, lists)
			entries, lists = append(entries, listEntry{int32(list), rank}), max(lists, list+1)
		}
	}
	x.memory.entries = entries
	x.lists = x.memory.rankSets(lists)
}

// retireIndexes lets the indexes of the next instance take over their memory. A
// program tends to ask for them in the same order, so each then gets the size that it needs.
func (s *store) retireIndexes() {
	for _, x := range slices.Backward(s.indexes) {
		s.retired = append(s.retired, x)
	}
	s.indexes = nil
}

func (s *store) reindex(cell int) {
	address, holds := s.addressOf(cell), s.values[cell] != 0
	for _, fl := range s.routed {
		if uint(address-fl.base) < uint(fl.size) {
			s.version++
		}
	}
	for _, x := range s.indexes {
		x.update(address, holds)
	}
	if len(s.written) < s.mostWritten {
		s.written = append(s.written, cell)
	}
}

func (x *index) update(address int, holds bool) {
	if x.view != State {
		return
	}
	switch row, rank, listed := x.locate(address); {
	case !listed:
	case holds:
		x.lists[x.claim(row)].insert(rank)
	default:
		x.lists[x.listOf(row)].remove(rank)
	}
}

// locate splits an address into its row and its rank, unless it is another function's.
func (x *index) locate(address int) (row int, rank int32, listed bool) {
	offset := address - x.fl.base
	if offset < 0 || offset >= x.fl.size {
		return 0, 0, false
	}
	stride := x.fl.strides[x.position]
	rank = int32(offset / stride % len(x.members))
	return address - int(rank)*stride, rank, true
}

// listOf finds a row's list, for reading.
func (x *index) listOf(row int) int {
	i, _ := x.rows.get(row)
	return i
}

// claim finds a row's list, for writing.
func (x *index) claim(row int) int {
	i := x.rows.intern(row, len(x.lists))
	if i == len(x.lists) {
		x.lists = append(x.lists, nil)
	}
	return i
}

// inRow lists the ranks of a row's true atoms in ascending order.
func (x *index) inRow(row int) []int32 { return x.lists[x.listOf(row)].all() }
