// Package attack tries a program that solves the examples on generated problems like
// them, and makes small the ones that it fails.
//
// A failure counts only with a witness: a plan from the planner, from the walk that made
// the problem, or from an earlier program. Effort is counted in work, so the outcome
// depends on the examples and the seed alone.
package attack

import (
	"context"
	"slices"

	"bfgp/internal/family"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/pool"
	"bfgp/ram"
	"bfgp/validate"
)

// Options configures an Attacker.
type Options struct {
	Problems int // that are new to a program which passes
	Threads  int
	Seed     uint64
}

// Attacker keeps its problems from one program to the next. It is for one goroutine.
type Attacker struct {
	Options
	suite   *suite.Suite
	batches [][]*problem
}

// problem is a generated one, with what is known of it.
type problem struct {
	*family.Problem
	family  *family.Family
	example *suite.Example
	solver  *ram.Program   // an earlier one that solved it
	outcome family.Outcome // of the last failure on it, or Passed
}

// Report is how a program did.
type Report struct {
	Solved, Largest int // problems, and the objects of the largest
	// Slow says that the largest problems were left out, since it took too long on smaller ones.
	Slow bool
	// Score counts them among the first batch, by which programs can be compared.
	Score int
	// Doubtful counts those that it failed, which are like the examples but have no known plan.
	Doubtful int
	// Failures are small, the smallest first.
	Failures []Failure

	small, large validate.Summary // of the runs that it solved
}

func (r *Report) add(t trial) {
	size := t.Size()
	r.Solved, r.Largest = r.Solved+1, max(r.Largest, size)
	summary := &r.small
	if size >= leastLarge {
		summary = &r.large
	}
	summary.Add(validate.Result{Verdict: validate.Solved, Size: size, Steps: t.run.Steps, Actions: t.run.Actions})
}

// Growth gives the powers of the number of objects as which steps and plans grow, or 0 for one that is not known.
func (r *Report) Growth() (steps, plans float64) {
	summary := &r.large
	if _, known := summary.StepGrowth(); !known {
		summary = &r.small
	}
	steps, _ = summary.StepGrowth()
	plans, _ = summary.PlanGrowth()
	return steps, plans
}

// New returns an attacker for programs that solve a suite, which must have a Family.
func New(examples *suite.Suite, o Options) *Attacker {
	o.Threads = pool.Threads(o.Threads)
	return &Attacker{Options: o, suite: examples}
}

// Attack runs a program on the problems that earlier ones met and, if it passes, on new ones
// to which it cannot have been fitted. When ctx ends, the report has what was found by then.
func (a *Attacker) Attack(ctx context.Context, p *ram.Program) (r Report) {
	old := len(a.batches)
	for i := 0; i <= old && r.Failures == nil && ctx.Err() == nil; i++ {
		if i == old {
			a.batches = append(a.batches, a.draw(ctx))
		}
		a.try(ctx, p, a.batches[i], &r)
		if i == 0 {
			r.Score = r.Solved
		}
	}
	slices.SortStableFunc(r.Failures, func(f, g Failure) int { return f.Size() - g.Size() })
	return r
}

// draw makes a batch of rising sizes. Every other problem may be bold: those show
// more, but count against a program only where the planner solves them.
func (a *Attacker) draw(ctx context.Context) []*problem {
	like := a.suite.Family()
	large := a.Problems / largeOneIn
	sizes := append(like.LadderTo(a.Problems-large, largestSmall), family.Rising(large, leastLarge, largestLarge)...)
	seed := func(i int) uint64 { return a.Seed ^ uint64(len(a.batches)*len(sizes)+i+1)<<32 }
	series := like.Series(ctx, leastLarge, seed(len(sizes)-1))
	batch := make([]*problem, len(sizes))
	pool.Run(a.Threads, len(sizes), func(_, job int) bool {
		i := len(sizes) - 1 - job // the largest first, so that the threads end together
		var p *family.Problem
		if job < large {
			p = series(sizes[i])
		} else {
			p, _ = like.Draft(ctx, sizes[i], seed(i), i%2 == 0) // some sizes have none
		}
		if p == nil {
			return ctx.Err() == nil
		}
		if e, err := a.suite.Visit(p.Instance); err == nil { // else it is too large to load
			batch[i] = &problem{Problem: p, family: like, example: e}
		}
		return ctx.Err() == nil
	})
	batch = slices.DeleteFunc(batch, func(p *problem) bool { return p == nil })
	slices.SortStableFunc(batch, func(p, q *problem) int { return p.Size() - q.Size() })
	return batch
}

// trial is a program's run on a problem.
type trial struct {
	*problem
	run suite.Run
}

// try adds one batch to a report.
func (a *Attacker) try(ctx context.Context, p *ram.Program, batch []*problem, r *Report) {
	if a.suite.OrderMatters() && !p.ReadsGoal() { // only the order tells it what is wanted
		batch = slices.DeleteFunc(slices.Clone(batch), (*problem).Bold)
	}
	var solved, failed []trial
	trials, slow := a.run(ctx, p, batch)
	r.large = validate.Summary{} // another batch has another piece
	r.Slow = r.Slow || slow
	for _, t := range trials {
		if !t.run.Solved() {
			failed = append(failed, t)
			continue
		}
		solved, t.solver = append(solved, t), p
		r.add(t)
	}
	var doubtful int
	r.Failures, doubtful = a.failures(ctx, p, failed)
	r.Doubtful += doubtful
	if r.Failures == nil {
		r.Failures = a.waste(ctx, p, solved)
	}
}

// run goes up the sizes until the program has been slow a few times. A slow run is left out, unless
// it is among the first and the full budget does not end it either. So is one that ctx cuts short.
func (a *Attacker) run(ctx context.Context, p *ram.Program, batch []*problem) (trials []trial, slow bool) {
	patience := mostSlow
	for chunk := range slices.Chunk(batch, runsAtOnce) {
		runs := make([]suite.Run, len(chunk))
		pool.Run(a.Threads, len(chunk), func(_, i int) bool {
			runs[i] = chunk[i].example.Run(ctx, p, min(suite.Brisk(chunk[i].example), mostWork))
			return true
		})
		for i, run := range runs {
			if run.Status == ram.OutOfBudget {
				if patience--; patience < 0 || run.Example.Size() >= leastLarge {
					return trials, ctx.Err() == nil
				}
				run = run.Example.Run(ctx, p, suite.Budget(run.Example))
			}
			if ctx.Err() != nil {
				return trials, false
			}
			trials = append(trials, trial{chunk[i], run})
		}
	}
	return trials, false
}
