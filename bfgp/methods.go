package bfgp

import (
	"context"

	"bfgp/bfgp/compose"
	"bfgp/bfgp/repair"
	"bfgp/bfgp/search"
	"bfgp/bfgp/sketch"
)

// polishEffort is spent on mending a composed program that is nearly right.
const polishEffort = 1_000_000_000

func (s *synthesis) compose(ctx context.Context) (*candidate, error) {
	instances := s.examples.Instances()
	s.Progress(Progress{Method: Compose})
	r, err := compose.Synthesize(ctx, instances, compose.Options{
		Seed: s.Seed, Threads: s.Threads, GoalBlind: s.GoalBlind,
		Progress: func(p compose.Progress) {
			s.Progress(Progress{Method: Compose, Solved: p.Solved, Stats: search.Stats{Evaluated: int64(p.Candidates)}})
		},
	})
	if err != nil {
		return nil, err
	}
	s.result.Evaluated += int64(r.Candidates)
	if r.Generalizes {
		return &candidate{method: Compose, program: r.Program, tree: r.Tree}, nil
	}
	if r.Stop == compose.Inapplicable {
		return nil, nil
	}
	s.keep(ctx, Compose, r.Tree, r.Program)
	// A few edits cannot memorise, so most of the work must already be done.
	if r.Memorised || 2*r.Solved <= len(instances) {
		return nil, nil
	}
	mended, err := repair.Tree(ctx, r.Tree, append(instances, s.shuffled()...), s.repairOptions(polishEffort))
	return s.repaired(ctx, Compose, mended), err
}

func (s *synthesis) repairOptions(effort int64) repair.Options {
	return repair.Options{
		Threads: s.Threads, GoalBlind: s.GoalBlind, Effort: effort,
		Progress: func(r repair.Stats) { s.Progress(Progress{Method: Search, Stats: r}) },
	}
}

func (s *synthesis) repaired(ctx context.Context, method Method, r repair.Result) *candidate {
	s.result.Stats = s.result.Plus(r.Stats)
	if r.Solved {
		return &candidate{method: method, program: r.Program, tree: r.Tree}
	}
	s.keep(ctx, method, r.Tree, r.Program)
	if r.Stop == repair.OutOfEffort {
		s.result.Status = OutOfEffort
	}
	return nil
}

// fill completes the program that the user began.
func (s *synthesis) fill(ctx context.Context) (*candidate, error) {
	o := s.repairOptions(s.Effort)
	o.HolesOnly = true
	var r repair.Result
	var err error
	if s.Start.Tree != nil {
		r, err = repair.Tree(ctx, s.Start.Tree, s.examples.Instances(), o)
	} else {
		r, err = repair.Listing(ctx, s.Start.Program, s.examples.Instances(), o)
	}
	c := s.repaired(ctx, Search, r)
	if c != nil {
		c.cost = s.cost(ctx, c.program, s.stress())
	}
	return c, err
}

// sketch asks the model, within what is left of its rounds and tokens.
func (s *synthesis) sketch(ctx context.Context) (*candidate, error) {
	total := &s.result
	o := sketch.Options{
		Model: s.Model, Rounds: s.Rounds - total.Rounds, GoalBlind: s.GoalBlind, Threads: s.Threads, Seed: s.Seed,
		Progress: func(p sketch.Progress) {
			p.Round, p.Tokens = p.Round+total.Rounds, p.Tokens+total.Tokens
			s.Progress(Progress{Method: Sketch, Round: p})
		},
	}
	if total.Status = OutOfRounds; o.Rounds <= 0 {
		return nil, nil
	}
	if s.Tokens > 0 {
		o.Tokens = max(s.Tokens-total.Tokens, 1)
	}
	r, err := sketch.Synthesize(ctx, s.text, s.examples.Instances(), o)
	total.Rounds, total.Tokens, total.Mended = total.Rounds+r.Rounds, total.Tokens+r.Tokens, total.Mended+r.Mended
	switch r.Stop {
	case sketch.OutOfTokens:
		total.Status = OutOfTokens
	case sketch.Failed:
		total.Status = NoReply
	}
	if r.Solved && err == nil {
		return &candidate{method: Sketch, program: r.Program, tree: r.Tree, ordered: r.DependsOnOrder, cost: cost{steep: r.Slow}}, nil
	}
	s.keep(ctx, Sketch, r.Tree, r.Program)
	return nil, err
}
