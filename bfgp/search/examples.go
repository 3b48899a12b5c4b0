package search

import (
	"context"
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// Examples is the set of instances that a program must solve, smallest first.
// Searches that take turns may share one.
type Examples = suite.Suite

// NewExamples loads instances of one domain.
func NewExamples(instances []*pointers.Instance) (*Examples, error) { return suite.New(instances) }

// guides are the examples that may become active. Shards learn from different
// tests, and must still make the same start.
func (s *Search) guides() []*suite.Example {
	if s.undealt {
		return s.examples.Given()
	}
	return s.examples.Examples()
}

// sumBound is the bound on sums in BFGP++ text while searching. It stops
// counters early; solutions are judged under the real one.
func sumBound(examples []*suite.Example) int64 {
	bound := int64(leastSumBound)
	for _, e := range examples {
		bound = max(bound, min(e.Largest(), pointers.DefaultBound-1)+1)
	}
	return bound
}

// activate adds an example. Every node is then reviewed before any is expanded.
func (s *Search) activate(e *suite.Example) {
	// A bound that rises revives programs that the old one refuted.
	bound := sumBound(s.guides())
	raised := bound != s.bound
	s.bound = bound
	s.active = append(s.active, e)
	clear(s.workers[1:]) // each is made on its own thread
	if raised {
		s.workers[0] = nil
	} else if s.workers[0] != nil {
		s.workers[0].admit(e)
	}
	dealt := s.Shard.Count > 1 && !s.undealt
	if (s.popped < serialNodes || raised) && !dealt {
		// Little is lost, and nodes that only tiny examples favoured would mislead.
		s.open, s.stale, s.finished, s.lineage.len, s.popped = newOpenList(), nil, []node{{}}, 0, 0
	}
	s.stale = byAge(s.open.drain(append(s.stale, s.finished...)))
	s.finished, s.solvers, s.nearest = nil, nil, nil
}

// judge runs the waiting programs on the guides and returns the first to
// solve them. If none does, it activates an example that one of them fails.
func (s *Search) judge(ctx context.Context) *ram.Program {
	var needed *suite.Example
	for len(s.solvers) > 0 {
		p := s.finish(s.solvers[0])
		s.solvers = s.solvers[1:]
		verdict := suite.Judge(ctx, p, s.guides(), suite.Cubic)
		s.stats.Work += verdict.Work
		if verdict.Solved() {
			return p
		}
		// An active example can fail here, under the real bound on sums.
		if failed := verdict.Failure.Example; needed == nil && !slices.Contains(s.active, failed) {
			needed = s.counterexample(ctx, p, failed)
		}
	}
	if needed != nil {
		s.activate(needed)
	}
	return nil
}

// counterexample picks the third smallest example that a program fails. The
// very smallest tend to be special cases, which rule out little and guide badly.
func (s *Search) counterexample(ctx context.Context, p *ram.Program, smallest *suite.Example) *suite.Example {
	guides, failed := s.guides(), []*suite.Example{smallest}
	for _, e := range guides[slices.Index(guides, smallest)+1:] {
		if len(failed) == counterexampleRank || e.Size() > counterexampleGrowth*smallest.Size() {
			break
		}
		if !slices.Contains(s.active, e) && !e.Run(ctx, p, suite.Cubic(e)).Solved() {
			failed = append(failed, e)
		}
	}
	return failed[len(failed)-1]
}
