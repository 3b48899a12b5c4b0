package attack

import (
	"context"
	"slices"

	"bfgp/internal/family"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/pool"
	"bfgp/pointers"
	"bfgp/ram"
)

// Failure is a problem with a witness, which a program fails.
type Failure struct {
	*family.Problem
	// Actions is 0, unless the program solves it, but by a plan of so many.
	Actions int64
}

// failures makes small some of the failed problems that have a witness, and counts those that are in doubt.
func (a *Attacker) failures(ctx context.Context, p *ram.Program, failed []trial) (found []Failure, doubtful int) {
	a.weigh(ctx, failed)
	with := func(outcome family.Outcome) []trial {
		return slices.DeleteFunc(slices.Clone(failed), func(t trial) bool { return t.outcome != outcome })
	}
	chosen, unwitnessed := with(family.Failed), with(family.Doubtful)
	if len(chosen) == 0 { // a part of one may have a witness
		chosen = slices.Concat(unwitnessed, with(family.Unproven))
	}
	small := make([]*family.Problem, min(len(chosen), failuresAtOnce))
	pool.Run(a.Threads, len(small), func(_, i int) bool {
		small[i] = a.shrink(ctx, p, chosen[i].problem)
		return true
	})
	for i, problem := range small {
		if slices.ContainsFunc(found, func(f Failure) bool { return alike(f.Problem, problem) }) {
			problem = chosen[i].Problem // it may show more
		}
		if problem.Witnessed {
			found = append(found, Failure{Problem: problem})
		}
	}
	return found, len(unwitnessed)
}

// alike reports whether two problems seem to show one case.
func alike(p, q *family.Problem) bool {
	sameSchema := func(a, b pointers.Action) bool { return a.Schema == b.Schema }
	return p.Size() == q.Size() && slices.EqualFunc(p.Plan, q.Plan, sameSchema)
}

// weigh finds the outcomes of failed runs. The planner is asked about the smallest problems, until enough have a witness.
func (a *Attacker) weigh(ctx context.Context, failed []trial) {
	witnessed, effort := 0, weighingEffort
	for chunk := range slices.Chunk(failed, failuresAtOnce) {
		each := family.Quick
		if witnessed >= failuresAtOnce || effort <= 0 {
			each = 0
		}
		spent := make([]family.Effort, len(chunk))
		pool.Run(a.Threads, len(chunk), func(_, i int) bool {
			spent[i] = chunk[i].weigh(ctx, each)
			return true
		})
		for i, t := range chunk {
			effort -= spent[i]
			if t.outcome == family.Failed {
				witnessed++
			}
		}
	}
}

// weigh returns the planner's work, of which a problem gets no second helping.
func (p *problem) weigh(ctx context.Context, effort family.Effort) family.Effort {
	if p.solver != nil && !p.Witnessed {
		p.Adopt(ctx, p.example.Plan(ctx, p.solver))
	}
	before := p.Work()
	if p.Witnessed || before == 0 {
		p.outcome = p.Weigh(ctx, effort)
	}
	return p.Work() - before
}

// shrink is impatient with its many runs, so it makes sure that the result is not merely slow.
func (a *Attacker) shrink(ctx context.Context, program *ram.Program, p *problem) *family.Problem {
	solves := func(limit suite.Limit) func(*pointers.Instance) bool {
		return func(in *pointers.Instance) bool {
			e, err := a.suite.Visit(in)
			return err != nil || e.Run(ctx, program, limit(e)).Solved()
		}
	}
	small := p.family.Shrink(ctx, p.Problem, shrinkingEffort, solves(suite.Brisk))
	if ctx.Err() != nil || solves(suite.Budget)(small.Instance) {
		return p.Problem
	}
	return small
}
