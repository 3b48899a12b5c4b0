// Package htn solves total-order hierarchical tasks by progression: it
// decomposes the first task of a network, or takes it if it is an action, until
// none is left and the goal holds. The searches are those of package explore.
//
// Nothing is grounded in advance, networks share their tails, and nothing
// recurses on the depth of a plan. Results depend on no name and no clock.
//
// The package is compiled into the process that runs a user's heuristic, so it
// imports only the standard library and other packages that are.
package htn

import (
	"context"
	"math"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Result is the end of a search.
type Result struct {
	Stop stop.Reason
	Plan *pointers.Decomposition // nil unless Solved
	explore.Stats
}

func (r *Result) count(s explore.Stats) {
	r.Expanded, r.Evaluated = r.Expanded+s.Expanded, r.Evaluated+s.Evaluated
}

// Search runs one search with one heuristic.
func Search(ctx context.Context, in *pointers.Instance, h Heuristic, options explore.Options) Result {
	return search(ctx, summarize(in), h, options)
}

// search cuts hopeless nodes and loops. A plan can need a loop, so a search that cut
// one and found nothing starts again and allows one more. A* instead expects an action
// from each loop, which loses no shortest plan: a loop that adds none can be left out.
func search(ctx context.Context, s *summary, heuristic Heuristic, options explore.Options) (result Result) {
	cutsLoops := options.Algorithm == explore.Greedy || options.Algorithm == explore.DepthFirst
	for allowed := 0; ; allowed++ {
		sp, cut := newSpace(ctx, s), false
		estimate := heuristic(sp)
		found := explore.Search(ctx, sp, func() float64 {
			switch {
			case sp.dead:
				return math.Inf(1)
			case sp.Goal():
				return 0
			case sp.outlook.hopeless():
				return math.Inf(1)
			}
			h := estimate()
			switch loops := sp.loops(); {
			case loops <= allowed || math.IsInf(h, 1):
				return h
			case cutsLoops:
				cut = true
				return math.Inf(1)
			default:
				return max(h, float64(loops))
			}
		}, options)
		result.count(found.Stats)
		result.Stop = found.Stop
		if found.Stop == stop.Solved {
			result.Plan = sp.decomposition(found.Plan)
		}
		if found.Stop != stop.Exhausted || !cut {
			return result
		}
	}
}
