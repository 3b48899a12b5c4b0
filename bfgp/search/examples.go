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
	x.all = slices.Insert(x.all, i, e)
	return nil
}

// StepBudget is the most steps that a synthesized program may take on an
// instance: enough for three loops, one within another, over all its objects.
func StepBudget(in *pointers.Instance) int64 {
	n := int64(min(in.Size(), 1000) + 1)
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
	for _, e := range x.all {
		solved := e.run(ctx, p)
		if steps += e.judge.Steps(); !solved {
			return e, steps
		}
	}
	return nil, steps
}

// Solves reports whether a program solves all the examples, and in how many steps.
func (x *Examples) Solves(ctx context.Context, p *ram.Program) (steps int64, solved bool) {
	failed, steps := x.failing(ctx, p)
	return steps, failed == nil
}

// briefly bounds the runs that only describe a result, since a user may be waiting after Ctrl-C.
const briefly = 10_000_000

func (e *example) solvedBriefly(p *ram.Program) bool {
	e.judge.Reprogram(p)
	status := ram.OutOfBudget
	for status == ram.OutOfBudget && e.judge.Work() < min(e.budget, briefly) {
		status = e.judge.Resume(e.judge.Steps() + 1<<12)
	}
	return status == ram.Solved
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

// Score runs a program on every example.
func (x *Examples) Score(p *ram.Program) (s Score) {
	for _, e := range x.all {
		if e.solvedBriefly(p) {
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
