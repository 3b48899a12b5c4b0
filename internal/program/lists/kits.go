package lists

import (
	"slices"
	"strings"

	"bfgp/domains/vectors"
)

// Kit is a part of the domain that is small enough to search. The cost of a
// search is a power of its instructions, and most jobs either compute with one
// pointer or compare and move with two.
type Kit struct {
	Actions, Tests []string // the names of the schemas and the functions
	Pointers       int      // over cells
	Weight         int64    // the larger, the less effort it deserves
}

// Kits lists the parts to search for a program of the given form. The last holds all the others.
func Kits(form vectors.Form) []Kit {
	const (
		folding  = "load add subtract multiply take-max take-min increment decrement reset load-index negate square "
		changing = "store exchange add-to subtract-from scale "
		reading  = "value result even-input even-index second-argument "
	)
	computing, moving, tests := folding, "load subtract load-index increment reset", reading
	switch form {
	case vectors.InPlace:
		computing, moving = folding+changing, "swap"
	case vectors.Appended:
		computing, moving = folding+changing+"append append-result cross-out", "append cross-out"
	default:
	}
	kit := func(actions, tests string, pointers int, weight int64) Kit {
		return Kit{slices.Compact(slices.Sorted(strings.FieldsSeq(actions))), strings.Fields(tests), pointers, weight}
	}
	return []Kit{
		kit(computing, tests, 1, 1),
		kit(moving, "value even-input even-index", 2, 1),
		kit(computing+" "+moving, tests, 2, 2),
		kit(computing+" "+moving+" "+changing+"swap cross-out", tests+"crossed-out index-of", 3, 8),
	}
}
