package compose

import (
	"cmp"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// What the schemas say of each method before any example is run: which needs are
// found, made or travelled to, and in what order.

// defaultMethods lists all that some goals may lead to.
func (a *analysis) defaultMethods(goals []*method) []*method {
	var methods []*method
	for pending := slices.Clone(goals); len(pending) > 0; pending = pending[1:] {
		for _, n := range pending[0].needs {
			achievers := a.undominated(a.fitting(a.achievers(n.literal), n.literal, pending[0]))
			if undoers := a.fitting(a.achievers(n.not()), n.not(), pending[0]); n.renewed && undoers != nil {
				achievers = append(achievers, slices.MinFunc(undoers, func(x, y *method) int { return len(x.needs) - len(y.needs) }))
			}
			for _, m := range achievers {
				if n.makeable && !slices.ContainsFunc(methods, func(known *method) bool { return known.id == m.id }) {
					m = a.judged(m)
					methods, pending = append(methods, m), append(pending, m)
				}
			}
		}
	}
	e := efforts{a, methods, map[effortKey]float64{}}
	ordered := make([]*method, len(methods))
	for i, m := range methods {
		ordered[i] = e.ordered(m)
	}
	a.freeChoices(ordered)
	slices.SortStableFunc(ordered, func(x, y *method) int {
		return cmp.Compare(e.ofMethod(x, effortDepth), e.ofMethod(y, effortDepth))
	})
	return a.withJourneys(ordered)
}

// freeChoices leaves as guesses only enough choices to ration every cycle of methods. Those stay
// that something is likely to meet already, such as where a parcel is, and not which truck it is in.
func (a *analysis) freeChoices(methods []*method) {
	for _, starts := range []bool{false, true} {
		for _, m := range methods {
			for i, n := range m.needs {
				if n.manner == made && a.stats.starts(n.literal) == starts && !a.leadsBack(m, n, methods) {
					m.needs[i].manner = madeFreely
				}
			}
		}
	}
}

// leadsBack reports whether making a need may come to its own method again, with no guess on the way.
func (a *analysis) leadsBack(m *method, n need, methods []*method) bool {
	reached := map[*method]bool{}
	for pending := a.fitting(methods, n.literal, m); len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		if reached[next] {
			continue
		}
		reached[next] = true
		for i, sub := range next.needs {
			guessed := sub.manner == made && slices.Contains(a.choices(next), i)
			if sub.isMade() && !guessed {
				pending = append(pending, a.fitting(methods, sub.literal, next)...)
			}
		}
	}
	return reached[m]
}

// judged returns a method with the form, and the manner of each need, that the schemas suggest.
func (a *analysis) judged(raw *method) *method {
	m := new(*raw)
	m.needs, m.tests = slices.Clone(m.needs), slices.Clone(m.tests)
	m.needs = slices.DeleteFunc(m.needs, func(n need) bool {
		fixed := m.form != universal && a.isFixed(m, n.literal)
		if fixed {
			m.tests = append(m.tests, n.literal)
		}
		return fixed || n.equal(m.head.not()) || a.isVacancy(raw, n.literal)
	})
	a.findHop(m)
	a.nameLevels(m)
	a.addImplied(m)
	for i := range m.needs {
		a.judge(m, &m.needs[i])
	}
	return m
}

// isVacancy reports whether a need is that something is not yet where the action takes it, which follows from its having one place.
func (a *analysis) isVacancy(m *method, l literal) bool {
	return l.negated && slices.ContainsFunc(a.switches(m), l.not().equal) && slices.ContainsFunc(m.needs, func(n need) bool {
		i := soleDifference(l, n.literal)
		return i >= 0 && a.stats.starts(n.literal) && a.stats.unique[n.Func][i] && a.usesUp(m, n.literal)
	})
}

// holdsSomewhere reports whether a need only reads a property that always has one value.
func (a *analysis) holdsSomewhere(m *method, l literal) bool {
	open := l.vars() & a.private(m, l)
	if !a.stats.starts(l) || open == 0 || a.usesUp(m, l) || a.domain.Moves(l.Func) == nil {
		return false
	}
	tested := slices.ContainsFunc(m.tests, func(test literal) bool { return test.vars()&open != 0 })
	return !tested && a.stats.determined([]literal{l}, ^open, open) == ^varSet(0)
}

