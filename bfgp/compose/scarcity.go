package compose

import "slices"

// Variations for supplies that can run out. Where there are examples, rules see to that.

// narrowAims first makes the goals for which one method's own tests hold, before the others use up what only that can use.
func (s *search) narrowAims() (policies []policy) {
	p := s.best.procedures
	for _, goal := range p.goals() {
		for _, m := range s.fitting(p.methods, goal.head, goal) {
			if narrow := s.narrowed(goal, m); narrow != nil {
				policies = append(policies, s.withProcedures(procedures{slices.Insert(slices.Clone(p.aims), 0, narrow), p.methods, p.waits}))
			}
		}
	}
	return policies
}

// narrowed returns nil unless a method tests the arguments of an aim further.
func (a *analysis) narrowed(goal, m *method) *method {
	if goal.form != aim {
		return nil
	}
	narrow := *goal
	narrow.id, narrow.tests = m.id, slices.Clone(goal.tests)
	for _, test := range m.tests {
		l, ok := carried(test, m.head, goal.head)
		if ok && l.isAtom() && a.hasOwnTypes(goal, l) && !slices.ContainsFunc(narrow.tests, l.equal) {
			narrow.tests = append(narrow.tests, l)
		}
	}
	if len(narrow.tests) == len(goal.tests) {
		return nil
	}
	return &narrow
}

// gatherings first goes round and takes one method's action wherever it applies, since there may be no way back.
func (s *search) gatherings() (policies []policy) {
	for _, m := range s.used(s.best.procedures) {
		if r := s.gathering(m); r != nil {
			p := s.best.policy
			p.setup = s.intern(*r)
			policies = append(policies, p)
		}
	}
	return policies
}

// gathering is the goalless rule that travels as a method does, and finds its other needs.
// It is nil unless there is such travel, and the action uses up one of those needs.
func (a *analysis) gathering(m *method) *rule {
	r := rule{vars: m.vars, conds: slices.Clone(m.tests)}
	for _, n := range m.needs {
		switch {
		case a.conditionOf(n.Func) != nil:
			return nil
		case n.manner == travelled:
			r.steps = append(r.steps, step{Operand: n.Operand})
		default:
			r.conds = append(r.conds, n.literal)
		}
	}
	ends := slices.ContainsFunc(r.conds, func(l literal) bool { return a.usesUp(m, l) })
	if m.form != once || len(r.steps) == 0 || !ends {
		return nil
	}
	r.steps = append(r.steps, step{Operand: m.action, ends: true})
	r.run = len(r.steps)
	return a.normalize(r)
}

// failingEarly tests first whether the objects of a method's head are used up. Left to the
// action, which reads better, that is found out again for each choice of the other objects.
func (a *analysis) failingEarly(m *method) *method {
	if m.form != once {
		return m
	}
	edited := *m
	edited.tests = slices.Clone(m.tests)
	for _, n := range m.needs {
		if n.isAtom() && a.conditionOf(n.Func) == nil && n.vars().within(m.head.vars()) && !a.mayBeGiven(n.literal) {
			edited.tests = append(edited.tests, n.literal)
		}
	}
	return &edited
}

func (a *analysis) mayBeGiven(l literal) bool {
	return slices.ContainsFunc(a.schemas, func(s schema) bool { return a.mayMakeTrue(&s, l) })
}
