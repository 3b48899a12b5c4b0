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
		if p == nil || s.hasProgram() {
			continue
		}
		nearer := r.Program == nil || s.suite.Score(ctx, p).Beats(s.suite.Score(ctx, r.Program)) && ctx.Err() == nil
		if nearer {
			r.Method, r.Program, r.Tree = method, p, tree
		}
	}
}

// hasProgram reports whether the result solves the examples, if perhaps not every generated problem.
func (s *synthesis) hasProgram() bool { return s.best != nil || s.attacks.flawed != nil }

// accept makes a candidate the result.
func (s *synthesis) accept(ctx context.Context, c *candidate) {
	s.best = c
	s.publish(ctx, c)
}

// publish is accept for a candidate that a sounder one may yet replace, at any cost.
func (s *synthesis) publish(ctx context.Context, c *candidate) {
	r := &s.result
	r.Generated, r.Diagnosis = s.generated(ctx, c), nil
	r.Status, r.Method, r.Program, r.Tree = Solved, c.method, c.program, c.tree
	r.Tested, r.Slow, r.Rival, r.ownForm = len(s.Tests), c.cost.slow, c.rival, c.examples != nil
	r.DependsOnOrder = c.ordered || dependsOnOrder(ctx, cmp.Or(c.examples, s.suite), c.program)
	if s.Improved != nil {
		s.Improved(s.conclude(ctx))
	}
}

// treeOf recovers the tree of a listing.
func treeOf(tree *pseudo.Tree, p *ram.Program) *pseudo.Tree {
	if tree != nil {
		return tree
	}
	return pseudo.Recover(p)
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
	r.Examples = len(s.suite.Given()) + len(r.Learned)
	r.Passed = r.Examples
	if s.hasProgram() { // a source may have ended since
		r.Status = Solved
	}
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
	r.Tree, r.ReadsGoal = treeOf(r.Tree, r.Program), r.Program.ReadsGoal()
	if r.Status != Solved {
		ctx, release := overtime(ctx)
		defer release()
		score, idle := s.suite.Score(ctx, r.Program), s.suite.Score(ctx, &ram.Program{Domain: s.suite.Domain})
		r.Passed, r.Failure = score.Solved, s.explain(ctx, r.Tree, score.Failing)
		r.Futile = score.Failing != nil && !score.Beats(idle) && ctx.Err() == nil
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
