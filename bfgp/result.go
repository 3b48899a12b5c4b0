package bfgp

import (
	"context"
	"time"

	"bfgp/bfgp/search"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// overtime returns a context that outlasts ctx by a moment, in which a result
// can still be described to a user who is waiting for it.
func overtime(ctx context.Context) (context.Context, context.CancelFunc) {
	const moment = 500 * time.Millisecond
	late, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(moment, cancel) })
	return late, func() { stop(); cancel() }
}

// keep notes the nearest of some programs, to show if no solution is found,
// unless the one noted is as near. A tree goes with a single program.
func (s *synthesis) keep(ctx context.Context, method Method, tree *pseudo.Tree, programs ...*ram.Program) {
	ctx, release := overtime(ctx)
	defer release()
	r := &s.result
	for _, p := range programs {
		if p == nil || r.Status == Solved {
			continue
		}
		if r.Program == nil || s.examples.Score(ctx, p).Beats(s.examples.Score(ctx, r.Program)) && ctx.Err() == nil {
			r.Method, r.Program, r.Tree = method, p, tree
		}
	}
}

// accept makes a candidate the result.
func (s *synthesis) accept(ctx context.Context, c *candidate) {
	r := &s.result
	r.Status, r.Method, r.Program, r.Tree = Solved, c.method, c.program, c.tree
	r.Tested, r.Slow, r.DependsOnOrder = len(s.Tests), c.cost.steep, c.ordered || !s.orderFree(ctx, c.program)
	if s.Improved != nil {
		s.Improved(s.conclude(ctx))
	}
}

// shuffled returns a copy of each example with its objects in another order.
func (s *synthesis) shuffled() []*pointers.Instance {
	return pointers.ShuffledCopies(s.examples.Instances(), 1, s.Seed)
}

// orderFree reports whether a solution is seen to solve the shuffled examples too.
func (s *synthesis) orderFree(ctx context.Context, p *ram.Program) bool {
	const slowdown = 64 // of a run in another order, beyond which it is taken never to end
	ctx, release := overtime(ctx)
	defer release()
	m, declared := ram.NewMachine(p), s.examples.Instances()
	for i, in := range s.shuffled() {
		if m.Load(in) != nil {
			return false
		}
		status := m.Run(ctx, search.StepBudget(in))
		// Counting, or a long program on few objects, takes more than that in any order.
		if usual := ram.NewMachine(p); status == ram.OutOfBudget && usual.Load(declared[i]) == nil {
			usual.RunFor(ctx, validate.DefaultWork)
			status = m.RunFor(ctx, slowdown*usual.Work())
		}
		if status != ram.Solved {
			return false
		}
	}
	return true
}

// conclude completes the result with what can be read off its program.
func (s *synthesis) conclude(ctx context.Context) Result {
	r, instances := s.result, s.examples.Instances()
	r.Stats = r.Plus(s.schedule.spent)
	r.Examples, r.Passed, r.Incomplete = len(instances), len(instances), s.schedule.sheds > 0
	if r.Status != Solved && ctx.Err() != nil {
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
		score := s.examples.Score(ctx, r.Program)
		r.Passed, r.Failure = score.Solved, s.explain(ctx, r.Tree, score.Failing)
	}
	return r
}

// explain says, in the terms of its pseudo-code, why a program fails an example.
func (s *synthesis) explain(ctx context.Context, tree *pseudo.Tree, in *pointers.Instance) *validate.Failure {
	if in == nil {
		return nil
	}
	// Only parsed text has line numbers.
	if parsed, err := pseudo.Parse(s.domain, "", tree.String()); err == nil {
		tree = parsed
	}
	p, source, err := validate.Lower(tree)
	if err != nil {
		return nil
	}
	return validate.Explain(ctx, p, in, validate.Options{Source: source, MaxSteps: min(max(search.StepBudget(in), 1e5), 1e8)})
}
