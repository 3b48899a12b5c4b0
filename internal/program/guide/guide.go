// Package guide lets a program guide the classical planner.
package guide

import (
	"context"

	"bfgp/internal/planning/classical"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

const (
	// slice is the least work that a run does between two reports. Later slices grow with
	// the run, since one slow quantifier must fit in one.
	slice = 1 << 20
	// workPerItem is that of copying an object or a fact from a state, and loading it.
	workPerItem = 30
	// Of a run that may never end, only so many actions are kept, and more for each item.
	mostRecorded, recordedPerItem = 1 << 20, 16
)

// Of returns the guide that runs a program from its first line. It is for one search at a time.
func Of(p *ram.Program) classical.Guide {
	m := ram.NewMachine(p)
	act := func(ctx context.Context, in *pointers.Instance, spend func(int64)) ([]pointers.Action, bool) {
		items := int64(suite.Extent(in))
		spend(workPerItem * items)
		status := run(ctx, m, in, mostRecorded+recordedPerItem*items, spend)
		if !m.Record && status != ram.OutOfBudget { // it is now known to end
			status = run(ctx, m, in, 0, spend)
		}
		if status == ram.OutOfBudget {
			return nil, false
		}
		return m.Plan(), status == ram.Solved
	}
	return classical.Guide{Act: act, Trusted: true}
}

// run ends as OutOfBudget only if ctx ends first, or if the task cannot be loaded.
func run(ctx context.Context, m *ram.Machine, in *pointers.Instance, recorded int64, spend func(int64)) ram.Status {
	m.Record, m.MostRecorded = true, recorded
	m.Watch(ctx)
	status := ram.OutOfBudget
	if m.Load(in) != nil {
		return status
	}
	for status == ram.OutOfBudget && ctx.Err() == nil {
		before := m.Work()
		status = m.RunFor(ctx, before+max(slice, before/2))
		spend(m.Work() - before)
	}
	return status
}
