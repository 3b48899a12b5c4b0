package stages

import "math/bits"

// span is the rows from one up to, and without, another.
type span struct{ from, to int }

func (s span) len() int { return s.to - s.from }

// rowSet is a set of a table's rows. All sets of one table have the same length.
type rowSet []uint64

func (s rowSet) has(row int) bool { return s[row>>6]>>(row&63)&1 != 0 }

func (s rowSet) add(row int) { s[row>>6] |= 1 << (row & 63) }

func (s rowSet) includes(other rowSet) bool {
	for i, word := range other {
		if word&^s[i] != 0 {
			return false
		}
	}
	return true
}

func (s rowSet) meets(other rowSet) bool {
	for i, word := range other {
		if word&s[i] != 0 {
			return true
		}
	}
	return false
}

func (s rowSet) without(other rowSet) rowSet {
	rest := make(rowSet, len(s))
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	return rest
}

// count is the number of its rows within a span.
func (s rowSet) count(within span) (n int) {
	for row := within.from; row < within.to; {
		width := min(64-row&63, within.to-row)
		n += bits.OnesCount64(s[row>>6] >> (row & 63) << (64 - width))
		row += width
	}
	return n
}

// weight gives each row a number that looks random. The fingerprint of some values is
// their weighted sum, so that of a difference is the difference of two fingerprints.
func weight(row int) uint64 { return scramble(uint64(row)+1) | 1 }

// scramble is the finalizer of SplitMix64.
func scramble(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (s rowSet) fingerprint() (sum uint64) {
	for _, word := range s {
		sum = scramble(sum+1) ^ word
	}
	return scramble(sum)
}
