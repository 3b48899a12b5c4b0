package heuristic

import (
	"cmp"
	"context"
	"fmt"

	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// TooSlow is the finding when neither the check nor hill climbing ended in time.
const TooSlow explore.Finding = "too slow"

// Check looks for a state that shows a heuristic not to be direct, smallest task
// first. It reports each trial in that order, up to the first failure or until ctx ends.
func Check(ctx context.Context, h Heuristic, tasks []*pointers.Instance, budget Budget, report func(Trial)) error {
	return tryAll(ctx, directness{}, h, smallestFirst(tasks), budget, report)
}

// directness wants every state that improving steps reach to have an improving successor.
type directness struct{}

func (directness) stopsAtFailure() bool { return true }

func (directness) compare(_, _ []Trial) int { return 0 }

func (directness) try(ctx context.Context, h Heuristic, in *pointers.Instance, budget Budget) (Trial, error) {
	check, solve := cmp.Or(budget.Check, DefaultTaskTime), cmp.Or(budget.Solve, DefaultTaskTime)
	limits := sandbox.Limits{Time: max(check+solve, check), Memory: budget.Memory} // the sum may overflow
	// The check takes half of the memory, so that only the heuristic can pass the limit.
	request := job.Request{Instance: in, Check: check, CheckMemory: limits.Memory / 2, Search: explore.Options{Algorithm: explore.HillClimbing}}
	reply, err := h.run(ctx, request, limits)
	if err != nil {
		return Trial{}, err
	}
	t := Trial{Finding: reply.Finding, Stats: reply.Stats, Time: reply.SetUp + reply.Time}
	refuted := t.Finding != explore.Direct && t.Finding != explore.Unrefuted
	switch {
	case refuted:
		t.Failure, t.Detail, err = describe(ctx, in, &reply)
		if err != nil && ctx.Err() != nil {
			return t, ctx.Err()
		} else if err != nil {
			return t, corrupted(h, err)
		}
	case t.Finding == explore.Unrefuted && reply.Stop != stop.Solved:
		t.Finding, t.Failure = TooSlow, fmt.Sprint("hill climbing did not reach the goal in ", solve)
		t.Detail = "The set-up or the calls are too slow, or the value falls by too little for each goal reached."
	}
	return t, nil
}

func (directness) feedback(trials []Trial, total int) (summary, detail string) {
	score := scoreOf(trials)
	passed, unrefuted := len(score.Passed), score.Unrefuted()
	if passed == len(trials) {
		return fmt.Sprintf("It is direct on %d of %d tasks, and unrefuted on %d.", passed-unrefuted, total, unrefuted), ""
	}
	t := trials[passed]
	return fmt.Sprintf("It passed %d of %d tasks. On the next, with %d objects, the check found: %s.", passed, total, t.Task.Size(), t.Failure), showFailure(t)
}
