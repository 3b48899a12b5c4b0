package heuristic

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// coverage wants every task solved by a search, and then few states evaluated.
// It is a baseline, so the model learns only the count, and of any crash.
type coverage struct{ search explore.Options }

func (coverage) stopsAtFailure() bool { return false }

func (c coverage) try(ctx context.Context, h Heuristic, in *pointers.Instance, budget Budget) (Trial, error) {
	r, err := Solve(ctx, in, h, c.search, sandbox.Limits{Time: cmp.Or(budget.Solve, DefaultTaskTime), Memory: budget.Memory})
	t := Trial{Stats: r.Stats}
	if r.Stop != stop.Solved {
		t.Failure = "the search found no plan"
	}
	return t, err
}

func (c coverage) feedback(trials []Trial, total int) (summary, detail string) {
	summary = fmt.Sprintf("With it, %s solved %d of %d tasks.", searchName(c.search.Algorithm), len(scoreOf(trials).Passed), total)
	crash := slices.IndexFunc(trials, func(t Trial) bool { return t.fault == sandbox.Crashed })
	if crash < 0 {
		return summary, ""
	}
	return summary, refine.Fence("text", trials[crash].Failure+":\n"+trials[crash].Detail)
}

func (coverage) compare(a, b []Trial) int {
	evaluated := func(trials []Trial) (states int64) {
		for _, t := range trials {
			states += t.Evaluated
		}
		return states
	}
	return cmp.Compare(evaluated(a), evaluated(b))
}
