package state

import (
	"iter"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// maxDense is the most possible atoms for which a relation keeps one bit each: 16 MB.
const maxDense = 1 << 27

// Relation is a set of atoms of one function.
type Relation struct {
	Func  pointers.FuncID
	Arity int

	objects int
	count   int
	// offsets[position*objects+object] add up to an atom's bit. They are very
	// negative for an object of another type.
	offsets []int
	bits    []uint64
	sparse  map[explore.Key]struct{} // instead of bits
	indexes []*Index
	loaded  *pointers.Facts // the atoms, until the first index or change
}

func newRelation(in *pointers.Instance, f pointers.FuncID, facts *pointers.Facts) *Relation {
	params := in.Domain.Functions[f].Params
	r := &Relation{Func: f, Arity: len(params), objects: len(in.Objects), loaded: facts}
	r.offsets = slices.Repeat([]int{-2 * maxDense}, r.Arity*r.objects)
	size := 1
	for i := r.Arity - 1; i >= 0 && size <= maxDense; i-- {
		members := in.Members(params[i])
		for rank, o := range members {
			r.offsets[i*r.objects+int(o)] = rank * size
		}
		size *= len(members)
	}
	if size <= maxDense {
		r.bits = make([]uint64, size/64+1)
	} else {
		r.sparse = map[explore.Key]struct{}{}
	}
	for args := range Rows(facts, r.Arity) {
		if !r.Holds(args) {
			r.mark(args, true)
		}
	}
	return r
}

// Rows yields the arguments of each fact, in one reused slice, and its number.
func Rows(facts *pointers.Facts, arity int) iter.Seq2[[]int, pointers.Decimal] {
	return func(yield func([]int, pointers.Decimal) bool) {
		args := make([]int, arity)
		for i := range facts.Len {
			for j := range args {
				args[j] = int(facts.Args[i*arity+j])
			}
			if !yield(args, facts.Number(i)) {
				return
			}
		}
	}
}

func atomKey(f pointers.FuncID, args []int) explore.Key {
	key := explore.Key{uint64(f) << 32, uint64(f)}.Mix(0)
	for _, o := range args {
		key = key.Mix(uint64(o))
	}
	return key
}

// Count is the number of atoms.
func (r *Relation) Count() int { return r.count }

// Holds reports whether an atom is in the set. Any numbers may be asked about.
func (r *Relation) Holds(args []int) bool {
	if r.sparse != nil {
		_, found := r.sparse[atomKey(r.Func, args)]
		return found
	}
	bit := r.bit(args)
	return bit >= 0 && r.bits[bit>>6]&(1<<(bit&63)) != 0
}

func (r *Relation) bit(args []int) (bit int) {
	for i, o := range args {
		if uint(o) >= uint(r.objects) {
			return -1
		}
		bit += r.offsets[i*r.objects+o]
	}
	return bit
}

// mark adds an absent atom or removes a present one, but not in the indexes.
func (r *Relation) mark(args []int, present bool) {
	if present {
		r.count++
	} else {
		r.count--
	}
	switch {
	case r.sparse == nil:
		bit := r.bit(args)
		r.bits[bit>>6] ^= 1 << (bit & 63)
	case present:
		r.sparse[atomKey(r.Func, args)] = struct{}{}
	default:
		delete(r.sparse, atomKey(r.Func, args))
	}
}

// flip is mark, with the indexes.
func (r *Relation) flip(args []int, present bool) {
	if r.loaded != nil && r.Arity > 0 {
		r.anyIndex() // later indexes are built from an earlier one
	}
	r.mark(args, present)
	for _, x := range r.indexes {
		x.change(args, present)
	}
}

func (r *Relation) anyIndex() *Index {
	if len(r.indexes) == 0 {
		return r.By(0)
	}
	return r.indexes[0]
}

// All returns the index that lists every atom under key 0.
func (r *Relation) All() *Index { return r.index(-1, nil) }

// By returns the index of the atoms by their argument at a position.
func (r *Relation) By(position int) *Index { return r.index(position, nil) }

// index finds or builds an index. Its columns are the positions in lead, and
// then the others but the key.
func (r *Relation) index(key int, lead []int) *Index {
	columns := slices.Clone(lead)
	for i := range r.Arity {
		if i != key && !slices.Contains(lead, i) {
			columns = append(columns, i)
		}
	}
	if len(columns) == 0 && key >= 0 { // rows of no width could not be counted
		return r.All()
	}
	for _, x := range r.indexes {
		if x.key == key && slices.Equal(x.columns, columns) {
			return x
		}
	}
	x := &Index{key: key, columns: columns, lists: make([][]int, 1), row: make([]int, len(columns)), atom: make([]int, r.Arity)}
	if key >= 0 {
		x.lists = make([][]int, r.objects)
	}
	if r.loaded != nil {
		for args := range Rows(r.loaded, r.Arity) {
			x.append(args)
		}
	} else {
		r.indexes[0].each(x.append)
	}
	x.sort()
	r.indexes, r.loaded = append(r.indexes, x), nil
	return x
}

// Each visits the atoms, in one reused slice, in an order that is not specified.
func (r *Relation) Each(visit func(args []int)) {
	switch {
	case r.Arity == 0 && r.count > 0:
		visit(nil)
	case r.Arity > 0:
		r.anyIndex().each(visit)
	}
}
