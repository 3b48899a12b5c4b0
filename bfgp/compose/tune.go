package compose

import "slices"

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
	for i := range s.best.rules {
		s.generalize(func(p *policy) **rule { return &p.rules[i] })
	}
	if s.best.setup != nil {
		s.generalize(func(p *policy) **rule { return &p.setup })
	}
	s.prune()
}

// generalize drops the optional tests of the rule in one slot: all at once if it can, else one by one.
func (s *search) generalize(slot func(*policy) **rule) {
	drop := func(which func(literal) bool) bool {
		p := s.best.policy
		p.rules = slices.Clone(p.rules)
		*slot(&p) = s.edit(*slot(&p), func(r *rule) { r.conds = slices.DeleteFunc(r.conds, which) })
		return s.adoptIfBetter(p)
	}
	if drop(func(c literal) bool { return c.optional }) {
		return
	}
	for _, c := range (*slot(&s.best.policy)).conds {
		if c.optional {
			drop(c.equal)
		}
	}
}