// isFixed reports whether no action changes a literal for the objects that a method can have.
func (a *analysis) isFixed(m *method, l literal) bool {
	changes := func(l literal) bool { return a.fitting(a.achievers(l), l, m) != nil }
	return a.conditionOf(l.Func) == nil && !changes(l) && !changes(l.not())
}

func (a *analysis) judge(m *method, n *need) {
	achievers := a.fitting(a.achievers(n.literal), n.literal, m)
	n.makeable = slices.ContainsFunc(achievers, func(other *method) bool {
		return m.form == aim || !a.futile(other, n.literal, m.head) && !a.onlyExchanges(other, n.literal, m)
	})
	if a.moveOf(m) == nil && a.usesUp(m, n.literal) && a.isGate(n.literal) {
		n.pick = pickFarthest // it takes a place for good, and must not cut off those behind it
	}
	switch {
	case achievers != nil && a.anywhere(m, n.literal):
		n.manner, n.late = found, true
	case achievers != nil && !slices.ContainsFunc(achievers, func(other *method) bool { return !a.travelSuffices(other) }):
		n.manner, n.makeable = travelled, false
	case !n.makeable:
		n.manner, n.late = found, a.comesAlong(m, n.literal) || a.isSupply(m, n.literal)
	case m.form == aim:
	case n.sameKind(m.head) && !a.usesUp(m, n.literal) && a.isIngredient(m, n.literal):
		n.manner = madeFreely // a recipe's ingredients, to any depth
	case a.leaves(m, n.literal):
		n.manner = found // it gets to the head from anywhere, so a stop on the way is no help
	case a.replacesAny(m, n.literal) || a.comesAlong(m, n.literal):
		n.manner, n.late = found, true
	case a.stepsBack(m, n.literal):
		n.manner, n.late = found, a.conditionOf(n.Func) != nil
	}
}

// anywhere reports whether a need says where a mover is, and any place will do.
func (a *analysis) anywhere(m *method, l literal) bool {
	achievers := a.fitting(a.achievers(l), l, m)
	if m.outermost() || slices.ContainsFunc(achievers, func(other *method) bool { return a.moveOf(other) == nil }) {
		return false
	}
	move := a.moveOf(achievers[0])
	place := l.Args[move.Position]
	special := slices.ContainsFunc(m.tests, func(test literal) bool { return test.vars().has(place) && !a.isKind(test) })
	if special || !a.private(m, l).has(place) || m.vars[place].Type != a.domain.Functions[l.Func].Params[move.Position] {
		return false
	}
	own := a.sortOf(m, place)
	typedKind := own.of != pointers.Root && slices.ContainsFunc(m.tests, func(test literal) bool { return test.vars().has(place) })
	return !typedKind && !slices.ContainsFunc(achievers, func(other *method) bool {
		return !a.within(a.sortOf(other, a.moveOf(other).To), own)
	})
}

// isSupply reports whether a need is for any one of a stock, of which the makes before it may take some.
func (a *analysis) isSupply(m *method, l literal) bool {
	chosen := connected(atoms(m.tests), l.vars(), ^varSet(0))
	return chosen != 0 && chosen.within(a.private(m, l)) && a.usesUp(m, l)
}

// isGate reports whether some move needs a literal like l to hold of a place.
func (a *analysis) isGate(l literal) bool {
	for f := range pointers.FuncID(len(a.domain.Functions)) {
		if a.domain.Functions[f].Kind != pointers.Predicate || a.domain.Moves(f) == nil {
			continue
		}
		for _, m := range a.achievers(holds(pointers.Atom{Func: f}, false)) {
			if a.blocks(m) && slices.ContainsFunc(a.gates(m, a.moveOf(m)), l.sameKind) {
				return true
			}
		}
	}
	return false
}

// isIngredient reports whether static facts tie a need to the head at each position where the two differ.
func (a *analysis) isIngredient(m *method, l literal) bool {
	for i, t := range l.Args {
		if t != m.head.Args[i] && !a.tied(m, t, m.head.Args[i]) {
			return false
		}
	}
	return true
}

// isRelay reports whether every way to make a need goes through a literal like the head, as
// a parcel comes to a depot in one truck to go on in another.
func (a *analysis) isRelay(m *method, l literal) bool {
	return !slices.ContainsFunc(a.fitting(a.achievers(l), l, m), func(achiever *method) bool {
		return !slices.ContainsFunc(achiever.literals(), func(own literal) bool { return mayBe(sketched(own, achiever.head, l), m.head) })
	})
}

