package bfgp

import (
	"context"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
)

// lineSearch is the portfolio of line searches as a source. It offers the cheapest
// program that it finds soon after a first.
type lineSearch struct {
	*synthesis
	portfolio *portfolio
	effort    int64      // for the portfolio, in all
	unused    *candidate // set aside for composition's, which may yet fail a test
}

func newLineSearch(s *synthesis) *lineSearch {
	l := &lineSearch{synthesis: s, portfolio: newPortfolio(s.suite, &s.Options), effort: s.Effort}
	if s.Method == Auto && s.Model != nil {
		l.effort = min(l.effort, blindEffort)
	}
	return l
}

// Advance searches on for a program that beats the best.
func (l *lineSearch) Advance(ctx context.Context, work int64) (turn, error) {
	if c := l.unused; c != nil {
		l.unused = nil
		if _, solved := l.suite.Solves(ctx, c.program); solved {
			return ending(c, 0), nil
		}
	}
	start := l.portfolio.spent.Work
	c, reason, err := l.nextCheaper(ctx, l.best, start+work, l.effort)
	if c != nil {
		c, err = l.improve(ctx, c)
	}
	if c != nil && l.best == nil {
		c = l.preferAnyOrder(ctx, c)
	}
	work = l.portfolio.spent.Work - start
	if c == nil && reason == stop.OutOfEffort && l.portfolio.spent.Work < l.effort {
		return turn{Stop: stop.OutOfEffort, Work: work}, nil
	}
	if c == nil && l.best == nil {
		l.result.Status = reason
	}
	return ending(c, work), err
}

// nextCheaper searches for a program that beats a rival, if there is one. Its
// bounds and its reason are those of portfolio.next.
func (l *lineSearch) nextCheaper(ctx context.Context, rival *candidate, pause, effort int64) (*candidate, stop.Reason, error) {
	for {
		p, reason, err := l.portfolio.next(ctx, pause, effort)
		if p == nil {
			return nil, reason, err
		}
		// A search that found one solution finds many that are no better.
		work, solved := l.suite.Solves(ctx, p)
		if !solved && l.attacks.flawed != nil || rival != nil && !(cost{work: work}).beats(rival.cost) {
			continue
		}
		c := &candidate{method: Search, program: shrink(ctx, l.suite, p)}
		c.cost = costOf(ctx, l.suite, c.program)
		l.portfolio.spent.Work += c.cost.work
		// A cost that was cut short looks low.
		if rival == nil || ctx.Err() == nil && c.cost.beats(rival.cost) {
			return c, stop.Solved, nil
		}
	}
}

// improve goes on for a share of the work so far, or much longer while the
// program in hand is slow.
func (l *lineSearch) improve(ctx context.Context, c *candidate) (*candidate, error) {
	limit := l.improveUntil(c)
	for {
		cheaper, _, err := l.nextCheaper(ctx, c, limit, limit)
		if cheaper == nil {
			return c, err
		}
		if c.cost.slow && !cheaper.cost.slow {
			limit = l.improveUntil(cheaper)
		}
		c = cheaper
	}
}

func (l *lineSearch) improveUntil(c *candidate) int64 {
	spent := l.portfolio.spent.Work
	if c.cost.slow {
		return min(l.Effort, explosiveFactor*spent+explosiveEffort)
	}
	return min(l.effort, spent+spent/improveShare)
}

// preferAnyOrder spends a little more on a program that does not depend on the
// order of objects, in a task where that order means nothing.
func (l *lineSearch) preferAnyOrder(ctx context.Context, c *candidate) *candidate {
	if l.Method != Auto || l.suite.OrderMatters() || !dependsOnOrder(ctx, l.suite, c.program) {
		return c
	}
	both, err := suite.New(append(l.suite.Instances(), suite.Instances(l.suite.Shuffled(shuffles))...))
	if err != nil {
		return c
	}
	other, effort := newPortfolio(both, &l.Options), min(l.Effort, orderEffort+l.portfolio.spent.Work/orderShare)
	p, _, _ := other.next(ctx, effort, effort) // its errors were the first portfolio's
	l.result.Stats = l.result.Plus(other.spent)
	if p == nil {
		return c
	}
	return &candidate{method: Search, program: shrink(ctx, both, p)} // a cost of 0 keeps it from being displaced
}
