package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// searchBound is the bound on sums in BFGP++ text while searching. It stops
// counters early; solutions are checked under the real one.
const searchBound = 100

// Examples is the set of instances that a program must solve, smallest first.
// Searches that take turns may share one.
type Examples struct {
	all   []*example
	bound int64
	// The last program to solve them all, which is asked about several times.
	solution *ram.Program
	steps    int64
	given    *Examples // as they were before any Add, and so the same in every shard
}

type example struct {
	*pointers.Instance
	judge   *ram.Machine
	budget  int64 // steps
	relaxed relaxation
}

// NewExamples loads instances of one domain.
func NewExamples(instances []*pointers.Instance) (*Examples, error) {
	if len(instances) == 0 {
		return nil, errors.New("there are no examples to learn from")
	}
	x := &Examples{bound: searchBound}
	for _, in := range instances {
		if err := x.Add(in); err != nil {
			return nil, err
		}
	}
	x.given = &Examples{all: slices.Clone(x.all), bound: x.bound}
	return x, nil
}

// Add makes every later solution solve one more instance.
func (x *Examples) Add(in *pointers.Instance) error {
	e := &example{Instance: in, judge: ram.NewMachine(&ram.Program{Domain: in.Domain})}
	if err := e.judge.Load(in); err != nil {
		return err
	}
	largest := int64(0)
	for _, list := range [...][]pointers.Facts{in.Init, in.Goal.Wanted} {
		for _, facts := range list {
			for _, value := range facts.Values {
				largest = max(largest, min(value, pointers.DefaultBound-1))
			}
		}
	}
	x.bound = max(x.bound, largest+1)
	e.budget = StepBudget(in) + 4*min(largest, 1000)
	i := len(x.all)
	for i > 0 && x.all[i-1].Size() > in.Size() {
		i--
	}
	x.all, x.solution = slices.Insert(x.all, i, e), nil
	return nil
}

// StepBudget is the most steps that a synthesized program may take on an
// instance: enough for three loops, one within another, over all its objects.
func StepBudget(in *pointers.Instance) int64 {
	n := int64(min(max(in.Size(), 1), 1000) + 1)
	return 8 * n * n * n
}

// Instances lists the examples, smallest first.
func (x *Examples) Instances() []*pointers.Instance {
	instances := make([]*pointers.Instance, len(x.all))
	for i, e := range x.all {
		instances[i] = e.Instance
	}
	return instances
}

func (e *example) run(ctx context.Context, p *ram.Program) bool {
	e.judge.Reprogram(p)
	return e.judge.Run(ctx, e.budget) == ram.Solved
}

// failing returns the smallest example that a program does not solve, or nil.
// It also returns the steps that finding out took.
func (x *Examples) failing(ctx context.Context, p *ram.Program) (failed *example, steps int64) {
	if p == x.solution {
		return nil, x.steps
	}
	for _, e := range x.all {
		solved := e.run(ctx, p)
		if steps += e.judge.Steps(); !solved {
			return e, steps
		}
	}
	x.solution, x.steps = p, steps
	return nil, steps
}

// Solves reports whether a program solves all the examples, and in how many steps.
func (x *Examples) Solves(ctx context.Context, p *ram.Program) (steps int64, solved bool) {
	failed, steps := x.failing(ctx, p)
	return steps, failed == nil
}

// Score says how near a partial solution is.
type Score struct {
	Solved  int
	Unmet   int64              // the distance to the goals of the other examples
	Failing *pointers.Instance // the smallest of those
}

// Beats prefers more examples solved, then less distance.
func (s Score) Beats(t Score) bool {
	return s.Solved > t.Solved || s.Solved == t.Solved && s.Unmet < t.Unmet
}

// Score runs a program of any length on every example. Those that it has not
// solved when ctx ends count as failed.
func (x *Examples) Score(ctx context.Context, p *ram.Program) (s Score) {
	// A run that only describes a result is brief, but may go through each line often.
	const most, perLine = 10_000_000, 1000
	for _, e := range x.all {
		e.judge.Reprogram(p)
		e.judge.Watch(ctx)
		if e.judge.RunFor(ctx, min(max(e.budget, perLine*int64(len(p.Lines))), most)) == ram.Solved {
			s.Solved++
		} else {
			s.Unmet, s.Failing = s.Unmet+e.judge.Unmet(), cmp.Or(s.Failing, e.Instance)
		}
	}
	return s
}

// WantAtoms reports whether any goal names a predicate, which a program could read.
func (x *Examples) WantAtoms() bool {
	for _, e := range x.all {
		for f, facts := range e.Goal.Wanted {
			if facts.Len > 0 && e.Domain.Functions[f].Kind == pointers.Predicate {
				return true
			}
		}
	}
	return false
}
