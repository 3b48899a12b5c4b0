package bfgp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"bfgp/bfgp/search"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

// blindEffort is spent on goal-blind programs before anything that reads the
// goal of a numeric domain, where reading it is usually a cheat.
const blindEffort = 1_000_000_000

// synthesis is the state of one call of Synthesize.
type synthesis struct {
	Options
	domain   *pointers.Domain
	text     string
	examples *search.Examples
	schedule *schedule
	result   Result // its counts, and the best program so far
}

// candidate is a program that solves the examples.
type candidate struct {
	method  Method
	program *ram.Program
	tree    *pseudo.Tree // nil for a listing
	cost    cost
	ordered bool // its method has seen it fail on shuffled objects
}

// Synthesize finds a program that solves the problems of tasks. An error is bad
// input, or comes from the model; the result then still holds what was found.
func Synthesize(ctx context.Context, tasks *translator.Tasks, o Options) (Result, error) {
	if err := o.Check(); err != nil {
		return Result{}, err
	}
	o.settle(ctx)
	instances, err := tasks.LoadAll(ctx)
	if ctx.Err() != nil {
		return Result{Status: Cancelled}, nil
	} else if err != nil {
		return Result{}, err
	}
	for i, in := range instances {
		in.Name = tasks.Problems[i].Name // failures name the file
	}
	s := &synthesis{Options: o, domain: tasks.Domain, text: tasks.Text}
	if s.examples, err = search.NewExamples(instances); err != nil {
		return Result{}, err
	}
	s.schedule = newSchedule(s.examples, &s.Options)
	s.result.Status = Exhausted
	err = s.run(ctx)
	return s.conclude(ctx), err
}

func (o *Options) pinned() bool {
	return o.Dialect != 0 || o.Lines != 0 || o.ExtraPointers != nil || len(o.Eval) > 0
}

// Check reports options that are out of range or contradict each other.
func (o *Options) Check() error {
	switch pinned := o.pinned(); {
	case o.Start != nil && (pinned || o.Method > Search):
		return errors.New("a program with holes fixes the method, the dialect and the bounds, so none of them can be given with it")
	case pinned && o.Method > Search:
		return errors.New("the dialect, lines, pointers and evaluation functions belong to the search method, not to " + o.Method.String())
	case o.ExtraPointers != nil && *o.ExtraPointers < 0:
		return errors.New("the number of extra pointers cannot be negative")
	case o.Lines < 0 || o.Lines > search.MaxLines:
		return fmt.Errorf("a search is for at most %d lines", search.MaxLines)
	case o.Method == Sketch && o.Model == nil:
		return errors.New("the sketch method needs a model")
	}
	return nil
}

// settle fills in the defaults.
func (o *Options) settle(ctx context.Context) {
	if o.pinned() {
		o.Method = Search
	}
	if o.Effort == 0 && (hasDeadline(ctx) || o.Lines != 0) {
		o.Effort = unlimited
	}
	o.Effort = cmp.Or(o.Effort, DefaultEffort)
	o.Threads, o.Rounds = cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), cmp.Or(o.Rounds, DefaultRounds)
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
}

// unlimited is an effort that no run reaches, and that sums cannot overflow.
const unlimited = math.MaxInt64 / 1024

// run finds candidates until one passes the tests, and then cheaper ones if asked.
func (s *synthesis) run(ctx context.Context) error {
	var best *candidate
	for {
		c, err := s.propose(ctx, best)
		if c == nil || err != nil {
			return err
		}
		passed, err := s.test(ctx, c)
		if best == nil && !passed {
			s.keep(ctx, c.method, c.tree, c.program)
		}
		if err != nil || ctx.Err() != nil && !passed {
			return err
		}
		if !passed {
			continue
		}
		best = c
		s.accept(ctx, c)
		if !s.Anytime || c.method != Search || s.Start != nil {
			return nil
		}
	}
}

// propose returns a program that solves the examples and beats the best, or nil.
func (s *synthesis) propose(ctx context.Context, best *candidate) (*candidate, error) {
	type source func(context.Context) (*candidate, error)
	searching := func(effort int64) source {
		return func(ctx context.Context) (*candidate, error) { return s.search(ctx, min(effort, s.Effort), best) }
	}
	var sources []source
	switch {
	case s.Start != nil:
		sources = append(sources, s.fill)
	case best != nil || s.Method == Search:
		sources = append(sources, searching(s.Effort))
	case s.Method == Compose:
		sources = append(sources, s.compose)
	case s.Method == Sketch:
		sources = append(sources, s.sketch)
	case s.domain.Numeric() && (holdsData(s.domain) || !s.examples.WantAtoms() || s.GoalBlind):
		sources = append(sources, searching(blindEffort), s.compose)
	default:
		sources = append(sources, s.compose)
	}
	if s.Method == Auto && s.Start == nil && best == nil {
		if s.Model != nil {
			sources = append(sources, searching(blindEffort), s.sketch)
		} else {
			sources = append(sources, searching(s.Effort))
		}
	}
	for _, propose := range sources {
		if c, err := propose(ctx); c != nil || err != nil || ctx.Err() != nil {
			return c, err
		}
	}
	return nil, nil
}

// test runs a candidate on the tests. The smallest that it fails becomes an example.
func (s *synthesis) test(ctx context.Context, c *candidate) (passed bool, err error) {
	if len(s.Tests) == 0 {
		return true, nil
	}
	// Tests tend to grow, so the first failure is a small one and ends the run.
	var failed *translator.Problem
	next, stop := 0, errors.New("a test failed")
	s.Progress(Progress{Method: c.method, Tests: len(s.Tests)})
	_, err = validate.Stream(ctx, c.program, s.Tests, validate.Batch{Threads: s.Threads}, func(r validate.Result) error {
		if next++; r.Verdict == validate.Solved {
			s.Progress(Progress{Method: c.method, Tests: len(s.Tests), Solved: next})
			return nil
		}
		failed = &s.Tests[next-1]
		return cmp.Or(r.Err, stop)
	})
	if ctx.Err() != nil && failed != nil {
		return false, nil
	}
	if !errors.Is(err, stop) {
		return err == nil, err
	}
	in, err := failed.Load()
	if err != nil {
		return false, err
	}
	for _, name := range s.result.Learned {
		if name == failed.Name {
			return false, errors.New(name + " takes more steps than validation allows, even with a program that solves it")
		}
	}
	in.Name, s.result.Learned = failed.Name, append(s.result.Learned, failed.Name)
	variety := s.examples.Variety()
	if err = s.examples.Add(in); s.examples.Variety() != variety {
		s.schedule.restart()
	}
	return false, err
}
