package bfgp

import (
	"context"

	"bfgp/bfgp/repair"
)

// fill is the source that completes the program which the user began, in one turn.
func (s *synthesis) fill(ctx context.Context, _ int64) (turn, error) {
	o := s.repairOptions(min(s.Effort, s.allowance()))
	o.HolesOnly = true
	var r repair.Result
	var err error
	if s.Start.Tree != nil {
		r, err = repair.Tree(ctx, s.Start.Tree, s.suite.Instances(), o)
	} else {
		r, err = repair.Listing(ctx, s.Start.Program, s.suite.Instances(), o)
	}
	c := s.repaired(ctx, Search, r)
	if c != nil {
		c.cost = costOf(ctx, s.suite, c.program)
		s.result.Work += c.cost.work
	}
	return ending(c, r.Work), err
}

func (s *synthesis) repairOptions(effort int64) repair.Options {
	return repair.Options{
		Threads: s.Threads, GoalBlind: s.GoalBlind, Effort: effort,
		Progress: func(r repair.Stats) { s.Progress(Progress{Method: Search, Stats: r}) },
	}
}

// repaired counts a repair into the result, and returns its program if that is a solution.
func (s *synthesis) repaired(ctx context.Context, method Method, r repair.Result) *candidate {
	s.result.Stats = s.result.Plus(r.Stats)
	if r.Solved {
		return &candidate{method: method, program: r.Program, tree: r.Tree}
	}
	s.keep(ctx, method, r.Tree, r.Program)
	if r.Stop == OutOfEffort {
		s.result.Status = OutOfEffort
	}
	return nil
}
