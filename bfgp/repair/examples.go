package repair

import (
	"context"
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// example is one of the suite's, with what is known of it before any edit.
type example struct {
	*suite.Example
	suite  *suite.Suite
	solved bool  // by the given program
	unmet  int64 // at the start
	budget int64 // steps; an edit that needs more is not a repair
	growth int64 // or more than so many times its steps on a smaller example
	// enlarged marks the growth test, which has no goal. It is the dearest to run, so it comes last.
	enlarged bool
	exploded totals // of a growth test: those of a solution that failed it
}

// allowance is the steps of a run here, by a program that has solved another example in so many.
func (e *example) allowance(longest int64) int64 {
	if e.enlarged {
		return e.budget
	}
	return max(e.budget, growth*longest, min(e.growth*longest, mostDoubled))
}

// arrange runs p on the instances, smallest first, and gives each a budget of
// steps for programs like p.
func arrange(ctx context.Context, p *ram.Program, instances []*pointers.Instance) ([]example, error) {
	s, err := suite.New(instances)
	if err != nil {
		return nil, err
	}
	perLine := int64(finiteStepsPerLine)
	if changesNumbers(s.Domain) {
		perLine = countingStepsPerLine
	}
	var examples []example
	patience, longest := int64(firstPatience), int64(0)
	for _, x := range s.Examples() {
		size := int64(x.Size() + 2)
		e := example{Example: x, suite: s, budget: perLine * int64(len(p.Lines)+4) * size * (1 + size/8)}
		e.growth = growth
		if len(p.Procedures) > 0 && len(examples) > 0 {
			e.growth <<= min(x.Size()-examples[len(examples)-1].Size(), mostDoublings)
		}
		x.Inspect(ctx, p, suite.Inspection{Look: func(start *ram.Machine, _ suite.Run) { e.unmet = start.Unmet() }})
		run := x.Run(ctx, p, max(e.allowance(longest), patience))
		e.solved = run.Solved()
		switch run.Status {
		case ram.Solved, ram.Incorrect:
			e.budget, longest = max(e.budget, editedSlowdown*run.Steps), max(longest, run.Steps)
		case ram.OutOfBudget:
			patience = 0
		default:
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// changesNumbers reports whether a run can go on for ever without repeating a state.
func changesNumbers(d *pointers.Domain) bool {
	return slices.ContainsFunc(d.Schemas, func(s pointers.Schema) bool {
		return slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return d.Functions[e.Atom.Func].Kind == pointers.Number })
	})
}

// machines keeps examples loaded for one worker: all of them, unless they are many.
type machines [64]struct {
	*ram.Machine
	holds int
}

// on returns a machine that holds example i, and makes one if need be.
func (ms *machines) on(examples []example, i int, create func() *ram.Machine) *ram.Machine {
	m := &ms[i%len(ms)]
	if m.Machine != nil && m.holds == i {
		return m.Machine
	}
	// The marks of the program that it last ran may be too large for this example.
	if m.Machine == nil || m.Load(examples[i].Instance) != nil {
		m.Machine = create()
		if err := m.Load(examples[i].Instance); err != nil {
			panic(err) // the suite has loaded it once
		}
	}
	m.holds = i
	return m.Machine
}
