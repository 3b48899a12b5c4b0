package search

import (
	"cmp"
	"slices"
	"unsafe"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/work/room"
	"bfgp/ram"
)

// node is a program: its parent's, with one more line. The zero node is the root.
type node struct {
	parent uint32 // in the lineage
	slot   ram.Slot
}

// byAge sorts nodes, oldest first.
func byAge(nodes []node) []node {
	slices.SortStableFunc(nodes, func(a, b node) int { return cmp.Compare(a.parent, b.parent) })
	return nodes
}

// ancestor is an expanded node.
type ancestor struct {
	node
	line uint16 // the one that its children program
}

const (
	pageSize      = 1 << 10
	ancestorBytes = int64(unsafe.Sizeof(ancestor{}))
)

// lineage holds the expanded nodes; number 0 is the root. Pages never move, so
// workers can read a copy of it while the search appends.
type lineage struct {
	pages []*[pageSize]ancestor
	len   uint32
}

func (l *lineage) at(id uint32) *ancestor { return &l.pages[id/pageSize][id%pageSize] }

func (l *lineage) add(n node) uint32 {
	if int(l.len/pageSize) == len(l.pages) {
		l.pages = append(l.pages, (*[pageSize]ancestor)(room.Zeroed[ancestor](nil, pageSize)))
	}
	l.at(l.len).node = n
	l.len++
	return l.len - 1
}

// write adds a node's lines to code, which holds the root.
func (l *lineage) write(a *repertoire, code []ram.Slot, n node) {
	for n.slot != (ram.Slot{}) {
		parent := l.at(n.parent)
		if code[parent.line].Instruction == alphabet.Empty { // or a descendant has aimed this goto
			a.place(code, int(parent.line), n.slot)
		}
		n = parent.node
	}
}

// compact forgets the ancestors that no open node descends from.
func (l *lineage) compact(open [][]node) {
	renumbered := make([]uint32, l.len) // first a mark, then the new number
	for _, chunk := range open {
		for _, n := range chunk {
			for id := n.parent; id != 0 && renumbered[id] == 0; id = l.at(id).parent {
				renumbered[id] = 1
			}
		}
	}
	kept := uint32(1)
	for id := uint32(1); id < l.len; id++ {
		if renumbered[id] != 0 {
			a := *l.at(id)
			a.parent = renumbered[a.parent]
			*l.at(kept), renumbered[id] = a, kept
			kept++
		}
	}
	pages := int(kept/pageSize) + 1
	clear(l.pages[min(pages, len(l.pages)):])
	l.pages, l.len = l.pages[:min(pages, len(l.pages))], kept
	for _, chunk := range open {
		for i := range chunk {
			chunk[i].parent = renumbered[chunk[i].parent]
		}
	}
}
