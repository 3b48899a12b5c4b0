package ram

import (
	"fmt"
	"math"
	"slices"

	"bfgp/internal/number"
	"bfgp/internal/work/room"
	"bfgp/pointers"
)

// A function is stored densely when it has at most denseFloor atoms, or at most
// denseFactor for each fact or object of the instance; memory thus stays linear
// in the size of the file.
const (
	denseFloor  = 1 << 14
	denseFactor = 8
)

// layout gives each ground atom of an instance an address: its function's base
// plus each argument's rank in its type times a stride. Dense functions come
// first, and their addresses are cells of the store.
type layout struct {
	in    *pointers.Instance
	funcs []funcLayout
	ranks [][]int32 // by type, then object: the place among the members, or −1
	dense int       // addresses below this are cells
}

type funcLayout struct {
	id         pointers.FuncID
	numeric    bool // its cells hold codes of numbers, and not 0 or 1
	base, size int
	strides    []int
	ranks      [][]int32 // by parameter
	dense      bool
	absent     int // the cell that stands for an atom never stored
}

// The first cells stand for absent atoms and are never written.
const (
	zeroCell = iota
	undefinedCell
	firstCell
)

// undefined is the content of a PDDL number that has no value.
const undefined = number.Undefined

func (l *layout) plan(in *pointers.Instance) error {
	d := in.Domain
	if len(l.funcs) != len(d.Functions) || len(l.ranks) != len(d.Types) {
		l.funcs, l.ranks = make([]funcLayout, len(d.Functions)), make([][]int32, len(d.Types))
	}
	l.in = in
	for t := range l.ranks {
		l.ranks[t] = l.ranks[t][:0]
	}
	limit := math.MaxInt / (len(d.Functions) + 1)
	for f, fn := range d.Functions {
		fl := &l.funcs[f]
		fl.id, fl.numeric = pointers.FuncID(f), fn.Kind != pointers.Predicate
		fl.size, fl.absent = 1, zeroCell
		fl.strides, fl.ranks = room.Zeroed(fl.strides, len(fn.Params)), room.Zeroed(fl.ranks, len(fn.Params))
		for i, t := range slices.Backward(fn.Params) {
			fl.strides[i], fl.ranks[i] = fl.size, l.rank(t)
			n := len(in.Members(t))
			if n > 0 && fl.size > limit/n {
				return fmt.Errorf("%s has more possible atoms than the limit of %d", fn.Name, limit)
			}
			fl.size *= n
		}
		if fn.Kind == pointers.Number && !d.ZeroDefault && !fn.Mark {
			fl.absent = undefinedCell
		}
		fl.dense = fl.size <= max(denseFloor, denseFactor*(in.Init[f].Len+in.Size()))
	}
	l.dense = l.place(firstCell, true)
	l.place(l.dense, false)
	return nil
}

// place gives addresses, from next on, to the dense or to the sparse functions.
func (l *layout) place(next int, dense bool) int {
	for f := range l.funcs {
		if fl := &l.funcs[f]; fl.dense == dense {
			fl.base = next
			next += fl.size
		}
	}
	return next
}

func (l *layout) rank(t pointers.TypeID) []int32 {
	if len(l.ranks[t]) == 0 {
		ranks := room.Zeroed(l.ranks[t], l.in.Size())
		for o := range ranks {
			ranks[o] = -1
		}
		for i, o := range l.in.Members(t) {
			ranks[o] = int32(i)
		}
		l.ranks[t] = ranks
	}
	return l.ranks[t]
}

func (fl *funcLayout) address(args []pointers.ObjectID) int {
	address := fl.base
	for i, o := range args {
		address += fl.strides[i] * int(fl.ranks[i][o])
	}
	return address
}

// appendArgs is the inverse of address.
func (l *layout) appendArgs(args []pointers.ObjectID, fl *funcLayout, address int) []pointers.ObjectID {
	for i, t := range l.in.Domain.Functions[fl.id].Params {
		members := l.in.Members(t)
		args = append(args, members[(address-fl.base)/fl.strides[i]%len(members)])
	}
	return args
}

// under is the address of an atom whose variables stand for env's objects.
func (fl *funcLayout) under(args []pointers.Term, env []pointers.ObjectID) int {
	address := fl.base
	for i, t := range args {
		address += fl.strides[i] * int(fl.ranks[i][object(t, env)])
	}
	return address
}

// row is the address that an atom would have with the first object at one
// position. That argument need not be bound.
func (fl *funcLayout) row(args []pointers.Term, env []pointers.ObjectID, position int) int {
	address := fl.base
	for i, t := range args {
		if i != position {
			address += fl.strides[i] * int(fl.ranks[i][object(t, env)])
		}
	}
	return address
}

func object(t pointers.Term, env []pointers.ObjectID) pointers.ObjectID {
	if t.IsVar() {
		return env[t]
	}
	return t.Object()
}
