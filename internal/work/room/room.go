// Package room grows the slices that serve one problem after another.
//
// Problems tend to come in growing sizes. Append would copy such a slice dozens
// of times and write all of each copy, at a page fault for every 4 KiB. Memory that
// is reserved and not yet written costs nothing, so a small slice gets plenty.
package room

import "unsafe"

// plenty is the size in bytes up to which a slice grows fourfold. Beyond it the
// reserve would count against a memory limit.
const plenty = 1 << 19

// For returns s, or a copy of it, with room for n more elements.
func For[T any](s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return grown(s, n)
}

func grown[T any](s []T, n int) []T {
	size := int(unsafe.Sizeof(*new(T)))
	larger := make([]T, len(s), max(len(s)+n, cap(s)+cap(s)/4, min(4*cap(s), plenty/size)))
	copy(larger, s)
	return larger
}
