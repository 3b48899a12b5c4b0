package htn

import (
	"cmp"
	"context"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Builtin names a heuristic of this package. The empty name is the one that suits the search.
type Builtin string

// Builtins lists the names.
func Builtins() []Builtin { return []Builtin{"guided", "tdg", "lmcount"} }

// Search looks for a plan, greedily unless the options name another order. With
// neither a heuristic nor an order, it is Solve.
func (b Builtin) Search(ctx context.Context, in *pointers.Instance, options explore.Options) Result {
	if b == "" && options.Algorithm == "" {
		return Solve(ctx, in)
	}
	options.Algorithm = cmp.Or(options.Algorithm, explore.Greedy)
	return Search(ctx, in, b.heuristic(options.Algorithm), options)
}

// Optimal reports whether the plans of a search are the best by a problem's metric.
// A* with TDG finds the shortest, whatever actions cost.
func (b Builtin) Optimal(in *pointers.Instance, options explore.Options) bool {
	shortest := options.Algorithm == explore.AStar && (b == "" || b == "tdg")
	return shortest && state.NewSpace(in).PricesByLength()
}

func (b Builtin) heuristic(order explore.Algorithm) Heuristic {
	switch {
	case b == "guided", b == "" && order == explore.Greedy:
		return Guided
	case b == "lmcount":
		return Landmarks
	case b == "" && order == explore.DepthFirst:
		return InOrder
	default:
		return TDG
	}
}
