package family

import (
	"context"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/classical"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// FirstUnsolvable returns an instance that is proved to have no plan, or nil. The cheap
// proofs are tried on all instances before the dearer ones, within one effort.
func FirstUnsolvable(ctx context.Context, instances []*pointers.Instance) *pointers.Instance {
	var work Effort
	going := func() bool { return work < doubtEffort && ctx.Err() == nil }
	for _, in := range instances {
		if !going() {
			return nil
		}
		relaxed, err := relax.Ground(ctx, in, mostRelaxed)
		if err != nil {
			work += mostRelaxed * workPerEffect
			continue
		}
		work += Effort(relaxed.Size()) * workPerEffect
		evaluator := relaxed.NewEvaluator()
		evaluator.ReadState(state.New(in))
		if _, reachable := evaluator.Max(); !reachable {
			return in
		}
	}
	open := slices.Clone(instances)
	for effort := Quick / 4; len(open) > 0; effort *= 4 {
		var undecided []*pointers.Instance
		for _, in := range open {
			if !going() {
				return nil
			}
			found, spent := classical.Bounded(ctx, in, int64(min(effort, doubtEffort-work)))
			work += Effort(spent)
			if found.Stop == stop.Exhausted {
				return in
			}
			if found.Stop == stop.OutOfEffort {
				undecided = append(undecided, in)
			}
		}
		open = undecided
	}
	return nil
}
