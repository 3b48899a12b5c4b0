package compose

import (
	"slices"

	"bfgp/ram"
)

// minimizeCost looks for cheaper plans, from each restructuring of a policy that solves every trial.
func (s *search) minimizeCost() {
	s.untuned = new(s.best.policy)
	s.prune()
	s.avoidDearActions()
	plain, best := s.best, s.best
	for _, policies := range s.restructurings() {
		if !slices.ContainsFunc(policies, s.adoptIfComplete) {
			continue
		}
		s.adoptBest(policies)
		s.hillClimb()
		s.dropOptionalTests()
		if s.beats(best) {
			best = s.best
		}
	}
	s.adopt(best)
	if best == plain {
		s.hillClimb()
		s.dropOptionalTests()
	}
}

func (s *search) hillClimb() {
	for improved := true; improved; {
		s.prune()
		improved = false
		for _, neighbours := range []func() []policy{s.selections, s.shortcuts, s.splits, s.reorderings} {
			for s.adoptBest(neighbours()) {
				improved = true
			}
		}
	}
}

// prune drops the rules, precedences and setup that the policy does as well without.
func (s *search) prune() {
	for i := len(s.best.rules) - 1; i >= 0; i-- {
		s.adoptIfBetter(s.best.replacing(i))
	}
	for i := len(s.best.ordering) - 1; i >= 0; i-- {
		p := s.best.policy
		p.ordering = slices.Delete(slices.Clone(p.ordering), i, i+1)
		s.adoptIfBetter(p)
	}
	p := s.best.policy
	p.setup = nil
	s.adoptIfBetter(p)
}

// dropOptionalTests drops those that the policy does as well without.
func (s *search) dropOptionalTests() {
	s.weights = simplifying
	defer func() { s.weights = tuning }()
	// If one rule has to ask what is in reach, that others get away without is luck.
	s.dropTests(s.best.all(), func(c literal) bool { return c.optional && c.View == ram.Reachable })
	droppable := func(c literal) bool { return c.optional && (c.View != ram.Reachable || !s.covered) }
	for i := range s.best.all() {
		if s.dropTests(s.best.all()[i:i+1], droppable) {
			continue
		}
		for _, c := range s.best.all()[i].conds {
			if droppable(c) {
				s.dropTests(s.best.all()[i:i+1], c.equal)
			}
		}
	}
	s.prune()
}

// dropTests drops some tests of some rules, if the policy does as well without.
func (s *search) dropTests(rules []*rule, which func(literal) bool) bool {
	without := func(r *rule) *rule {
		if !slices.Contains(rules, r) {
			return r
		}
		return s.edit(r, func(r *rule) { r.conds = slices.DeleteFunc(r.conds, which) })
	}
	p := s.best.policy
	p.setup, p.rules = without(p.setup), slices.Clone(p.rules)
	for i, r := range p.rules {
		p.rules[i] = without(r)
	}
	return s.adoptIfBetter(p)
}
