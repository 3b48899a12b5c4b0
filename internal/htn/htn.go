// Package htn solves total-order hierarchical tasks by progression: it
// decomposes the first task of a network, or takes it if it is an action, until
// none is left and the goal holds. The searches are those of package explore.
//
// Nothing is grounded in advance, networks share their tails, and nothing
// recurses on the depth of a plan. Results depend on no name and no clock.
//
// The package is compiled into the process that runs a user's heuristic, so it
// imports only the standard library, pointers, explore and state.
package htn

import (
	"context"
	"iter"
	"math"

	"bfgp/internal/explore"
	"bfgp/pointers"
)

// Result is the end of a search.
type Result struct {
	Stop explore.Stop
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

// search cuts loops, unless it is an A*, whose order does not fall into them. A
// plan can need a loop, so a search that cut one and found nothing starts again
// and allows one more.
func search(ctx context.Context, s *summary, heuristic Heuristic, options explore.Options) (result Result) {
	cutsLoops := options.Algorithm == explore.Greedy || options.Algorithm == explore.DepthFirst
	for allowed := 0; ; allowed++ {
		sp, cut := newSpace(s), false
		estimate := heuristic(sp)
		found := explore.Search(ctx, sp, func() float64 {
			switch {
			case sp.dead:
				return math.Inf(1)
			case sp.Goal():
				return 0
			}
			h := estimate()
			if cutsLoops && h < math.Inf(1) && sp.loops() > allowed {
				cut = true
				return math.Inf(1)
			}
			return h
		}, options)
		result.count(found.Stats)
		if result.Stop = found.Stop; found.Stop == explore.Solved {
			result.Plan = sp.decomposition(found.Plan)
		}
		if found.Stop != explore.Exhausted || !cut {
			return result
		}
	}
}

// turn is the work that one search of Solve does before the other goes on.
const turn = 1 << 16

// Solve is the default planner. Greedy search, which finds shorter plans and gets
// out of traps, takes turns with depth-first search, which is quickest where the
// methods are a recipe. Turns are of counted work, so the result repeats.
func Solve(ctx context.Context, in *pointers.Instance) (result Result) {
	ctx, cancel := context.WithCancel(ctx)
	s := summarize(in)
	start := func(heuristic Heuristic, algorithm explore.Algorithm) (resume func() (struct{}, bool), stop func()) {
		return iter.Pull(func(pause func(struct{}) bool) {
			budget := int64(turn)
			found := search(ctx, s, func(sp *Space) explore.Heuristic {
				estimate := heuristic(sp)
				return func() float64 {
					if budget, sp.work = budget-sp.work, 0; budget < 0 {
						budget += turn
						pause(struct{}{})
					}
					return estimate()
				}
			}, explore.Options{Algorithm: algorithm})
			if result.count(found.Stats); result.Stop == "" {
				result.Stop, result.Plan = found.Stop, found.Plan
			}
		})
	}
	greedy, stopGreedy := start(Guided, explore.Greedy)
	depthFirst, stopDepthFirst := start(InOrder, explore.DepthFirst)
	for result.Stop == "" {
		if _, going := greedy(); going {
			depthFirst()
		}
	}
	cancel()
	stopGreedy()
	stopDepthFirst()
	return result
}
