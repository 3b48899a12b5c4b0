// Package validate judges programs and plans, and says why they fail.
//
// Stream runs a program on many problems, on all cores, in memory that follows
// the largest problem and not their number; its results do not depend on the
// number of threads. Explain turns one failed run into a Failure of bounded
// size. CheckPlan is a plain checker that shares no code with the interpreter,
// and every plan that leaves the product has passed it.
package validate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"bfgp/internal/checker"
	"bfgp/pointers"
	"bfgp/ram"
)

// DefaultWork is the least default budget of one run, in ram.Machine.Work: a few
// seconds' worth of instructions, not counting those that a seek passes over.
const DefaultWork = 1_000_000_000

// workPerItem is what each object and atom of a problem adds to that budget. Learned
// programs take some tens, so one whose work grows with the problem never runs out.
const workPerItem = 2000

func defaultBudget(in *pointers.Instance) int64 { return DefaultWork + workPerItem*items(in) }

// items counts the objects and atoms of a problem.
func items(in *pointers.Instance) int64 {
	n := in.Size()
	for f := range in.Init {
		n += in.Init[f].Len + in.Goal.Wanted[f].Len
	}
	return int64(n)
}

// These bound the actions recorded of a run that may never end.
const (
	shortPlan      = 1 << 18
	actionsPerItem = 4
)

// Options says how far one run may go and how its failure is described.
type Options struct {
	MaxSteps int64         // 0 for a budget of DefaultWork, and more in a large problem
	MaxTime  time.Duration // 0 for no limit
	State    bool          // add the final state to a Failure
	Source   Source        // nil for the numbered listing
}

// Solve runs a program on one instance. If that solves it, it also returns the
// plan, checked and written one action a line.
func Solve(ctx context.Context, p *ram.Program, in *pointers.Instance, options Options) (Result, []byte, error) {
	r := newRunner(p, options)
	r.wantsPlan = true
	result := r.result(ctx, in.Name, in)
	if result.Verdict != Solved {
		return result, nil, result.Err
	}
	text, err := r.plan(ctx, in)
	if text == nil && err == nil {
		result.Verdict, result.Cost = OutOfBudget, nil
	}
	return result, text, err
}

// runner runs one program, on one instance at a time.
type runner struct {
	Options
	program *ram.Program
	machine *ram.Machine
	// wantsPlan records a run's actions while they are few, which saves repeating it.
	wantsPlan bool
}

func newRunner(p *ram.Program, options Options) *runner {
	if options.Source == nil {
		options.Source = listing{p}
	}
	return &runner{Options: options, program: p, machine: ram.NewMachine(p)}
}

func (r *runner) run(ctx context.Context, in *pointers.Instance) (Verdict, error) {
	m := r.machine
	if in.Goal.Unexpanded && r.program.ReadsGoal() {
		return Unreadable, fmt.Errorf("%s: %w", in.Name, pointers.ErrUnexpanded)
	}
	m.MostRecorded = shortPlan + actionsPerItem*items(in)
	m.Record = r.wantsPlan && r.MaxSteps == 0
	if r.MaxTime > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.MaxTime)
		defer cancel()
	}
	m.MostWork = 0
	m.Watch(ctx) // the initial atoms may take long to derive
	if err := m.Load(in); err != nil {
		return Unreadable, err
	}
	if r.MaxSteps > 0 {
		m.MostWork = min(r.MaxSteps, math.MaxInt64-DefaultWork) + DefaultWork // one step can outlast them all
		return verdictOf(m.Run(ctx, r.MaxSteps)), nil
	}
	status := m.RunFor(ctx, suspectWork)
	if status == ram.OutOfBudget && !r.runsAway(ctx, in) {
		status = m.RunFor(ctx, defaultBudget(in))
	}
	return verdictOf(status), nil
}

// plan returns the checked plan of the run that has just solved an instance,
// or nil if ctx ends first. It repeats a run that was not recorded.
func (r *runner) plan(ctx context.Context, in *pointers.Instance) ([]byte, error) {
	m := r.machine
	if !m.Record {
		m.Record, m.MostWork = true, 0
		m.Watch(ctx)
		if err := m.Load(in); err != nil {
			return nil, err
		}
		if m.Run(ctx, math.MaxInt64) != ram.Solved {
			return nil, nil
		}
	}
	text, _, err := checker.Written(ctx, in, m.Plan())
	if err != nil && !errors.Is(err, ctx.Err()) {
		return nil, fmt.Errorf("the plan fails the checker: %w", err)
	}
	return text, nil
}

// atEnd reports whether all that is left of the run is to check the goal.
func (r *runner) atEnd() bool {
	line := r.machine.Line()
	return line >= len(r.program.Lines) || r.program.Lines[line].Op == ram.End
}

func (r *runner) line(line int) Line {
	if last := len(r.program.Lines) - 1; line > last {
		l := Line{Text: "end"}
		if last >= 0 {
			l.Number = r.Source.Line(last).Number + 1
		}
		return l
	}
	l := r.Source.Line(line)
	l.Text = checker.Clip(strings.TrimSpace(l.Text))
	return l
}