// leaves reports whether a need is the one place from which an action takes something to the head.
func (a *analysis) leaves(m *method, l literal) bool {
	i := a.origin(m, l)
	if i < 0 || !a.usesUp(m, l) || !a.stats.unique[l.Func][i] {
		return false
	}
	ends := setOf([]pointers.Term{l.Args[i], m.head.Args[i]})
	if slices.ContainsFunc(m.needs, func(n need) bool { return ends.within(n.vars()) }) {
		return false
	}
	return !slices.ContainsFunc(m.tests, func(test literal) bool {
		isSort := a.isKind(test) && m.vars[l.Args[i]].Type == pointers.Root
		return test.vars().has(l.Args[i]) && test.isAtom() && !isSort
	})
}

// replacesAny reports whether an action gives a property a new value, whatever the old one is.
func (a *analysis) replacesAny(m *method, l literal) bool {
	return a.usesUp(m, l) && slices.ContainsFunc(a.switches(m), func(after literal) bool {
		i := soleDifference(l, after)
		if i < 0 || after.negated || l.negated || !a.stats.unique[l.Func][i] || !a.private(m, l).has(l.Args[i]) {
			return false
		}
		return !slices.ContainsFunc(m.tests, func(test literal) bool { return test.vars().has(l.Args[i]) })
	})
}

// stepsBack reports whether making a need of a method for a level would step that level the wrong way.
func (a *analysis) stepsBack(m *method, l literal) bool {
	own := a.conditionOf(m.head.Func)
	if own == nil || own.level == nil {
		return false
	}
	steps := func(achiever *method) bool { return slices.ContainsFunc(a.switches(achiever), own.level.atom.sameKind) }
	other := a.conditionOf(l.Func)
	if other != nil {
		return other.level != nil && other.level.atom.sameKind(own.level.atom)
	}
	return a.usesUp(m, l) && !slices.ContainsFunc(a.fitting(a.achievers(l), l, m), func(achiever *method) bool { return !steps(achiever) })
}

// futile reports whether a method, used for some literal, would need or give the head for which that is wanted.
func (a *analysis) futile(achiever *method, l, head literal) bool {
	needs := slices.ContainsFunc(achiever.literals(), func(own literal) bool { return sketched(own, achiever.head, l).equal(head) })
	return needs || slices.ContainsFunc(a.switches(achiever), func(effect literal) bool {
		effect = sketched(effect, achiever.head, l)
		related := slices.ContainsFunc(effect.Args, func(t pointers.Term) bool { return t != syntax.Blank })
		return effect.equal(head) || related && !l.sameKind(head) && mayBe(effect, head)
	})
}

// onlyExchanges reports whether a method, used for a need of another for which any object will do, needs such an object itself.
func (a *analysis) onlyExchanges(achiever *method, l literal, m *method) bool {
	tested := slices.ContainsFunc(m.tests, func(test literal) bool { return test.vars()&l.vars() != 0 && !a.isKind(test) })
	return !tested && l.vars().within(a.private(m, l)) && slices.ContainsFunc(achiever.literals(), l.sameKind) && a.moveOf(achiever) == nil
}

// carried rewrites a literal of a method for a use of that method. It fails if the head does not have all its variables.
func carried(l, head, use literal) (literal, bool) {
	if !l.vars().within(head.vars()) {
		return l, false
	}
	return renaming(func(v pointers.Term) pointers.Term { return use.Args[slices.Index(head.Args, v)] }).literal(l), true
}

// comesAlong reports whether another need of a method, which no example starts with, can bring this one about too.
func (a *analysis) comesAlong(m *method, l literal) bool {
	return slices.ContainsFunc(m.needs, func(other need) bool {
		if other.sameKind(l) || other.negated || a.conditionOf(other.Func) != nil || a.stats.occurs[other.Func] || len(other.Args) <= len(l.Args) {
			return false
		}
		return slices.ContainsFunc(a.fitting(a.achievers(other.literal), other.literal, m), func(achiever *method) bool {
			return slices.ContainsFunc(a.switches(achiever), func(effect literal) bool {
				effect, ok := carried(effect, achiever.head, other.literal)
				return ok && effect.equal(l)
			})
		})
	})
}
