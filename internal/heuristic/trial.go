package heuristic

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/planning/explore"
	"bfgp/internal/work/pool"
	"bfgp/pointers"
)

// Budget bounds the work on a set of tasks. A heuristic is any code, whose work
// cannot be counted, so these are times on the clock.
type Budget struct {
	Check   time.Duration // for following the improving steps of one task
	Solve   time.Duration // for the set-up and one search of one task
	Memory  int64         // bytes, shared by the tasks that run at a time; 0 is no limit
	Threads int           // tasks at a time
}

// Trial is what became of a heuristic on one task.
type Trial struct {
	Task    *pointers.Instance
	Finding explore.Finding // of a check, or Faulty
	explore.Stats
	Time time.Duration
	// Failure says in a line what went wrong, and Detail shows it. Both are empty if nothing did.
	Failure, Detail string

	length     int          // of the plan
	unsolvable bool         // there is no plan, which is no fault of the heuristic
	fault      sandbox.Kind // if Faulty
}

// Faulty is the finding for a heuristic that crashed, or passed a limit within one call.
const Faulty explore.Finding = "faulty"

// Failed reports whether the task counts against the heuristic.
func (t Trial) Failed() bool { return t.Failure != "" }

// A criterion is a way to judge heuristics.
type criterion interface {
	// try runs one trial within a task's budget. The error may be a *sandbox.Fault.
	try(ctx context.Context, h Heuristic, in *pointers.Instance, budget Budget) (Trial, error)
	// stopsAtFailure says that the tasks after a failed one are not tried.
	stopsAtFailure() bool
	// feedback tells a model of the trials so far, out of a total.
	feedback(trials []Trial, total int) (summary, detail string)
	// compare ranks two lists of as many passed trials. The lesser is better.
	compare(a, b []Trial) int
}

// tryAll tries a heuristic on a few tasks at a time, and reports the trials in
// order. It leaves out those that had not ended when ctx did.
func tryAll(ctx context.Context, c criterion, h Heuristic, tasks []*pointers.Instance, budget Budget, report func(Trial)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := max(min(budget.Threads, len(tasks)), 1)
	budget.Memory /= int64(workers)
	// An error waits for its turn too, since an earlier task may end the run.
	type outcome struct {
		trial Trial
		err   error
	}
	enough := errors.New("no more trials are wanted")
	err := pool.Ordered(workers, len(tasks), len(tasks), func(_, i int) (outcome, error) {
		t, err := tryOne(ctx, c, h, tasks[i], budget)
		return outcome{t, err}, ctx.Err()
	}, func(o outcome) error {
		if o.err == nil {
			report(o.trial)
		}
		if o.err == nil && !(o.trial.Failed() && c.stopsAtFailure()) {
			return nil
		}
		cancel()
		return cmp.Or(o.err, enough)
	})
	if errors.Is(err, enough) || errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// tryOne makes whatever the heuristic does wrong the trial's failure.
func tryOne(ctx context.Context, c criterion, h Heuristic, in *pointers.Instance, budget Budget) (Trial, error) {
	t, err := c.try(ctx, h, in, budget)
	t.Task = in
	fault, faulty := errors.AsType[*sandbox.Fault](err)
	if !faulty {
		return t, err
	}
	t.Finding, t.fault = Faulty, fault.Kind
	t.Failure, t.Detail = "the heuristic "+string(fault.Kind), fault.Detail
	return t, nil
}

// smallestFirst sorts a copy of the tasks by their objects, and then by their initial
// tasks if they are hierarchical, or else by their atoms.
func smallestFirst(tasks []*pointers.Instance) []*pointers.Instance {
	extent := func(in *pointers.Instance) (n int) {
		if in.Network != nil {
			return len(in.Network.Subtasks)
		}
		for f := range in.Init {
			n += in.Init[f].Len + in.Goal.Wanted[f].Len
		}
		return n
	}
	return slices.SortedStableFunc(slices.Values(tasks), func(a, b *pointers.Instance) int {
		return cmp.Or(a.Size()-b.Size(), extent(a)-extent(b))
	})
}
