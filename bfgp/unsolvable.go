package bfgp

import (
	"context"

	problems "bfgp/internal/family"
	"bfgp/internal/limits/stop"
)

// firstLook is the work, some tenths of a second, after which the planner is asked about examples that are not yet all solved.
const firstLook = sourceTurn

// watch notes when a source reports that it solves all examples.
func (s *synthesis) watch() {
	progress := s.Progress
	s.Progress = func(p Progress) {
		if p.Tests == 0 && p.Solved == len(s.suite.Examples()) {
			s.sources.settled = p.Solved
		}
		progress(p)
	}
}

// advance gives turns until a source has a candidate, and doubts the examples if none has one soon.
func (s *synthesis) advance(ctx context.Context) (turn, error) {
	turns := &s.sources.turns
	if s.inDoubt() {
		last, err := turns.Advance(ctx, firstLook)
		if last.Stop == stop.Solved || err != nil {
			return last, err
		}
		s.doubt(ctx)
	}
	return turns.Advance(ctx, s.allowance())
}

// inDoubt is false for a bare line search, whose effort the user has chosen, and for functions
// on numbers, whose states have no end, so that the planner could prove nothing.
func (s *synthesis) inDoubt() bool {
	open := s.best == nil && s.sources.settled < len(s.suite.Examples())
	return open && s.Method != Search && !s.suite.GoalGivesAnswer()
}

// doubt has the planner look, once, for an example with no plan. One that it finds ends all sources.
func (s *synthesis) doubt(ctx context.Context) {
	if !s.inDoubt() {
		return
	}
	s.sources.settled = len(s.suite.Examples())
	if in := problems.FirstUnsolvable(ctx, s.suite.Instances()); in != nil {
		s.noPlan(in.Name)
	}
}

func (s *synthesis) noPlan(example string) {
	s.result.Unsolvable, s.result.Diagnosis = example, &Diagnosis{Cause: UnsolvableExample, Example: example}
	s.abandon()
}
