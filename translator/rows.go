package translator

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"

	"bfgp/pointers"
)

// rows collects the ground atoms of one function while a section is read.
type rows struct {
	args   []pointers.ObjectID
	values []int64
	at     []int32 // each row's offset in the file
	mixed  bool    // some value is not 1
}

// end completes the row whose arguments have been appended.
func (r *rows) end(at int, value int64) {
	r.values, r.at = append(r.values, value), append(r.at, int32(at))
	r.mixed = r.mixed || value != 1
}

func (r *rows) arity() int { return len(r.args) / max(len(r.values), 1) }

func (r *rows) row(i int) []pointers.ObjectID {
	n := r.arity()
	return r.args[i*n : (i+1)*n]
}

// conflicts yields each row that gives an atom another value than its first row did.
func (r *rows) conflicts() iter.Seq2[int, int] {
	return func(yield func(first, later int) bool) {
		if !r.mixed || r.ascending() {
			return
		}
		seed := maphash.MakeSeed()
		slots := make([]int32, 1<<bits.Len(uint(2*len(r.values)))) // a row + 1, or 0
		for later, value := range r.values {
			var hash uint64
			args := r.row(later)
			for _, o := range args {
				hash = maphash.Comparable(seed, hash+uint64(o))
			}
			i := int(hash) & (len(slots) - 1)
			for slots[i] != 0 && !slices.Equal(r.row(int(slots[i]-1)), args) {
				i = (i + 1) & (len(slots) - 1)
			}
			if first := int(slots[i] - 1); first < 0 {
				slots[i] = int32(later + 1)
			} else if r.values[first] != value && !yield(first, later) {
				return
			}
		}
	}
}

// ascending reports whether the rows are in order, as generators write them,
// and so cannot repeat.
func (r *rows) ascending() bool {
	n := r.arity()
	for i := 1; i < len(r.values); i++ {
		if slices.Compare(r.args[(i-1)*n:i*n], r.args[i*n:(i+1)*n]) >= 0 {
			return false
		}
	}
	return true
}

// keep drops the other rows. Offsets are not needed afterwards.
func (r *rows) keep(wanted func(row int) bool) {
	n, kept := r.arity(), 0
	r.mixed = false
	for i, value := range r.values {
		if wanted(i) {
			copy(r.args[kept*n:], r.args[i*n:(i+1)*n])
			r.values[kept] = value
			r.mixed = r.mixed || value != 1
			kept++
		}
	}
	r.args, r.values = r.args[:kept*n], r.values[:kept]
}

// take returns a copy of the rows and empties them.
func (r *rows) take() pointers.Facts {
	facts := pointers.Facts{Len: len(r.values), Args: append([]pointers.ObjectID(nil), r.args...)}
	if r.mixed {
		facts.Values = slices.Clone(r.values)
	}
	*r = rows{args: r.args[:0], values: r.values[:0], at: r.at[:0]}
	return facts
}
