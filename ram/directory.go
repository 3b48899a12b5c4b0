package ram

// directory is a table that keeps one range of addresses in an array. In a large problem
// neighbouring objects are met one after another, and hashing would miss the cache for each.
type directory struct {
	base, span int
	direct     []int32 // each value plus one; made on first use
	others     table
}

// newDirectory returns an empty directory. A range that is small is hashed like the rest.
func newDirectory(base, span int) directory {
	d := directory{base: base}
	if span > denseFloor {
		d.span = span
	}
	d.others.reset(0)
	return d
}

// directoryOf returns a directory for the addresses of a function.
func directoryOf(fl *funcLayout) directory {
	if !fl.dense {
		return newDirectory(0, 0)
	}
	return newDirectory(fl.base, fl.size)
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
	if d.direct == nil {
		d.direct = make([]int32, d.span)
	}
	if d.direct[offset] == 0 {
		d.direct[offset] = int32(next + 1)
	}
	return int(d.direct[offset] - 1)
}
