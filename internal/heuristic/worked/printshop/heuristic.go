// Package heuristic is for jobs that each need a warm press with their ink.
package heuristic

import (
	"math"

	"bfgp/internal/network"
	"bfgp/internal/task"
)

// New counts the decompositions left: exact for the job in hand,
// and at its worst for later ones, so that beginning a job never looks bad.
func New(t *task.Task, h *network.Hierarchy) func(network.List) float64 {
	h.AllowUnbound()
	produce, prepare := h.Kind("produce"), h.Kind("prepare")
	takes, loaded, warm := t.Predicate("takes"), t.Predicate("loaded"), t.Predicate("warm")
	later := network.Fold(h, 0.0, func(first network.Task, rest float64) float64 {
		if first.Kind() == produce {
			return rest + 4
		}
		return rest
	})
	return func(n network.List) float64 {
		value, first := later(n), n.First()
		if first.Kind() != prepare {
			return value
		}
		switch press, ink := first.Arg(0), first.Arg(1); {
		case press < 0 || ink < 0: // the next step binds it
			return value + 3.5
		case loaded.Holds(press, ink) && warm.Holds(press):
			return value + 1
		case loaded.Holds(press, ink):
			return value + 2
		case takes.Holds(press, ink):
			return value + 3 // a swap cools the press
		}
		return math.Inf(1)
	}
}
