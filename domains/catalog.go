package domains

const (
	// largest keeps a problem of a few short facts an object under the size of
	// file that the translator reads. Domains with more facts take less.
	largest = 1_000_000
	// lastFibonacci is the index of the last Fibonacci number below 2⁶³.
	lastFibonacci = 92
)

// catalog is a function so that a process which never asks pays nothing for it.
// Testing sizes stop where the paper's own programs would stop being quick.
func catalog() []Builtin {
	return []Builtin{
		{
			Name: "blocks_ontable", Summary: "put every block of some towers on the table",
			Unit: "blocks", MinSize: 2, MaxSize: largest, generate: blocksOnTable,
			Training: ten(2), Testing: spread(12, 69),
		},
		{
			Name: "corridor", Summary: "walk along a line to a marked place",
			Unit: "places", MinSize: 2, MaxSize: largest, generate: corridor,
			Training: ten(3), Testing: spread(13, 1000),
		},
		{
			Name: "fibonacci", Summary: "fill a vector with the Fibonacci numbers",
			Unit: "terms", MinSize: 2, MaxSize: lastFibonacci, generate: fibonacci,
			Training: ten(2), Testing: spread(12, lastFibonacci),
		},
		{
			Name: "find", Summary: "count the cells that hold a target number",
			Unit: "cells", MinSize: 1, MaxSize: largest, generate: find,
			Training: ten(2), Testing: spread(12, 1000),
		},
		{
			Name: "grid", Summary: "walk across a grid to a marked cell",
			Unit: "rows and columns", MinSize: 2, MaxSize: largest, generate: grid,
			Training: ten(2), Testing: spread(12, 1000),
		},
		{
			Name: "gripper", Summary: "carry every ball to the other room",
			Unit: "balls", MinSize: 1, MaxSize: largest, generate: gripper,
			Training: ten(2), Testing: spread(12, 1000),
		},
		{
			Name: "michalski_trains", Summary: "tell eastbound from westbound trains by their cars",
			Unit: "trains", MinSize: 1, MaxSize: largest / 10, generate: michalskiTrains,
			Training: ten(2), Testing: spread(12, 200),
		},
		{
			Name: "miconic", Summary: "take passengers to their floors in a lift",
			Unit: "passengers", MinSize: 1, MaxSize: largest / 2, generate: miconic,
			Training: ten(1), Testing: spread(12, 300),
		},
		{
			Name: "reverse", Summary: "reverse a vector by swaps",
			Unit: "cells", MinSize: 2, MaxSize: largest, generate: reverse,
			Training: ten(2), Testing: spread(12, 200),
		},
		{
			Name: "satellite", Summary: "calibrate instruments and take the wanted images",
			Unit: "images", MinSize: 1, MaxSize: largest / 2, generate: satellite,
			Training: ten(1), Testing: spread(12, 50),
		},
		{
			Name: "select", Summary: "select the smallest number of a vector",
			Unit: "cells", MinSize: 1, MaxSize: largest, generate: selectSmallest,
			Training: ten(2), Testing: spread(12, 1000),
		},
		{
			Name: "sieve_of_erathostenes", Summary: "strike out the composite numbers",
			Unit: "cells", MinSize: 5, MaxSize: largest, generate: sieve,
			Training: ten(6), Testing: spread(16, 200),
		},
		{
			Name: "sorting", Summary: "sort a vector by swaps",
			Unit: "cells", MinSize: 2, MaxSize: largest, generate: sorting,
			Training: ten(2), Testing: spread(12, 100),
		},
		{
			Name: "spanner", Summary: "collect spanners on a one-way path, then tighten every nut",
			Unit: "nuts", MinSize: 1, MaxSize: largest / 2, generate: spanner,
			Training: ten(1), Testing: spread(12, 200),
		},
		{
			Name: "triangular_sum", Summary: "fill a vector with the sums 1 + 2 + … + i",
			Unit: "terms", MinSize: 2, MaxSize: largest, generate: triangularSum,
			Training: ten(2), Testing: spread(12, 1000),
		},
		{
			Name: "visitall", Summary: "step on every cell of a grid",
			Unit: "rows and columns", MinSize: 2, MaxSize: 2000, generate: visitAll,
			Training: ten(2), Testing: spread(12, 60),
		},
	}
}

// ten lists consecutive sizes. Generators give some sizes a corner case, by
// remainder, so that ten in a row show every case whatever the seed.
func ten(first int) []int {
	sizes := make([]int, 10)
	for i := range sizes {
		sizes[i] = first + i
	}
	return sizes
}

// spread lists twenty sizes, evenly from first to last.
func spread(first, last int) []int {
	sizes := make([]int, 20)
	for i := range sizes {
		sizes[i] = first + (last-first)*i/(len(sizes)-1)
	}
	return sizes
}
