package translator

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"

	"bfgp/internal/work/room"
	"bfgp/pointers"
)

// rows collects the ground atoms of one function while a section is read.
type rows struct {
	arity  int
	args   []pointers.ObjectID
	values []int64
	places []int16 // beside values, up to the last that is not whole
	at     []int32 // each row's offset in the file
	mixed  bool    // some value is not 1
}

// end completes the row whose arguments have been appended.
func (r *rows) end(at int, value int64) {
	if len(r.values) == cap(r.values) {
		r.grow()
	}
	r.values = append(r.values, value)
	r.at = append(r.at, int32(at))
	r.mixed = r.mixed || value != 1
}

func (r *rows) grow() {
	r.values = room.For(r.values, 1)
	more := cap(r.values) - len(r.values)
	r.at, r.args = room.For(r.at, more), room.For(r.args, more*r.arity)
}

// endNumber is end for any value.
func (r *rows) endNumber(at int, number pointers.Decimal) {
	r.end(at, number.Digits)
	if number.Places != 0 {
		r.padPlaces()
		r.places[len(r.places)-1], r.mixed = number.Places, true
	}
}

func (r *rows) padPlaces() {
	r.places = append(r.places, make([]int16, len(r.values)-len(r.places))...)
}

func (r *rows) number(i int) pointers.Decimal {
	if i >= len(r.places) {
		return pointers.Decimal{Digits: r.values[i]}
	}
	return pointers.Decimal{Digits: r.values[i], Places: r.places[i]}
}

// abandon drops the arguments of a row that was not completed.
func (r *rows) abandon() { r.args = r.args[:len(r.values)*r.arity] }

func (r *rows) row(i int) []pointers.ObjectID {
	return r.args[i*r.arity : (i+1)*r.arity]
}

// lastStep finds the only argument in which the last row differs from the one
// before, if it has the next object there, or the previous.
func (r *rows) lastStep() (column int, step pointers.ObjectID, found bool) {
	pair := r.args[len(r.args)-2*r.arity:]
	for i, o := range pair[r.arity:] {
		switch change := o - pair[i]; {
		case change == 0:
		case found || change != 1 && change != -1:
			return 0, 0, false
		default:
			column, step, found = i, change, true
		}
	}
	return column, step, found
}

// countOn completes n more rows, whose values and offsets are in place. Each has the
// arguments of the one before, but for a step in one column.
func (r *rows) countOn(n, column int, step pointers.ObjectID) {
	last := len(r.values) - 1
	r.values, r.at, r.args = r.values[:last+1+n], r.at[:last+1+n], r.args[:(last+1+n)*r.arity]
	r.mixed = r.mixed || slices.ContainsFunc(r.values[last+1:], func(value int64) bool { return value != 1 })
	args := r.args[last*r.arity:]
	for filled := r.arity; filled < len(args); {
		filled += copy(args[filled:], args[:filled])
	}
	for i, o := column, args[column]; i < len(args); i, o = i+r.arity, o+step {
		args[i] = o
	}
}

// conflicts yields each row that gives an atom another value than its first row did.
func (r *rows) conflicts() iter.Seq2[int, int] {
	return func(yield func(first, later int) bool) {
		if !r.mixed || r.ascending() {
			return
		}
		seed := maphash.MakeSeed()
		slots := make([]int32, 1<<bits.Len(uint(2*len(r.values)))) // a row + 1, or 0
		for later := range r.values {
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
			} else if r.number(first) != r.number(later) && !yield(first, later) {
				return
			}
		}
	}
}

// ascending reports whether the rows are in order, as generators write them,
// and so cannot repeat.
func (r *rows) ascending() bool {
	if r.arity == 0 {
		return len(r.values) <= 1
	}
	args, arity := r.args, r.arity
	for row := arity; row < len(args); row += arity {
		i := row
		for i < row+arity-1 && args[i] == args[i-arity] {
			i++
		}
		if args[i] <= args[i-arity] {
			return false
		}
	}
	return true
}

// keep drops the other rows.
func (r *rows) keep(wanted func(row int) bool) {
	kept := rows{arity: r.arity, args: r.args[:0], values: r.values[:0], at: r.at[:0]}
	for i := range r.values {
		if wanted(i) {
			kept.args = append(kept.args, r.row(i)...)
			kept.endNumber(int(r.at[i]), r.number(i))
		}
	}
	*r = kept
}

// reset empties the rows and keeps their memory.
func (r *rows) reset() {
	*r = rows{arity: r.arity, args: r.args[:0], values: r.values[:0], places: r.places[:0], at: r.at[:0]}
}

// facts returns the rows, in their own memory.
func (r *rows) facts() pointers.Facts {
	facts := pointers.Facts{Len: len(r.values), Args: r.args}
	if r.mixed {
		facts.Values = r.values
	}
	if len(r.places) > 0 {
		r.padPlaces()
		facts.Places = r.places
	}
	return facts
}
