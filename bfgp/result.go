package bfgp

import (
	"cmp"
	"context"
	"time"

	"bfgp/internal/program/suite"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// overtime returns a context that outlasts ctx by a moment, in which a result
// can still be described to a user who is waiting for it.
func overtime(ctx context.Context) (context.Context, context.CancelFunc) {
	late, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(moment, cancel) })
	return late, func() { stop(); cancel() }
}

// keep notes the nearest of some programs, to show if no solution is found,
// unless the one noted is as near. A tree goes with a single program.
func (s *synthesis) keep(ctx context.Context, method Method, tree *pseudo.Tree, programs ...*ram.Program) {
	s.doubt(ctx) // before any source sets about mending them
	ctx, release := overtime(ctx)
	defer release()
	r := &s.result
	for _, p := range programs {
		if p == nil || s.best != nil {
			continue
		}
		nearer := r.Program == nil || s.suite.Score(ctx, p).Beats(s.suite.Score(ctx, r.Program)) && ctx.Err() == nil
		if nearer {
			r.Method, r.Program, r.Tree = method, p, tree
		}
	}
}

// accept makes a candidate the result.
func (s *synthesis) accept(ctx context.Context, c *candidate) {
	s.best = c
	r := &s.result
	r.Status, r.Method, r.Program, r.Tree = Solved, c.method, c.program, c.tree
	r.Tested, r.Slow, r.Rival, r.ownForm = len(s.Tests), c.cost.slow, c.rival, c.examples != nil
	r.DependsOnOrder = c.ordered || dependsOnOrder(ctx, cmp.Or(c.examples, s.suite), c.program)
	if s.Improved != nil {
		s.Improved(s.conclude(ctx))
	}
}

// dependsOnOrder reports whether a solution is not seen to solve the shuffled examples too.
func dependsOnOrder(ctx context.Context, examples *suite.Suite, p *ram.Program) bool {
	ctx, release := overtime(ctx)
	defer release()
	return examples.DependsOnOrder(ctx, p, shuffles) != nil
}

// conclude completes the result with what can be read off its program.
func (s *synthesis) conclude(ctx context.Context) Result {
	r := s.result
	r.Examples, r.Passed = len(s.suite.Examples()), len(s.suite.Examples())
	if lines := s.sources.lines; lines != nil {
		r.Stats, r.Incomplete = r.Plus(lines.portfolio.spent), lines.portfolio.sheds > 0
	}
	if r.Unsolvable != "" {
		r.Status = Exhausted
	} else if r.Status != Solved && ctx.Err() != nil {
		r.Status = Cancelled
	}
	if r.Program == nil {
		r.Passed = 0
		return r
	}
	if r.Tree == nil {
		r.Tree = pseudo.Recover(r.Program)
	}
	r.ReadsGoal = r.Program.ReadsGoal()
	if r.Status != Solved {
		ctx, release := overtime(ctx)
		defer release()
		score := s.suite.Score(ctx, r.Program)
		r.Passed, r.Failure = score.Solved, s.explain(ctx, r.Tree, score.Failing)
	}
	return r
}

// explain says, in the terms of its pseudo-code, why a program fails an example.
func (s *synthesis) explain(ctx context.Context, tree *pseudo.Tree, e *suite.Example) *validate.Failure {
	if e == nil {
		return nil
	}
	// Only parsed text has line numbers.
	if parsed, err := pseudo.Parse(s.suite.Domain, "", tree.String()); err == nil {
		tree = parsed
	}
	p, source, err := validate.Lower(tree)
	if err != nil {
		return nil
	}
	return validate.Explain(ctx, p, e.Instance, validate.Options{Source: source, MaxSteps: min(max(suite.Cubic(e), leastExplained), mostExplained)})
}
