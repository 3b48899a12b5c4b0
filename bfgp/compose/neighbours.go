package compose

import "slices"

// The neighbourhoods of the local search. Each lists policies near the best one.

// reorderings moves one rule.
func (s *search) reorderings() []policy {
	var policies []policy
	for _, r := range s.best.rules {
		policies = append(policies, s.placements(s.best.policy, r)...)
	}
	return policies
}

// placements puts a rule at each position, or in a long policy at some.
func (s *search) placements(p policy, r *rule) []policy {
	var policies []policy
	for i := range p.rules {
		policies = append(policies, p.inserting(i+1, r))
	}
	return append(spread(policies, maxPlacements), p.inserting(0, r))
}

// setups lists the goalless rules that may serve as a first phase, the shortest first.
func (s *search) setups() []*rule {
	setups := slices.Clone(s.goalless)
	slices.SortStableFunc(setups, func(a, b *rule) int { return len(a.steps) - len(b.steps) })
	return prefix(setups, maxSetups)
}

// goalOrderings adds a precedence, a setup phase, or both: often neither helps alone.
func (s *search) goalOrderings() []policy {
	var policies []policy
	for _, setup := range append([]*rule{s.best.setup}, s.setups()...) {
		p := s.best.policy
		p.setup = setup
		policies = append(append(policies, p), s.precedences(p)...)
	}
	return policies
}

// precedences adds one to a policy's goal ordering.
func (s *search) precedences(p policy) []policy {
	var policies []policy
	for _, added := range s.possiblePrecedences() {
		if !slices.Contains(p.ordering, added) {
			longer := p
			longer.ordering = append(slices.Clip(p.ordering), added)
			policies = append(policies, longer)
		}
	}
	return policies
}

// splits takes the first leg off a rule, so that it can be done many times before the rest.
func (s *search) splits() []policy {
	var policies []policy
	for i, r := range s.best.rules {
		if r.rest == nil || !r.completes() {
			continue
		}
		leg := s.firstLeg(r)
		policies = append(policies, s.best.replacing(i, leg, r.rest), s.best.replacing(i, r.rest, leg))
		policies = append(policies, s.best.replacing(i, r.rest).inserting(0, leg), s.best.replacing(i, leg).adding(r.rest))
	}
	return policies
}

// insertions adds a rule from the library.
func (s *search) insertions() []policy {
	var policies []policy
	for _, list := range [][]*rule{s.learned, s.goalless} {
		list = slices.Clone(list)
		slices.SortStableFunc(list, byLegs)
		for _, r := range prefix(list, maxInsertions) {
			policies = append(policies, s.best.adding(r), s.best.inserting(0, r), s.best.inserting(len(s.best.rules), r))
		}
	}
	return policies
}

// suffixes lists the rules of the policy and all that remain of them, those nearest their goal first.
func (s *search) suffixes() []*rule {
	var all []*rule
	for _, r := range s.best.rules {
		for ; r != nil; r = r.rest {
			all = append(all, r)
		}
	}
	all = policy{}.with(all).rules
	slices.SortStableFunc(all, byLegs)
	return all
}

// variantsOf applies one variation to many rules. Where it means nothing, keep decides whether the rule stays.
func (s *search) variantsOf(rules []*rule, selection selection, partial, keep bool) []*rule {
	var out []*rule
	for _, r := range rules {
		v := s.variantOf(r, selection, partial)
		if v == nil && keep {
			v = r
			if partial {
				v = s.firstLeg(r)
			}
		}
		out = append(out, v)
	}
	return out
}

// restructurings rebuilds the whole policy in ways that one change at a time would not
// find: as it is, leg by leg with finishing first, and leg by leg in batches.
// Each comes with several selections, and with or without doing first what needs no travel.
func (s *search) restructurings() [][]policy {
	finishing := s.suffixes()
	batching := slices.Clone(finishing)
	slices.SortStableFunc(batching, func(a, b *rule) int { return b.legs() - a.legs() })
	var restructurings [][]policy
	for i, order := range [][]*rule{s.best.rules, finishing, batching} {
		partial, local := i > 0, finishing
		if !partial {
			local = order
		}
		var policies []policy
		for _, selection := range []selection{nearestForGoal, nearest} {
			rules := s.variantsOf(order, selection, partial, true)
			policies = append(policies, s.best.with(rules), s.best.with(s.variantsOf(local, withoutTravel, partial, false), rules))
		}
		for _, p := range policies {
			p.sweep = !p.sweep
			policies = append(policies, p)
		}
		restructurings = append(restructurings, policies)
	}
	return restructurings
}

// selections changes how one rule chooses, or how all are looped over.
func (s *search) selections() []policy {
	flipped := s.best.policy
	flipped.sweep = !flipped.sweep
	policies := []policy{flipped}
	for i, r := range s.best.rules {
		for _, selection := range []selection{firstMatch, nearestForGoal, nearest} {
			if v := s.variantOf(r, selection, false); v != nil {
				policies = append(policies, s.best.replacing(i, v))
			}
		}
		if !r.completes() && s.servedGoal(r) != nil {
			policies = append(policies, s.best.replacing(i, s.edit(r, func(r *rule) { r.rationed = !r.rationed })))
		}
		if len(r.choices()) > 0 {
			policies = append(policies, s.best.replacing(i, s.edit(r, func(r *rule) { r.rechoose = !r.rechoose })))
		}
	}
	return policies
}

// shortcuts adds a rule that the policy can do without, but that may save actions.
func (s *search) shortcuts() []policy {
	var policies []policy
	for _, r := range s.suffixes() {
		for _, v := range []*rule{r, s.variantOf(r, withoutTravel, false), s.variantOf(r, withoutTravel, true)} {
			if v == nil {
				continue
			}
			p := s.best.policy
			if !v.completes() {
				p = p.adding(v.rest)
			}
			policies = append(policies, p.adding(v), p.inserting(0, v))
			if i := slices.Index(p.rules, r); i >= 0 {
				policies = append(policies, p.inserting(i, v))
			}
		}
	}
	return policies
}
