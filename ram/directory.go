package ram

import "bfgp/internal/work/room"

// directory is a table that keeps one range of addresses in an array. In a large problem
// neighbouring objects are met one after another, and hashing would miss the cache for each.
type directory struct {
	base, span int
	direct     []int32 // each value plus one; made on first use
	others     table
}

// newDirectory returns a directory whose range starts at 0.
func newDirectory(span int) (d directory) {
	d.reset(0, span)
	return d
}

// directoryOf returns a directory for the addresses of a function.
func directoryOf(fl *funcLayout) (d directory) {
	d.resetFor(fl)
	return d
}

// reset empties a directory, and leaves it room for as many addresses as it had.
// A range that is small is hashed like the rest.
func (d *directory) reset(base, span int) {
	d.base, d.span, d.direct = base, 0, d.direct[:0]
	if span > denseFloor {
		d.span = span
	}
	d.others.reset(d.others.used)
}

func (d *directory) resetFor(fl *funcLayout) {
	if fl.dense {
		d.reset(fl.base, fl.size)
	} else {
		d.reset(0, 0)
	}
}

// get returns an address's value, or 0 and false.
func (d *directory) get(address int) (int, bool) {
	if offset := uint(address - d.base); offset < uint(len(d.direct)) {
		value := int(d.direct[offset])
		return max(value-1, 0), value != 0
	}
	return d.others.get(address)
}

// intern returns the address's value, giving it the value next if it is new.
func (d *directory) intern(address, next int) int {
	offset := uint(address - d.base)
	if offset >= uint(d.span) {
		return d.others.intern(address, next)
	}
	if len(d.direct) == 0 {
		d.direct = room.Zeroed(d.direct, d.span)
	}
	if d.direct[offset] == 0 {
		d.direct[offset] = int32(next + 1)
	}
	return int(d.direct[offset] - 1)
}
