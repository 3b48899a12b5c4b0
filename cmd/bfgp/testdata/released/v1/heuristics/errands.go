// Package heuristic uses every name of package network, and panics if one has
// changed its meaning. It is for ../transcripts/errands.
package heuristic

import (
	"slices"

	"bfgp/internal/network"
	"bfgp/internal/task"
)

func expect(holds bool, what string) {
	if !holds {
		panic(what + " has changed")
	}
}

func New(t *task.Task, h *network.Hierarchy) func(network.List) float64 {
	visit := h.Kind("VISIT")
	var (
		initial       network.List = h.Initial()
		first, second network.Task = initial.First(), initial.Rest().First()
	)
	expect(h.NumKinds() == 2 && h.Kind("walk") == 1-visit, "Kind or NumKinds")
	expect(initial.Len() == 2 && !initial.Empty() && initial.Rest().Rest().Empty(), "Len, Rest or Empty")
	expect(slices.Equal(slices.Collect(initial.All()), []network.Task{first, second}), "All")
	expect(first.Kind() == visit && first.NumArgs() == 1, "Kind or NumArgs")
	expect(t.Predicate("road").Holds(t.Constant("home"), first.Arg(0)), "Arg")
	expect(first.ID() != second.ID() && first.ID() == initial.First().ID(), "ID")

	visits := network.Fold(h, 0, func(first network.Task, rest int) int {
		if first.Kind() == visit {
			rest++
		}
		return rest
	})
	return func(n network.List) float64 {
		expect(visits(n) == n.Len(), "Fold")
		return float64(visits(n))
	}
}
