package guide

import (
	"context"
	"math"

	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

const (
	// looks is how often a run's progress is looked at within its patience.
	looks = 4
	// workPerRestartedItem is that of starting again on a task that is loaded.
	workPerRestartedItem = 2
)

// Limits say after how much work a run is given up.
type Limits struct {
	Patience int64 // since it last came nearer to the goal; it grows to half of the work until then
	Total    int64
}

// Attempt is how far a run came.
type Attempt struct {
	Solved  bool
	GivenUp bool              // a limit ended it, so more work may take it further
	Unmet   int64             // the least distance to the goal that was seen
	Plan    []pointers.Action // as many actions as it had taken by then
	Work    int64
}

// Runner tries programs that may never end on one task.
type Runner struct {
	in      *pointers.Instance
	items   int64
	machine *ram.Machine // nil until the task is loaded
	spend   func(int64)
}

// NewRunner reports the work of all runs to spend.
func NewRunner(in *pointers.Instance, spend func(int64)) *Runner {
	return &Runner{in: in, items: int64(suite.Extent(in)), spend: spend}
}

// Try runs a program from the task's initial state. If that cannot be loaded, it comes nowhere.
func (r *Runner) Try(ctx context.Context, p *ram.Program, limits Limits) Attempt {
	if !r.load(ctx, p) {
		return Attempt{Unmet: math.MaxInt64}
	}
	m := r.machine
	mostActions := mostRecorded + recordedPerItem*r.items
	least, length, status := m.Unmet(), int64(0), ram.OutOfBudget
	end := min(limits.Patience, limits.Total)
	for status == ram.OutOfBudget && m.Work() < end && m.Actions() < mostActions && ctx.Err() == nil {
		before := m.Work()
		status = m.RunFor(ctx, before+min(limits.Patience/looks, max(slice, before/looks)))
		r.spend(m.Work() - before)
		if unmet := m.Unmet(); unmet < least || status == ram.Solved {
			least, length = unmet, m.Actions()
			end = min(m.Work()+max(limits.Patience, m.Work()/2), limits.Total)
		}
	}
	plan := m.Plan()[:min(length, m.Actions())] // it may have taken some back
	return Attempt{Solved: status == ram.Solved, GivenUp: status == ram.OutOfBudget, Unmet: least, Plan: plan, Work: m.Work()}
}

func (r *Runner) load(ctx context.Context, p *ram.Program) bool {
	if r.machine != nil {
		r.spend(workPerRestartedItem * r.items)
		r.machine.Reprogram(p)
		return true
	}
	r.spend(workPerItem * r.items)
	m := ram.NewMachine(p)
	m.Record = true
	m.Watch(ctx)
	if m.Load(r.in) != nil {
		return false
	}
	r.machine = m
	return true
}
