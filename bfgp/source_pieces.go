package bfgp

import (
	"context"

	"bfgp/bfgp/search"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/pieces"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/schedule"
	"bfgp/ram/pseudo"
)

// staging is the source of programs in stages, for a task whose answer is computed from its
// numbers: short pieces in a row, or one piece and then what the line search finds.
type staging struct {
	*synthesis
	pieces *pieces.Search // nil before its first turn
	turns  schedule.Scheduler[string]
}

// Advance searches on, within an effort of its own.
func (s *staging) Advance(ctx context.Context, work int64) (turn, error) {
	if s.pieces == nil {
		if !s.suite.GoalCanBeCopied() || !s.suite.OrderMatters() || !pieces.Applies(s.suite) {
			return ending(nil, 0), nil
		}
		if err := s.begin(ctx); err != nil {
			return turn{}, err
		}
	}
	effort := min(s.Effort, stagingEffort)
	last, err := s.turns.Advance(ctx, min(work, effort-s.turns.Spent()))
	s.result.Work += last.Work
	if err != nil || last.Stop == stop.Exhausted {
		return ending(nil, last.Work), err
	}
	if last.Stop == stop.Solved {
		c, err := s.candidateOf(ctx, last.Found)
		if c != nil || err != nil {
			return ending(c, last.Work), err
		}
	}
	if s.turns.Spent() >= effort {
		return ending(nil, last.Work), nil
	}
	return turn{Stop: stop.OutOfEffort, Work: last.Work}, nil
}

// begin enters the search for pieces, and a line search after each first piece. Those
// that lead nearer to the goals get more work.
func (s *staging) begin(ctx context.Context) (err error) {
	s.pieces, err = pieces.New(ctx, s.suite)
	if err != nil {
		return err
	}
	s.turns.Add(s.pieces, schedule.Share{Shortest: stageTurn, Longest: stageTurn})
	for rank, first := range s.pieces.Firsts(mostFinishes) {
		s.turns.Add(&finish{staging: s, first: first}, schedule.Share{Weight: finishWeight + int64(rank), Shortest: stageTurn, Longest: stageTurn})
	}
	return nil
}

// candidateOf is nil unless a program solves all examples, and would do on large problems.
func (s *staging) candidateOf(ctx context.Context, text string) (*candidate, error) {
	tree, err := pseudo.Parse(s.suite.Domain, "", text)
	if err != nil {
		return nil, err
	}
	p, err := tree.Lower()
	if err != nil || !suite.Judge(ctx, p, s.suite.Examples(), suite.Budget).Solved() {
		return nil, err
	}
	c := &candidate{method: Search, program: p, tree: tree, cost: costOf(ctx, s.suite, p)}
	if c.cost.slow {
		return nil, nil
	}
	return c, nil
}

// finish is the goal-blind line search, from where a first piece leaves the examples.
type finish struct {
	*staging
	first     pieces.Stage
	portfolio *portfolio // nil before its first turn
}

// Advance gives the text of a whole program, when it finds one.
func (f *finish) Advance(ctx context.Context, work int64) (last schedule.Turn[string], err error) {
	if f.portfolio == nil {
		examples, err := f.pieces.After(ctx, f.first, f.suite.Examples())
		if examples == nil {
			return schedule.Turn[string]{Stop: stop.Exhausted}, err
		}
		o := f.Options
		o.Method, o.Dialect, o.GoalBlind, o.Tests = Auto, search.Structured, true, nil
		o.Memory = max(o.Memory/mostFinishes, leastMemory)
		f.portfolio = newPortfolio(examples, &o)
	}
	before := f.portfolio.spent
	p, reason, err := f.portfolio.next(ctx, before.Work+work, unlimited)
	done := f.portfolio.spent.Minus(before)
	last.Stop, last.Work = reason, done.Work
	done.Work = 0 // the staging counts that
	f.result.Stats = f.result.Plus(done)
	if p != nil {
		last.Found = f.first.Text + pseudo.Recover(shrink(ctx, f.portfolio.examples, p)).String()
	}
	return last, err
}
