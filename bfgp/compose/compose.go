// Package compose synthesizes planning programs for real domains out of blocks.
//
// A block is a rule, "while this goal is open and these conditions hold, take
// these steps", regressed from a plan for one goal atom of a small example. A
// local search orders, splits and guards the blocks, judging each candidate by
// lowering it and running it on the one machine.
//
// Nothing here reads a name, except to call variables by it. Effort is counted
// in work and never in time, so the result is the same for any thread count.
// The method is described in docs/composition.md.
package compose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// DefaultEffort is about half a minute of one core.
const DefaultEffort = 6_000_000_000

// Options configures Synthesize. The zero value is ready to use.
type Options struct {
	Seed      uint64 // for the shuffled copies
	Threads   int    // 0 means all cores
	GoalBlind bool   // the program may not read the goal
	Effort    int64  // the most work, in about machine steps; 0 means DefaultEffort
	// Progress, if set, is called often, from the goroutine that called Synthesize.
	Progress func(Progress)
}

// Progress describes the search and its best program so far.
type Progress struct {
	Candidates int // programs judged
	Blocks     int
	Solved     int // examples
}

// Stop says why the search ended.
type Stop uint8

// The reasons to stop.
const (
	Finished     Stop = iota // no change improves the program
	OutOfEffort              // Options.Effort is spent
	Cancelled                // the context is done
	Inapplicable             // a goal wants a number, or is not a conjunction of literals
)

func (s Stop) String() string {
	return [...]string{"finished", "out of effort", "cancelled", "the goals are not lists of atoms"}[s]
}

// Result is the best program found. It may solve nothing: see Generalizes.
type Result struct {
	Progress
	Tree    *pseudo.Tree // never nil
	Program *ram.Program // Tree, lowered
	// HeldOut counts the largest examples, from which no block was learned.
	HeldOut int
	// OrderFree reports that the program solves a shuffled copy of every example that it solves.
	OrderFree bool
	// Generalizes reports that it is OrderFree and solves every example, those held out included.
	Generalizes bool
	// Failing is the smallest example that the program fails, or else the smallest
	// such shuffled copy. It is nil if the program Generalizes.
	Failing *pointers.Instance
	Stop    Stop
}

// Synthesize composes a program for examples of one domain. When ctx is done it
// returns the best program so far. An error means that the examples are unusable.
func Synthesize(ctx context.Context, examples []*pointers.Instance, options Options) (Result, error) {
	if len(examples) == 0 {
		return Result{}, errors.New("composition needs at least one example")
	}
	s := &search{
		ctx: ctx, progress: options.Progress,
		threads: cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0)), limit: cmp.Or(options.Effort, DefaultEffort),
	}
	s.library = library{theory: newTheory(examples, options.GoalBlind), byKey: map[string]*block{}, variants: map[variant]*block{}}
	applicable := !slices.ContainsFunc(examples, beyondBlocks)
	s.enlist(examples, applicable, rand.New(rand.NewPCG(options.Seed, 0)))
	if err := s.start(); err != nil {
		return Result{}, err
	}
	if !applicable {
		return s.result(Inapplicable), nil
	}
	s.run()
	switch {
	case ctx.Err() != nil:
		return s.result(Cancelled), nil
	case s.spent():
		return s.result(OutOfEffort), nil
	}
	return s.result(Finished), nil
}

func beyondBlocks(in *pointers.Instance) bool {
	for f, facts := range in.Goal.Wanted {
		if facts.Len > 0 && in.Domain.Functions[f].Kind != pointers.Predicate {
			return true
		}
	}
	return len(in.Goal.Rest.Conjuncts()) > 0
}

// enlist makes the trials: each example, and enough shuffled copies that no tie is broken well by luck.
func (s *search) enlist(examples []*pointers.Instance, shuffle bool, rng *rand.Rand) {
	const enough, mostCopies = 60, 6
	var originals []*trial
	for i, in := range examples {
		t := &trial{in: in, example: i}
		for _, facts := range in.Goal.Wanted {
			t.goals += facts.Len
		}
		originals = append(originals, t)
	}
	slices.SortStableFunc(originals, func(a, b *trial) int { return cmp.Compare(a.in.Size()+a.goals, b.in.Size()+b.goals) })
	heldOut := (len(examples) + 2) / 4
	for i, t := range originals {
		t.teaches = i < len(examples)-heldOut
		s.trials = append(s.trials, t)
		for n := min(max(enough/len(examples), 1), mostCopies); n > 0 && shuffle; n-- {
			s.trials = append(s.trials, &trial{in: t.in.Shuffled(rng), example: t.example, copy: true, teaches: t.teaches, goals: t.goals})
		}
	}
	s.mixed = rng.Perm(len(s.trials))
}

// start makes the empty program the one to beat.
func (s *search) start() error {
	program, err := s.render(draft{}).Lower()
	if err != nil {
		return err
	}
	empty := &candidate{program: program}
	for _, t := range s.trials {
		if t.in.Domain != s.domain {
			return fmt.Errorf("%s is an example of another domain", t.in.Name)
		}
		if err := t.run(s.ctx, program, 0, func(*ram.Machine, ram.Status) {}); err != nil {
			return fmt.Errorf("%s: %w", t.in.Name, err)
		}
		empty.outcomes = append(empty.outcomes, t.judge(s.ctx, program, outcome{}))
	}
	s.adopt(empty)
	return nil
}

func (s *search) standing() Progress {
	p := Progress{Candidates: s.candidates, Blocks: len(s.best.blocks)}
	if s.best.setup != nil {
		p.Blocks++
	}
	for i, t := range s.trials {
		if !t.copy && s.best.outcomes[i].missing == 0 {
			p.Solved++
		}
	}
	return p
}

func (s *search) report(candidates int) {
	if s.candidates += candidates; s.progress != nil {
		s.progress(s.standing())
	}
}

func (s *search) result(stop Stop) Result {
	r := Result{Progress: s.standing(), Tree: s.render(s.best.draft), Program: s.best.program, OrderFree: true, Stop: stop}
	var original bool // whether the example that the copies follow is solved
	var failingCopy *pointers.Instance
	for i, t := range s.trials {
		solved := s.best.outcomes[i].missing == 0
		switch {
		case !t.copy:
			if original = solved; !solved && r.Failing == nil {
				r.Failing = t.in
			}
			if !t.teaches {
				r.HeldOut++
			}
		case original && !solved && r.OrderFree:
			r.OrderFree, failingCopy = false, t.in
		}
	}
	r.Failing = cmp.Or(r.Failing, failingCopy)
	r.Generalizes = r.Failing == nil
	return r
}

var debug = func(*search) {}
