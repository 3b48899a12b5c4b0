package compose

import (
	"context"
	"iter"
	"math"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/schedule"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// Source is composition in turns, for package bfgp's scheduler. Where its turns
// end changes nothing in what it finds. It is for one goroutine at a time.
type Source struct {
	search *search
	reason stop.Reason // why the last turn ended
	known  int         // the suite's examples when the search last began

	// The search runs as a coroutine. These are nil unless it is paused.
	resume  func() (struct{}, bool)
	abandon func()
}

// New returns a source that has done no work. Call Close when it is no longer wanted.
func New(examples *suite.Suite, options Options) *Source {
	return &Source{search: newSearch(examples, options), reason: OutOfEffort}
}

// Advance implements schedule.Source. It stops with
//
//   - Solved, and a program that Generalizes;
//   - OutOfEffort, and nothing, when it pauses;
//   - any other reason, and the best program.
//
// Whatever the reason, once the suite has gained an example Advance goes on from
// the rules and the best program that it has.
func (c *Source) Advance(ctx context.Context, work int64) (schedule.Turn[Result], error) {
	s := c.search
	if s.err != nil {
		return schedule.Turn[Result]{}, s.err
	}
	start, examples := s.work, s.suite.Examples()
	s.ctx = ctx
	grown := len(examples) > c.known
	if grown {
		c.interrupt()
		for _, e := range examples {
			s.noteGoals(e.Instance)
		}
	}
	switch {
	case !s.rulesApply() && len(s.askedFor) == 0:
		c.interrupt()
		c.reason = Inapplicable
		return c.turn(Inapplicable, start), nil
	case !grown && c.reason == Finished:
		return c.turn(Finished, start), nil
	}
	if c.resume == nil {
		c.known = len(examples)
		c.resume, c.abandon = iter.Pull(s.run)
	}
	s.limit = start + min(work, math.MaxInt64-start)
	if _, paused := c.resume(); paused {
		c.reason = OutOfEffort
		return schedule.Turn[Result]{Stop: OutOfEffort, Work: s.work - start}, nil
	}
	c.resume, c.abandon = nil, nil
	c.reason = Finished
	if ctx.Err() != nil {
		c.reason = Cancelled
	}
	turn := c.turn(c.reason, start)
	if c.reason == Finished && turn.Found.Generalizes {
		turn.Stop = stop.Solved
	}
	return turn, nil
}

func (c *Source) turn(reason stop.Reason, start int64) schedule.Turn[Result] {
	return schedule.Turn[Result]{Stop: reason, Found: c.search.result(reason), Work: c.search.work - start}
}

// Close ends a search that is paused, and returns the best program so far. It may be called again.
func (c *Source) Close() Result {
	c.interrupt()
	return c.search.result(c.reason)
}

// Defaults is the program of the procedures as the schemas give them.
func (c *Source) Defaults() *pseudo.Tree {
	return c.search.render(policy{procedures: c.search.defaults})
}

// interrupt has a paused search unwind, which leaves it with the best policy that it has met.
func (c *Source) interrupt() {
	if c.abandon != nil {
		c.abandon()
		c.resume, c.abandon = nil, nil
	}
}

// rulesApply reports whether every goal is one that a rule can be for.
func (s *search) rulesApply() bool { return !slices.ContainsFunc(s.suite.Examples(), beyondRules) }

func beyondRules(e *suite.Example) bool {
	for f, facts := range e.Goal.Wanted {
		if facts.Len > 0 && e.Domain.Functions[f].Kind != pointers.Predicate {
			return true
		}
	}
	_, found := e.ComplexGoal()
	return found
}
