package pseudo

import "bfgp/ram"

// Flat recovers any program in the way that only a very deep one is.
func Flat(p *ram.Program) *Tree { return flat(p) }
