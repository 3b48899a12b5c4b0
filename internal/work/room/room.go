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
	larger := make([]T, len(s), max(len(s)+n, cap(s)+cap(s)/4, min(4*cap(s), plentyOf[T]())))
	copy(larger, s)
	return larger
}

func plentyOf[T any]() int { return plenty / int(unsafe.Sizeof(*new(T))) }

// Zeroed returns n zero elements, in s's memory if they fit.
func Zeroed[T any](s []T, n int) []T { return Padded(s[:0], n) }

// Padded returns s, or a copy of it, with zeros added until it has at least n elements.
func Padded[T any](s []T, n int) []T {
	old, fresh := len(s), n > cap(s)
	if n <= old {
		return s
	}
	s = For(s, n-old)[:n]
	// Fresh memory is zero already. But a page that is read before it is written faults twice, and
	// the second time interrupts the other cores. Only in a large slice may many pages go unused.
	if !fresh || n <= plentyOf[T]() {
		clear(s[old:])
	}
	return s
}
