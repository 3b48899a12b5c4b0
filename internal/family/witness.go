package family

import (
	"context"
	"math/big"

	"bfgp/internal/checker"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/classical"
	"bfgp/pointers"
)

// Problem is a new problem of a family. It is for one goroutine.
type Problem struct {
	*pointers.Instance
	// Witnessed says that Plan solves the problem, by the plan checker.
	Witnessed bool
	Plan      []pointers.Action
	Cost      *big.Rat // of Plan

	draft *draft
	walk  []pointers.Action // that made some of its goals
	bold  bool              // nothing but a witness speaks for its being solvable
	work  Effort            // spent on finding one
}

// problem returns nil if the draft has no goal, or cannot be read back.
func (d *draft) problem() *Problem {
	in, err := d.instance()
	if err != nil || !d.hasGoal() {
		return nil
	}
	return &Problem{Instance: in, draft: d}
}

// Witness looks for a plan, unless one is known. It returns stop.Solved,
// stop.Exhausted if there is none, or why it gave up.
func (p *Problem) Witness(ctx context.Context, effort Effort) stop.Reason {
	if p.Witnessed {
		return stop.Solved
	}
	reason := stop.OutOfEffort
	if p.Size() <= largestTried && effort > 0 {
		reason = p.search(ctx, effort)
	}
	if reason == stop.OutOfEffort && p.walk != nil && p.Adopt(ctx, p.walk) {
		return stop.Solved
	}
	return reason
}

func (p *Problem) search(ctx context.Context, effort Effort) stop.Reason {
	found, work := classical.Bounded(ctx, p.Instance, int64(effort))
	p.work += Effort(work)
	if found.Stop == stop.Solved && !p.Adopt(ctx, found.Plan) {
		return stop.Cancelled // only that keeps the checker from passing the planner's plan
	}
	return found.Stop
}

// Adopt takes a plan as the witness, if the checker passes it.
func (p *Problem) Adopt(ctx context.Context, plan []pointers.Action) bool {
	cost, err := checker.Plan(ctx, p.Instance, plan)
	if err != nil {
		return false
	}
	p.Witnessed, p.Plan, p.Cost = true, plan, cost
	return true
}

// Bold reports whether the problem departs from the examples, also in the order of its objects.
func (p *Problem) Bold() bool { return p.bold }

// Work is what the planner has spent on the problem.
func (p *Problem) Work() Effort { return p.work }
