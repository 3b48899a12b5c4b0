package bfgp

import (
	"context"

	"bfgp/bfgp/search"
	problems "bfgp/internal/family"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

const (
	// largeExample is the size from which composition can plan too little in an example to learn from it.
	largeExample = 80
	// firstCuts are made before anything is learned. Each failure on a large example adds one more, up to mostCuts.
	firstCuts, mostCuts = 12, 40
	// cutRounds are fresh starts: a program can be led where no further cut mends it.
	cutRounds = 3
)

// cutting composes from small cuts of examples that are all large. The examples only judge.
type cutting struct {
	outer  *synthesis
	inner  *synthesis // on the cuts; nil before the first call
	family *problems.Family
	known  int // examples of the family
	round  int
}

// cutsDown reports whether the examples are too large to compose from. Where the goal gives the answer
// away, a cut would ask for another function.
func (s *synthesis) cutsDown() bool {
	composes := s.sources.composing != nil && !s.GoalBlind
	return composes && s.suite.Examples()[0].Size() >= largeExample && !s.suite.GoalGivesAnswer()
}

// propose returns a program that solves the large examples, or nil once the cuts have nothing more to teach.
func (c *cutting) propose(ctx context.Context) (*candidate, error) {
	for ; c.round < cutRounds && ctx.Err() == nil; c.round++ {
		if found, err := c.compose(ctx); found != nil || err != nil {
			return found, err
		}
		c.close()
	}
	return nil, nil
}

// compose is propose within one round.
func (c *cutting) compose(ctx context.Context) (*candidate, error) {
	for c.prepare(ctx) {
		found, err := c.inner.propose(ctx)
		c.count()
		if found == nil || err != nil {
			c.outer.keep(ctx, Compose, c.inner.result.Tree, c.inner.result.Program)
			return nil, err
		}
		verdict := suite.Judge(ctx, found.program, c.outer.suite.Examples(), suite.Budget)
		if verdict.Solved() {
			return found, nil
		}
		if !c.learn(ctx, found.program, c.outer.suite.Examples()[verdict.Passed]) {
			c.outer.keep(ctx, Compose, found.tree, found.program)
			break
		}
	}
	return nil, nil
}

// prepare infers the family of the examples, which a failed test may have joined, and
// makes the first cuts. It reports whether there are any.
func (c *cutting) prepare(ctx context.Context) bool {
	examples := c.outer.suite.Instances()
	if len(examples) != c.known {
		c.family, _ = problems.Infer(examples) // nil for a domain that is not PDDL
		c.known = len(examples)
	}
	if c.family == nil || c.inner != nil {
		return c.family != nil
	}
	var cuts []*pointers.Instance
	for _, cut := range c.family.Examples(ctx, firstCuts, c.outer.Seed+uint64(c.round)<<32) {
		if cut.Size() < largeExample {
			cuts = append(cuts, cut.Instance)
		}
	}
	small, err := suite.New(cuts)
	if err != nil {
		return false
	}
	o := c.outer.Options
	o.Method, o.Progress = Compose, func(p Progress) {
		p.Solved = 0 // it counts cuts
		c.outer.Progress(p)
	}
	c.inner = newSynthesis(small, c.outer.text, o)
	c.inner.sources.settled = mostCuts // each cut has a plan
	return true
}

// learn adds a cut of an example that a program fails too. It reports false if there is none.
func (c *cutting) learn(ctx context.Context, p *ram.Program, failed *suite.Example) bool {
	cuts := c.inner.suite
	if len(cuts.Examples()) >= mostCuts {
		return false
	}
	cut := c.family.Counterexample(ctx, failed.Instance, func(in *pointers.Instance) bool {
		e, err := cuts.Adopt(in)
		return err != nil || suite.Judge(ctx, p, []*suite.Example{e}, suite.Budget).Solved()
	})
	if cut == nil || cuts.Add(cut.Instance) != nil {
		return false
	}
	c.inner.resume()
	return true
}

// count moves the inner synthesis's effort to the result.
func (c *cutting) count() {
	c.outer.result.Stats = c.outer.result.Plus(c.inner.result.Stats)
	c.inner.result.Stats = search.Stats{}
}

func (c *cutting) close() {
	if c.inner != nil {
		c.inner.closeComposition()
	}
	c.inner = nil
}

func (s *synthesis) closeCutting() {
	if s.sources.cutting != nil {
		s.sources.cutting.close()
	}
	s.sources.cutting = nil
}
