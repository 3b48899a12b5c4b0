//go:build !linux || !cgo

package memory

// SpareAddresses has nothing to do without Linux's C library.
func SpareAddresses() {}
