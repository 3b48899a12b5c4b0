package pseudo_test

import (
	"context"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// outcome is what a run shows.
type outcome struct {
	status ram.Status
	plan   []pointers.Action
}

func run(p *ram.Program, in *pointers.Instance, steps int64) outcome {
	m := ram.NewMachine(p)
	m.Record = true
	if err := m.Load(in); err != nil {
		panic(err)
	}
	status := m.Run(context.Background(), steps)
	return outcome{status, m.Plan()}
}

// agrees compares two runs. Endless ones are cut off at different places, so
// one's plan need only begin the other's.
func (a outcome) agrees(b outcome) bool {
	endless := func(o outcome) bool { return o.status == ram.Infinite || o.status == ram.OutOfBudget }
	n := min(len(a.plan), len(b.plan))
	same := slices.EqualFunc(a.plan[:n], b.plan[:n], func(x, y pointers.Action) bool {
		return x.Schema == y.Schema && slices.Equal(x.Args, y.Args)
	})
	return same && (a.status == ram.OutOfBudget || endless(a) && endless(b) || a.status == b.status && len(a.plan) == len(b.plan))
}
