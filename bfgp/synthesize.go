package bfgp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bfgp/bfgp/internal/attack"
	"bfgp/internal/program/suite"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

// synthesis is the state of one call of Synthesize.
type synthesis struct {
	Options
	text    string // of the domain
	suite   *suite.Suite
	sources sources
	attacks attacks
	best    *candidate // the last to be accepted
	result  Result     // its counts, and the best program so far
	abandon func()     // ends the run
}

// candidate is a program that solves the examples.
type candidate struct {
	method    Method
	program   *ram.Program
	tree      *pseudo.Tree // nil for a listing
	cost      cost
	memorised bool // it is as long as its plans for the examples, so it counts only if it solves larger problems
	ordered   bool // its method has seen it fail on shuffled objects
	// examples, if set, are the same examples with the goals that this program is to reach.
	examples *suite.Suite
	rival    *Rival
	attacked *attack.Report // nil if it has met no generated problems
}

// Synthesize finds a program that solves the problems of tasks, by plans that the
// plan checker has passed. An error is bad input, or comes from the model; the
// result then still holds what was found.
func Synthesize(ctx context.Context, tasks *translator.Tasks, o Options) (Result, error) {
	if err := o.Check(); err != nil {
		return Result{}, err
	}
	o.fillDefaults(ctx)
	instances, err := tasks.LoadAll(ctx)
	if ctx.Err() != nil {
		return Result{Status: Cancelled}, nil
	} else if err != nil {
		return Result{}, err
	}
	for i, in := range instances {
		in.Name = tasks.Problems[i].Name // failures name the file
	}
	blind, err := suite.AdmitGoal(instances, o.Start != nil && o.Start.Program.ReadsGoal())
	if err != nil {
		return Result{}, err
	}
	o.GoalBlind = o.GoalBlind || blind
	examples, err := suite.New(instances)
	if err != nil {
		return Result{}, err
	}
	s := newSynthesis(examples, tasks.Text, o)
	err = s.run(ctx)
	s.dismiss(ctx)
	return s.conclude(ctx), err
}

func newSynthesis(examples *suite.Suite, text string, o Options) *synthesis {
	examples.Seed = o.Seed
	s := &synthesis{Options: o, text: text, suite: examples, result: Result{Status: Exhausted}, abandon: func() {}}
	s.enlist()
	return s
}

// run takes candidates until one passes the tests and the checker, and then cheaper ones if asked.
func (s *synthesis) run(ctx context.Context) error {
	ctx, s.abandon = context.WithCancel(ctx)
	defer s.abandon()
	for {
		c, err := s.propose(ctx)
		if c == nil || err != nil {
			return err
		}
		passed, err := s.test(ctx, c)
		if passed {
			passed, err = s.certify(ctx, c)
		}
		if !passed {
			s.keep(ctx, c.method, c.tree, c.program)
			if err != nil || ctx.Err() != nil {
				return err
			}
			continue
		}
		if !s.attack(ctx, c) {
			if s.withstand(ctx, c) {
				continue
			}
			return nil
		}
		s.accept(ctx, c)
		if s.Anytime && c.method == Compose {
			return s.recompose(ctx)
		}
		if !s.Anytime || c.method != Search || s.Start != nil {
			return nil
		}
		s.searchAlone()
	}
}

// test runs a candidate on the tests. The smallest that it fails becomes an example.
func (s *synthesis) test(ctx context.Context, c *candidate) (passed bool, err error) {
	if len(s.Tests) == 0 {
		return true, nil
	}
	// Tests tend to grow, so the first failure is a small one and ends the run.
	solved, failed := 0, errors.New("a test failed")
	s.Progress(Progress{Method: c.method, Tests: len(s.Tests)})
	_, err = validate.Stream(ctx, c.program, s.Tests, validate.Batch{Threads: s.Threads}, func(r validate.Result) error {
		if r.Verdict != validate.Solved {
			return cmp.Or(ctx.Err(), r.Err, failed)
		}
		solved++
		s.Progress(Progress{Method: c.method, Tests: len(s.Tests), Solved: solved})
		return nil
	})
	switch {
	case ctx.Err() != nil && solved < len(s.Tests):
		return false, nil
	case errors.Is(err, failed):
		return false, s.learn(s.Tests[solved])
	}
	return err == nil, err
}

// learn makes a test an example.
func (s *synthesis) learn(test translator.Problem) error {
	if slices.Contains(s.result.Learned, test.Name) {
		return errors.New(test.Name + " takes more steps than validation allows, even with a program that solves it")
	}
	in, err := test.Load()
	if err != nil {
		return err
	}
	in.Name, in.Domain = test.Name, s.suite.Domain // tests may come from another reading of the domain
	s.result.Learned = append(s.result.Learned, test.Name)
	if err := s.suite.Add(in); err != nil {
		return err
	}
	s.resume()
	return nil
}

// certify has the plan checker pass a candidate's plans for the examples.
func (s *synthesis) certify(ctx context.Context, c *candidate) (passed bool, err error) {
	ctx, release := overtime(ctx)
	defer release()
	err = cmp.Or(c.examples, s.suite).Certify(ctx, c.program)
	if err != nil && ctx.Err() != nil {
		return false, nil
	}
	return err == nil, err
}
