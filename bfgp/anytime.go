package bfgp

import (
	"context"
	"math"
	"math/rand/v2"

	"bfgp/bfgp/compose"
	problems "bfgp/internal/family"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

const (
	// mostFruitless compositions in a row end the improving: the next is unlikely to differ.
	mostFruitless = 6
	// yardsticks are generated problems of rising sizes, on which a gain has to show too. Fewer would reward luck.
	yardsticks = 24
	// leastSaving is the share of the cost that is worth another program.
	leastSaving = 0.003
	// A program twice as slow has to save two percent, since it may lose large problems to a time limit.
	slowdownPrice = 0.03
	// readingWork is that of reading one object or fact, beside which a slower run is no loss.
	readingWork = 30
)

// recompose composes afresh, with other seeds and from other parts of the examples, and
// accepts each program whose plans are cheaper than the best one's.
func (s *synthesis) recompose(ctx context.Context) error {
	rng := rand.New(rand.NewPCG(s.Seed, 1))
	taught := s.suite
	if cuts := s.sources.cutting; cuts != nil && cuts.inner != nil {
		taught = cuts.inner.suite
	}
	larger := s.largerProblems(ctx, rng)
	for fruitless := 0; fruitless < mostFruitless && s.result.Work < s.Effort && ctx.Err() == nil; {
		examples := taught.Instances()
		if fruitless%2 == 1 {
			examples = halfOf(examples, rng)
		}
		c, err := s.composeAfresh(ctx, examples, rng.Uint64())
		passed := c != nil && s.isCheaper(ctx, c.program, larger)
		if passed {
			passed, err = s.test(ctx, c)
		}
		if passed {
			passed, err = s.certify(ctx, c)
		}
		if err != nil {
			return err
		}
		fruitless++
		if passed && ctx.Err() == nil { // else some check may have been cut short
			s.accept(ctx, c)
			fruitless = 0
		}
	}
	return nil
}

func halfOf(examples []*pointers.Instance, rng *rand.Rand) []*pointers.Instance {
	rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples[:(len(examples)+1)/2]
}

// composeAfresh returns nil unless the program passes composition's checks.
func (s *synthesis) composeAfresh(ctx context.Context, examples []*pointers.Instance, seed uint64) (*candidate, error) {
	own, err := suite.New(examples)
	if err != nil {
		return nil, err
	}
	counter := &composition{synthesis: s}
	composer := compose.New(own, compose.Options{Seed: seed, Threads: s.Threads, GoalBlind: s.GoalBlind, Progress: counter.report})
	last, err := composer.Advance(ctx, min(compose.DefaultEffort, s.Effort-s.result.Work))
	s.result.Work += last.Work
	r := composer.Close()
	if err != nil || !r.Generalizes {
		return nil, err
	}
	return &candidate{method: Compose, program: r.Program, tree: r.Tree}, nil
}

// largerProblems draws problems like the examples, and keeps those that the best program shows to have a plan.
func (s *synthesis) largerProblems(ctx context.Context, rng *rand.Rand) (larger []*suite.Example) {
	like, err := problems.Infer(s.suite.Instances())
	if err != nil {
		return nil
	}
	for _, size := range like.Ladder(2 * yardsticks)[yardsticks:] {
		p, _, _ := like.Challenge(ctx, size, rng.Uint64(), func(*pointers.Instance) bool { return true })
		if p == nil {
			continue
		}
		if e, err := s.suite.Adopt(p.Shuffled(rng)); err == nil && e.Run(ctx, s.best.program, suite.Budget(e)).Solved() {
			larger = append(larger, e)
		}
	}
	return larger
}

// isCheaper reports whether a program beats the best one on the examples, does no worse on the larger problems, and needs no luck in the order of objects.
func (s *synthesis) isCheaper(ctx context.Context, p *ram.Program, larger []*suite.Example) bool {
	onExamples := s.saving(ctx, p, s.suite.Examples())
	if onExamples <= 0 {
		return false
	}
	onLarger := s.saving(ctx, p, larger)
	return onLarger >= 0 && max(onExamples, onLarger) > leastSaving && s.suite.DependsOnOrder(ctx, p, shuffles) == nil
}

// saving is the mean logarithm of the best program's cost over another's, less the price of any slowdown. It is −∞ if either fails.
func (s *synthesis) saving(ctx context.Context, p *ram.Program, examples []*suite.Example) (mean float64) {
	for _, e := range examples {
		best, run := e.Run(ctx, s.best.program, suite.Budget(e)), e.Run(ctx, p, suite.Budget(e))
		if !run.Solved() || !best.Solved() {
			return math.Inf(-1)
		}
		reading := int64(readingWork * (1 + suite.Extent(e.Instance)))
		slowdown := max(float64(reading+run.Work)/float64(reading+best.Work), 1)
		saved := math.Log(e.Magnitude(best.Cost)/e.Magnitude(run.Cost)) - slowdownPrice*math.Log(slowdown)
		mean += saved / float64(len(examples))
	}
	return mean
}
