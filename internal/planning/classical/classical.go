// Package classical solves one PDDL task at a time by heuristic search: it joins
// the spaces of package state, the estimates of relax and the searches of explore.
package classical

import (
	"cmp"
	"context"
	"errors"
	"time"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Result is the end of a search.
type Result struct {
	Stop stop.Reason
	// Plan leads to the goal if Solved, and to the last state if Stuck. It has yet to pass the plan checker.
	Plan []pointers.Action
	// Optimal says that no plan is better by the problem's metric. If it is false, none need be.
	Optimal bool
	explore.Stats
	SetUp, Time time.Duration // of the heuristic's set-up, and of the search
}

// Solve searches for a plan, greedily unless the options name another order. The
// only error is relax.ErrTooLarge.
func Solve(ctx context.Context, in *pointers.Instance, b Builtin, options explore.Options) (Result, error) {
	start := time.Now()
	space := state.NewSpace(in)
	estimate, err := b.SetUp(ctx, space)
	if errors.Is(err, relax.ErrTooLarge) {
		return Result{}, err
	}
	setUp := time.Since(start)
	if err != nil {
		return Result{Stop: stop.Cancelled, SetUp: setUp}, nil
	}
	options.Algorithm, options.Preferred = cmp.Or(options.Algorithm, explore.Greedy), estimate.Preferred
	options.Unit = space.Unit()
	space.Watch(ctx)
	found := explore.Search(ctx, space, estimate.Value, options)
	cheapestPath := found.Stop == stop.Solved && options.Algorithm == explore.AStar && b.admissible() && found.Cost < explore.MaxCost
	return Result{
		Stop: found.Stop, Plan: space.Plan(found.Plan), Optimal: cheapestPath && space.PricesByMetric(),
		Stats: found.Stats, SetUp: setUp, Time: time.Since(start) - setUp,
	}, nil
}
