package bfgp

import (
	"slices"

	"bfgp/pointers"
)

// holdsData reports whether objects have numbers other than resources: those,
// like fuel and distances, that an action tests or reads as it counts one up or down.
func holdsData(d *pointers.Domain) bool {
	resource := make([]bool, len(d.Functions))
	for _, s := range d.Schemas {
		atoms, counts := slices.Collect(s.Pre.Atoms()), false
		for _, e := range s.Effects {
			if e.Op == pointers.Increase || e.Op == pointers.Decrease {
				atoms, counts = slices.AppendSeq(append(atoms, e.Atom), e.Value.Atoms()), true
			}
		}
		for _, atom := range atoms {
			resource[atom.Func] = resource[atom.Func] || counts
		}
	}
	for f, fn := range d.Functions {
		if fn.Kind == pointers.Number && len(fn.Params) > 0 && !resource[f] {
			return true
		}
	}
	return false
}
