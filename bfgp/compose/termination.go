package compose

import "slices"

// Procedures take over where the rules get stuck, but not where they go round in circles.

// ends reports whether no loop of rules can undo its own work for ever. A rule that reaches its
// goal is progress. So is one that uses up what none of the rules still in doubt gives back.
func (a *analysis) ends(p policy) bool {
	for _, loop := range [][]*rule{{p.setup}, p.rules} {
		doubtful := slices.DeleteFunc(slices.Clone(loop), func(r *rule) bool { return r == nil || r.completes() })
		for len(doubtful) > 0 {
			i := slices.IndexFunc(doubtful, func(r *rule) bool { return a.runsOut(r, doubtful) })
			if i < 0 {
				return false
			}
			doubtful = slices.Delete(doubtful, i, i+1)
		}
	}
	return true
}

func (a *analysis) runsOut(r *rule, others []*rule) bool {
	return slices.ContainsFunc(r.conds, func(c literal) bool {
		arrives := func(s step) bool { return s.travels() && c.not().equal(literal{Operand: s.Operand}) }
		usedUp := a.consumes(r.executed(), c) || slices.ContainsFunc(r.executed(), arrives)
		return usedUp && !slices.ContainsFunc(others, func(other *rule) bool { return a.givesBack(other, c, r) })
	})
}

// givesBack reports whether a rule may make a condition of another true.
func (a *analysis) givesBack(r *rule, c literal, of *rule) bool {
	for i, s := range r.executed() {
		effects := a.effects(s)
		if s.travels() {
			effects = []literal{{Operand: s.Operand}, {Operand: s.Operand, negated: true}}
		}
		for _, effect := range effects {
			same := effect.sameKind(c) && !a.consumes(r.executed()[i+1:], effect)
			for k := range effect.Args {
				same = same && a.domain.Overlap(a.typeOf(r.vars, effect.Args[k]), a.typeOf(of.vars, c.Args[k]))
			}
			if same {
				return true
			}
		}
	}
	return false
}
