package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/planner/job"
	"bfgp/pointers"
)

// DefaultTaskTime is the default of both times in a Budget.
const DefaultTaskTime = 30 * time.Second

// Budget bounds the work on a set of tasks.
type Budget struct {
	Check   time.Duration // for following the improving steps of one task
	Solve   time.Duration // for the set-up and one search of one task
	Memory  int64         // bytes, shared by the threads; 0 is no limit
	Threads int           // tasks at a time
}

func (b Budget) limits(time time.Duration) sandbox.Limits {
	return sandbox.Limits{Time: time, Memory: b.Memory / int64(max(b.Threads, 1))}
}

// The findings that Check adds to those of package explore. Both fail a heuristic.
const (
	Faulty  explore.Finding = "faulty"   // it crashed, or passed a limit within one call
	TooSlow explore.Finding = "too slow" // hill climbing did not end in time
)

// Verdict is what a check made of a heuristic on one task.
type Verdict struct {
	Task    *pointers.Instance
	Finding explore.Finding
	explore.Stats
	Time time.Duration
	// Of a failure: what went wrong in a line, and the counterexample in full.
	Summary, Detail string
}

// Failed reports whether the heuristic is neither direct nor unrefuted on the task.
func (v *Verdict) Failed() bool { return v.Finding != explore.Direct && v.Finding != explore.Unrefuted }

// smallestFirst sorts a copy of the tasks by their objects, and then by their atoms.
func smallestFirst(tasks []*pointers.Instance) []*pointers.Instance {
	atoms := func(in *pointers.Instance) (n int) {
		for f := range in.Init {
			n += in.Init[f].Len + in.Goal.Wanted[f].Len
		}
		return n
	}
	return slices.SortedStableFunc(slices.Values(tasks), func(a, b *pointers.Instance) int {
		return cmp.Or(a.Size()-b.Size(), atoms(a)-atoms(b))
	})
}

// Check looks for a state that shows a heuristic not to be direct, smallest task
// first. It reports each verdict in that order, up to the first failure or until ctx ends.
func Check(ctx context.Context, h Heuristic, tasks []*pointers.Instance, budget Budget, report func(Verdict)) error {
	for v, err := range inOrder(ctx, smallestFirst(tasks), budget.Threads, func(ctx context.Context, in *pointers.Instance) (Verdict, error) {
		return checkTask(ctx, h, in, budget)
	}) {
		if err != nil {
			return err
		}
		if report(v); v.Failed() {
			break
		}
	}
	return nil
}

func checkTask(ctx context.Context, h Heuristic, in *pointers.Instance, budget Budget) (Verdict, error) {
	check, solve := cmp.Or(budget.Check, DefaultTaskTime), cmp.Or(budget.Solve, DefaultTaskTime)
	limits := budget.limits(max(check+solve, check)) // the sum may overflow
	// The check takes half of the memory, so that only the heuristic can pass the limit.
	request := job.Request{Instance: in, Check: check, CheckMemory: limits.Memory / 2, Search: explore.Options{Algorithm: explore.HillClimbing}}
	reply, err := h.run(ctx, request, limits)
	v := Verdict{Task: in, Finding: reply.Finding, Stats: reply.Stats, Time: reply.SetUp + reply.Time}
	switch {
	case err != nil:
	case v.Finding == explore.Unrefuted && reply.Stop != stop.Solved:
		v.Finding, v.Summary = TooSlow, fmt.Sprint("hill climbing did not reach the goal in ", solve)
		v.Detail = "The set-up or the calls are too slow, or the value falls by too little for each goal reached."
	case v.Failed():
		if v.Summary, v.Detail, err = describe(in, &reply); err != nil {
			err = corrupted(h, err)
		}
	}
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		v.Finding, v.Summary, v.Detail, err = Faulty, "the heuristic "+string(fault.Kind), fault.Detail, nil
	}
	return v, err
}

// inOrder works on a few tasks at a time, and yields their results in order until ctx ends.
func inOrder[R any](ctx context.Context, tasks []*pointers.Instance, threads int,
	work func(context.Context, *pointers.Instance) (R, error),
) iter.Seq2[R, error] {
	type outcome struct {
		result R
		err    error
	}
	return func(yield func(R, error) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		outcomes, next := make([]chan outcome, len(tasks)), make(chan int, len(tasks))
		for i := range tasks {
			outcomes[i] = make(chan outcome, 1)
			next <- i
		}
		close(next)
		for range max(threads, 1) {
			workers.Go(func() {
				for i := range next {
					var o outcome
					if ctx.Err() == nil {
						o.result, o.err = work(ctx, tasks[i])
					}
					outcomes[i] <- o
				}
			})
		}
		for _, done := range outcomes {
			if o := <-done; ctx.Err() != nil || !yield(o.result, o.err) {
				return
			}
		}
	}
}
