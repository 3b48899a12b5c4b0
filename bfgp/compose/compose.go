// Package compose synthesizes planning programs for real domains out of rules.
//
// A rule, "while this goal is open and these conditions hold, take these steps",
// is regressed from a plan for one goal atom of a small example. A policy is a
// list of rules. A local search orders, splits and specializes the rules, and
// judges each policy by lowering it and running it on the examples.
//
// Nothing here reads a name, except to call variables by it. Effort is counted
// in work and never in time, so the result is the same for any thread count.
// The method is described in docs/composition.md.
package compose

import (
	"cmp"
	"context"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// DefaultEffort is about half a minute of one core.
const DefaultEffort = 6_000_000_000

// Options configures composition. The zero value is ready to use.
type Options struct {
	Seed      uint64 // for the shuffled copies
	Threads   int    // 0 means all cores
	GoalBlind bool   // the program may not read the goal
	Effort    int64  // the most work of Synthesize, in about machine steps; 0 means DefaultEffort
	// Progress, if set, is called often. Composition waits for each call.
	Progress func(Progress)
}

// Progress describes the search and its best program so far.
type Progress struct {
	Candidates int // programs judged
	Blocks     int // rules and methods
	Solved     int // examples
}

// Stop says why the search ended.
type Stop = stop.Reason

// The reasons to stop.
const (
	Finished          = stop.Exhausted   // no change improves the program
	OutOfEffort       = stop.OutOfEffort // the work is spent
	Cancelled         = stop.Cancelled   // the context is done
	Inapplicable Stop = "inapplicable"   // a goal has nothing that a rule or a method can be for
)

// Result is the best program found. It may solve nothing: see Generalizes.
type Result struct {
	Progress
	Tree    *pseudo.Tree // never nil
	Program *ram.Program // Tree, lowered
	// HeldOut counts the largest examples, from which no rule was learned.
	HeldOut int
	// OrderFree reports that the program solves a shuffled copy of every example that it solves.
	OrderFree bool
	// Memorised reports that its rules are about as long as the plans they make.
	Memorised bool
	// Generalizes reports that it solves every example, is OrderFree, and is not Memorised.
	Generalizes bool
	// Failing is the smallest example that the program fails, or else the smallest
	// such shuffled copy. It is nil if there is neither.
	Failing *pointers.Instance
	Stop    Stop
}

// Synthesize composes a program for examples of one domain. When ctx is done it
// returns the best program so far. An error means that the examples are unusable.
func Synthesize(ctx context.Context, examples []*pointers.Instance, options Options) (Result, error) {
	loaded, err := suite.New(examples)
	if err != nil {
		return Result{}, err
	}
	source := New(loaded, options)
	if _, err := source.Advance(ctx, cmp.Or(options.Effort, DefaultEffort)); err != nil {
		return Result{}, err
	}
	return source.Close(), nil
}
