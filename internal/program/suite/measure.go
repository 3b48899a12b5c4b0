package suite

import (
	"context"

	"bfgp/ram"
)

// DependsOnOrder returns the first run in which a solution fails on one of so
// many shuffled copies of each example, or nil if it solves them all.
func (s *Suite) DependsOnOrder(ctx context.Context, p *ram.Program, each int) *Run {
	// Counting, or a long program on few objects, takes more than cubic work in any order.
	limit := func(e *Example) int64 {
		usual := e.Original.Run(ctx, p, Budget(e))
		return max(Cubic(e), reorderedSlowdown*usual.Work)
	}
	return Judge(ctx, p, s.Shuffled(each), limit).Failure
}

// Slow returns the run on the largest example where a solution takes more work
// than one that would do on large problems, or nil.
func (s *Suite) Slow(ctx context.Context, p *ram.Program) (witness *Run) {
	overhead := int64(1)
	if len(p.Procedures) > 0 {
		overhead = procedureOverhead
	}
	for _, e := range s.examples {
		if run := e.Run(ctx, p, Budget(e)); run.Work > overhead*scalable(e, run.Actions) {
			witness = &run
		}
	}
	return witness
}

// SlowAmongIdle is Slow for an example with many idle objects. They may mislead
// a sound program, so only its work counts, with an allowance for the plan that it has without them.
func (s *Suite) SlowAmongIdle(ctx context.Context, p *ram.Program) *Run {
	if padded := s.enlarged(&s.padded, pad); padded != nil {
		largest := s.examples[len(s.examples)-1]
		limit := min(scalable(padded, largest.Run(ctx, p, Budget(largest)).Actions), Budget(padded))
		if run := padded.Run(ctx, p, limit); run.Work >= limit {
			return &run
		}
	}
	return nil
}

// Explosive reports whether a solution's work grows faster than the cube of the
// size, as that of a sort which is quick on ten numbers and exponential on forty.
// It also returns the work of the run that showed it.
func (s *Suite) Explosive(ctx context.Context, p *ram.Program) (explosive bool, work int64) {
	large, limit := s.GrowthTest(ctx, p)
	if large == nil {
		return false, 0
	}
	run := large.Run(ctx, p, limit)
	return run.Status == ram.OutOfBudget && ctx.Err() == nil, run.Work
}

// GrowthTest returns a large example, and the work within which a solution like p
// ends there unless it is explosive. The example has no goal, so it is nil unless
// the program computes its answer.
func (s *Suite) GrowthTest(ctx context.Context, p *ram.Program) (large *Example, limit int64) {
	if !s.GoalGivesAnswer() || p.ReadsGoal() {
		return nil, 0
	}
	joined := s.enlarged(&s.joined, join)
	if joined == nil {
		return nil, 0
	}
	// Large numbers take work that the count of objects does not allow for.
	usual := Judge(ctx, p, s.examples, Budget).Work
	return joined, max(Cubic(joined), 2*usual)
}
