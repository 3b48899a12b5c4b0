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

// Result is the best program found. It may solve nothing: see Generalizes.
type Result struct {
	Progress
	Tree    *pseudo.Tree // never nil
	Program *ram.Program // Tree, lowered
	// HeldOut counts the largest examples, from which no block was learned.
	HeldOut int
	// OrderFree reports that the program solves a shuffled copy of every example that it solves.
	OrderFree bool
	// Memorised reports that its blocks are about as long as the plans they make.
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
	s, err := newSearch(ctx, examples, options)
	if err != nil {
		return Result{}, err
	}
	if slices.ContainsFunc(examples, beyondBlocks) {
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

func newSearch(ctx context.Context, examples []*pointers.Instance, options Options) (*search, error) {
	if len(examples) == 0 {
		return nil, errors.New("composition needs at least one example")
	}
	for _, in := range examples {
		if in.Domain != examples[0].Domain {
			return nil, fmt.Errorf("%s and %s belong to different domains", examples[0].Name, in.Name)
		}
	}
	s := &search{
		ctx: ctx, progress: options.Progress, weights: tuning, rng: rand.New(rand.NewPCG(options.Seed, 0)),
		threads: cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0)), limit: cmp.Or(options.Effort, DefaultEffort),
	}
	s.library = library{theory: newTheory(examples, options.GoalBlind), byKey: map[string]*block{}, variants: map[variant]*block{}}
	return s, s.start(examples)
}

func beyondBlocks(in *pointers.Instance) bool {
	for f, facts := range in.Goal.Wanted {
		if facts.Len > 0 && in.Domain.Functions[f].Kind != pointers.Predicate {
			return true
		}
	}
	return len(in.Goal.Rest.Conjuncts()) > 0
}

// start makes the empty program the one to beat. The largest quarter of the examples is held out.
func (s *search) start(examples []*pointers.Instance) error {
	program, err := s.render(draft{}).Lower()
	if err != nil {
		return err
	}
	s.best = &candidate{program: program}
	if len(examples) > mostGarages {
		s.garage = &garage{shared: true}
	}
	for _, in := range examples {
		t := s.newTrial(in, example)
		if err := t.run(s.ctx, program, 0, func(*ram.Machine, ram.Status) {}); err != nil {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
		s.trials, s.best.outcomes = append(s.trials, t), append(s.best.outcomes, t.judge(s.ctx, program, outcome{}))
	}
	s.arrange(func(*trial, outcome) bool { return true })
	for _, t := range s.trials[:len(examples)-(len(examples)+2)/4] {
		t.teaches = true
	}
	return nil
}

func (s *search) standing() Progress {
	p := Progress{Candidates: s.candidates, Blocks: len(s.best.all())}
	for i, t := range s.trials {
		if t.kind == example && s.best.outcomes[i].solved() {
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
	solved := map[*trial]bool{}
	var failingCopy *pointers.Instance
	for i, t := range s.trials { // a copy comes after its original
		solved[t] = s.best.outcomes[i].solved()
		if t.kind == example && !t.teaches {
			r.HeldOut++
		}
		switch {
		case solved[t]:
		case t.kind == example:
			r.Failing = cmp.Or(r.Failing, t.in)
		case solved[t.original]:
			r.OrderFree, failingCopy = false, cmp.Or(failingCopy, t.in)
		}
	}
	r.Failing = cmp.Or(r.Failing, failingCopy)
	r.Memorised = s.memorised()
	r.Generalizes = r.Failing == nil && !r.Memorised
	return r
}

// memorised reports whether the plans for the examples fail to use the average action of the program twice.
func (s *search) memorised() bool {
	var written, taken int64
	for _, b := range s.best.all() {
		for _, step := range b.executed() {
			if step.ends {
				written++
			}
		}
	}
	for i, t := range s.trials {
		if t.kind == example {
			taken += s.best.outcomes[i].actions
		}
	}
	return taken < 2*written
}
