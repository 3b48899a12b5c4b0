package pattern

import (
	"slices"

	"bfgp/pointers"
)

// These keep the table of a pattern small, in an exported program too.
const (
	maxSpellings = 1024 // an "or" of four comparisons, or a sum of five fluents
	maxSymbols   = 128
)

// orders counts the spellings of f, repeated ones too, up to just over maxSpellings.
func (f Form) orders() int {
	n := 1
	for i, part := range f.Parts {
		n *= part.orders()
		if f.Kind.commutes() || f.Kind == Compare {
			n *= i + 1
		}
		n = min(n, maxSpellings+1)
	}
	return n
}

// spellings lists the distinct ways to write f, itself first.
func (f Form) spellings() (all [][]Symbol) {
	for _, order := range f.reordered() {
		starts := [][]Symbol{{order.Symbol}}
		for _, part := range order.Parts {
			var longer [][]Symbol
			for _, end := range part.spellings() {
				for _, start := range starts {
					longer = append(longer, slices.Concat(start, end))
				}
			}
			starts = longer
		}
		for _, spelling := range starts {
			if !slices.ContainsFunc(all, func(known []Symbol) bool { return slices.Equal(known, spelling) }) {
				all = append(all, spelling)
			}
		}
	}
	return all
}

// reordered lists f with its own parts in each order that means the same.
func (f Form) reordered() []Form {
	orders := []Form{f}
	if f.Kind == Compare {
		orders = append(orders, Comparison(f.Parts[1], mirrored(f.Rel), f.Parts[0]))
	}
	// Each order of the first i parts gives i more, by exchanging part i with one of them.
	for i := 1; f.Kind.commutes() && i < len(f.Parts); i++ {
		for _, known := range orders {
			for j := range i {
				parts := slices.Clone(known.Parts)
				parts[i], parts[j] = parts[j], parts[i]
				orders = append(orders, Form{f.Symbol, parts})
			}
		}
	}
	return orders
}

// mirrored is the relation of b to a.
func mirrored(rel pointers.Relation) pointers.Relation {
	if oneWay := rel&pointers.NotEqual != 0 && rel&pointers.NotEqual != pointers.NotEqual; oneWay {
		return rel ^ pointers.NotEqual
	}
	return rel
}
