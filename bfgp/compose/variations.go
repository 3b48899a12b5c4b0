package compose

import (
	"slices"

	"bfgp/pointers"
)

// The neighbourhoods that change procedures. Examples choose among orders and preferences.
// A need is no longer made, or a method left out, only if more examples are then solved:
// that they do not use one says nothing against it.

func (s *search) withProcedures(p procedures) policy {
	changed := s.best.policy
	changed.procedures = p
	return changed
}

// editing lists the policies in which one method is replaced by one of its variations.
func (s *search) editing(variations func(*method) []*method) (policies []policy) {
	for _, m := range s.used(s.best.procedures) {
		for _, edited := range variations(m) {
			policies = append(policies, s.withProcedures(s.best.procedures.replacing(m, edited)))
		}
	}
	return policies
}

// eagerAims has one aim, or all, take first the goals that are nearly reached.
func (s *search) eagerAims() (policies []policy) {
	p, all := s.best.procedures, s.best.procedures
	for _, m := range p.methods { // it cannot pass over a goal that has to wait for a later round
		if slices.ContainsFunc(m.needs, func(n need) bool { return s.isLock(m, n) }) {
			return nil
		}
	}
	for _, m := range p.aims {
		if m.form == aim && !m.eager && s.inPlace(m, p.methods) != nil {
			eager := new(*m)
			eager.eager, all = true, all.replacing(m, eager)
			policies = append(policies, s.withProcedures(p.replacing(m, eager)))
		}
	}
	return append(policies, s.withProcedures(all))
}

// moreWaits adds one precedence to the goal ordering of the aims.
func (s *search) moreWaits() (policies []policy) {
	for _, longer := range s.precedences(policy{ordering: s.best.waits}) {
		p := s.best.procedures
		p.waits = longer.ordering
		policies = append(policies, s.withProcedures(p))
	}
	return policies
}

// sparingWaits adds a precedence between goals on one object, if one may undo another.
func (s *search) sparingWaits() []policy {
	if !s.undoesGoals(s.best.procedures) {
		return nil
	}
	return slices.DeleteFunc(s.moreWaits(), func(p policy) bool { return p.waits[len(p.waits)-1].related })
}

// fewerWaits drops one.
func (s *search) fewerWaits() (policies []policy) {
	for i := range s.best.waits {
		p := s.best.procedures
		p.waits = slices.Delete(slices.Clone(p.waits), i, i+1)
		policies = append(policies, s.withProcedures(p))
	}
	return policies
}

// aimOrders moves one aim. Locks stay first: opening them last pays only in problems too small to run dry.
func (s *search) aimOrders() (policies []policy) {
	p := s.best.procedures
	for from := range p.aims {
		for _, to := range spread(positions(len(p.aims)), maxPlacements) {
			if p.aims[from].form != unlocking && p.aims[to].form != unlocking {
				policies = append(policies, s.withProcedures(procedures{moved(p.aims, from, to), p.methods, p.waits}))
			}
		}
	}
	return policies
}

func positions(n int) (all []int) {
	for i := range n {
		all = append(all, n-1-i)
	}
	return all
}

// methodOrders tries one method before all others of its head, or after them.
func (s *search) methodOrders() (policies []policy) {
	p, used := s.best.procedures, s.used(s.best.procedures)
	for i, m := range used {
		rival := func(other *method) bool { return s.fits(other, m.head, m) }
		from := slices.Index(p.methods, m)
		if slices.ContainsFunc(used[:i], rival) {
			policies = append(policies, s.withProcedures(procedures{p.aims, moved(p.methods, from, 0), p.waits}))
		}
		if len(s.fitting(used[i+1:], m.head, m)) > 1 {
			policies = append(policies, s.withProcedures(procedures{p.aims, moved(p.methods, from, len(p.methods)-1), p.waits}))
		}
	}
	return policies
}

// needOrders moves one need of a method before another that is not just found.
func (s *search) needOrders() []policy { return s.editing(reordered) }

func reordered(m *method) (edits []*method) {
	for from, n := range m.needs {
		for to, other := range m.needs {
			swapsBack := to == from+1 && n.manner != found
			if from != to && other.manner != found && !swapsBack {
				edited := *m
				edited.needs = moved(m.needs, from, to)
				edits = append(edits, &edited)
			}
		}
	}
	return edits
}

// harmlessNeedOrders keeps to those after which the same needs choose the objects.
func (s *search) harmlessNeedOrders() []policy {
	return s.editing(func(m *method) []*method {
		choosers := func(m *method) (needs []literal) {
			for _, i := range s.choices(m) {
				needs = append(needs, m.needs[i].literal)
			}
			return needs
		}
		return slices.DeleteFunc(reordered(m), func(edited *method) bool { return !slices.EqualFunc(choosers(m), choosers(edited), literal.equal) })
	})
}

// picks changes how the objects of one need are chosen.
func (s *search) picks() []policy {
	return s.editing(func(m *method) (edits []*method) {
		for _, i := range s.choices(m) {
			for _, pick := range []pick{pickNearest, pickFarthest, pickOnce} {
				if n := m.needs[i]; n.manner != found && (pick != pickOnce || n.sameKind(m.head) && s.isIngredient(m, n.literal)) {
					edits = append(edits, m.withNeed(i, func(n *need) { n.pick = pick }))
				}
			}
		}
		return edits
	})
}

// choices lists the needs that have a variable which nothing before them decides.
func (a *analysis) choices(m *method) (needs []int) {
	bound := m.head.vars() | m.from.vars()
	for i, n := range m.needs {
		chosen := connected(atoms(m.tests), n.vars()&^bound, ^bound)
		if !chosen.within(a.stats.determined(m.tests, bound, chosen)) {
			needs = append(needs, i)
		}
		bound |= chosen
	}
	return needs
}

// manners changes how one need comes to hold.
func (s *search) manners() []policy {
	return s.editing(func(m *method) (edits []*method) {
		for i, n := range m.needs {
			for _, manner := range []manner{found, made, madeFreely} {
				if n.makeable && (manner != madeFreely || slices.Contains(s.choices(m), i)) {
					edits = append(edits, m.withNeed(i, func(n *need) { n.manner = manner }))
				}
			}
		}
		return edits
	})
}

// rationings changes whether the objects of one need are guesses.
func (s *search) rationings() []policy {
	return s.editing(func(m *method) (edits []*method) {
		for _, i := range s.choices(m) {
			if m.needs[i].isMade() {
				edits = append(edits, m.withNeed(i, func(n *need) { n.manner = made + madeFreely - n.manner }))
			}
		}
		return edits
	})
}

// renewals makes anew one need that the action does not use up.
func (s *search) renewals() (policies []policy) {
	p := s.best.procedures
	for _, m := range s.used(p) {
		for i, n := range m.needs {
			if n.isMade() && !n.negated && !n.renewed && s.conditionOf(n.Func) == nil && !s.usesUp(m, n.literal) {
				edited := m.withNeed(i, func(n *need) { n.renewed = true })
				policies = append(policies, s.withProcedures(s.completed(p.replacing(m, edited), edited)))
			}
		}
	}
	return policies
}

// completed adds the methods that an edited one may lead to.
func (a *analysis) completed(p procedures, edited *method) procedures {
	for _, m := range a.defaultMethods([]*method{edited}) {
		if !slices.ContainsFunc(p.methods, func(other *method) bool { return other.id == m.id }) {
			p.methods = append(slices.Clip(p.methods), m)
		}
	}
	return p
}

// restorations puts back one method as the schemas gave it.
func (s *search) restorations() []policy {
	return s.editing(func(m *method) (edits []*method) {
		for _, original := range s.defaults.methods {
			if original.id == m.id && original != m {
				edits = append(edits, original)
			}
		}
		return edits
	})
}

// omissions leaves out one method.
func (s *search) omissions() []policy {
	return s.editing(func(*method) []*method { return []*method{nil} })
}

// dispensing only finds some dispensable needs of a method, and does so last.
func dispensing(m *method, which func(int) bool) *method {
	edited, last := *m, []need{}
	edited.needs = nil
	for i, n := range m.needs {
		if n.dispensable && n.isMade() && which(i) {
			n.manner = found
			last = append(last, n)
		} else {
			edited.needs = append(edited.needs, n)
		}
	}
	edited.needs = append(edited.needs, last...)
	return &edited
}

// editingAll returns procedures in which each method is edited.
func editingAll(p procedures, edit func(*method) *method) procedures {
	p.methods = slices.Clone(p.methods)
	for i, m := range p.methods {
		p.methods[i] = edit(m)
	}
	return p
}

// frugal makes no dispensable need.
func frugal(m *method) *method { return dispensing(m, func(int) bool { return true }) }

// cautious takes things where they are, and does not bring them elsewhere first.
func (a *analysis) cautious(m *method) *method {
	for i, n := range m.needs {
		located := slices.Contains(a.choices(m), i) && a.stats.starts(n.literal) && len(n.Args) > 1 && slices.Contains(a.stats.unique[n.Func], true)
		if n.isMade() && a.stats.starts(n.literal) && !a.isBlockable(m, n.literal) && (located || a.isRelay(m, n.literal)) {
			m = m.withNeed(i, func(n *need) { n.manner = found })
		}
	}
	return m
}

// styles lists the procedures as they are, and with all their methods frugal, cautious or both.
func (s *search) styles() (policies []policy) {
	for _, p := range []procedures{editingAll(s.best.procedures, frugal), s.best.procedures} {
		policies = append(policies, s.withProcedures(p), s.withProcedures(editingAll(p, s.cautious)))
	}
	return policies
}

func lastIndex[T comparable](items []T, item T) int {
	for i, other := range slices.Backward(items) {
		if other == item {
			return i
		}
	}
	return -1
}

// preparations first makes a literal for all objects, whatever the goal: all blocks are put on the table.
func (s *search) preparations() (policies []policy) {
	p := s.best.procedures
	for _, m := range s.used(p) {
		if s.conditionOf(m.head.Func) != nil || slices.ContainsFunc(p.aims, func(other *method) bool { return other.form == preparation }) {
			continue
		}
		first := &method{id: m.id, form: preparation, vars: m.vars, head: m.head, needs: []need{{literal: m.head, makeable: true}}}
		first.head.Args = slices.Clone(m.head.Args)
		if s.stats.starts(m.head) { // an object has one place, so that is chosen
			if i := lastIndex(s.stats.unique[m.head.Func], true); i > 0 {
				first.head.Args = slices.Delete(first.head.Args, i, i+1)
			}
		}
		first.tests = slices.DeleteFunc(slices.Clone(m.tests), func(l literal) bool { return !l.vars().within(m.head.vars()) })
		policies = append(policies, s.withProcedures(procedures{slices.Insert(slices.Clone(p.aims), 0, first), p.methods, p.waits}))
	}
	return policies
}

// dispensations makes one dispensable need fewer.
func (s *search) dispensations() []policy {
	return s.editing(func(m *method) (edits []*method) {
		for i := range m.needs {
			edits = append(edits, dispensing(m, func(k int) bool { return k == i }))
		}
		return edits
	})
}

// stagings has an aim first make, with the goal's own arguments, a level that its methods
// step: to store five, load five. That saves a trip for each step.
func (s *search) stagings() (policies []policy) {
	p := s.best.procedures
	for _, goal := range p.goals() {
		for _, m := range s.fitting(p.methods, goal.head, goal) {
			for _, n := range m.needs {
				if staged := s.staged(goal, m, n); staged != nil {
					next := s.completed(p.replacing(goal, staged), staged)
					// A step back, by the goal's own action, is no way to prepare it.
					next.methods = slices.DeleteFunc(slices.Clone(next.methods), func(other *method) bool {
						return other.acts() && other.action.Schema == m.action.Schema && !slices.Contains(p.methods, other)
					})
					policies = append(policies, s.withProcedures(next))
				}
			}
		}
	}
	return policies
}

func (a *analysis) staged(goal, m *method, n need) *method {
	c := a.conditionOf(n.Func)
	if m.form != hop || c == nil || c.level == nil || len(goal.needs) > 1 {
		return nil
	}
	level, amount := c.level, goal.head.Args[m.mover()]
	if !a.domain.IsA(goal.vars[amount].Type, a.domain.Functions[level.atom.Func].Params[level.position]) {
		return nil
	}
	staged, first := new(*goal), level.atom
	first.Args = slices.Clone(first.Args)
	for i, t := range first.Args {
		switch {
		case i == level.position:
			first.Args[i] = amount
		case !t.IsVar():
		case int(t) < c.arity && slices.Contains(m.head.Args, n.Args[t]):
			first.Args[i] = pointers.Var(slices.Index(m.head.Args, n.Args[t]))
		default:
			first.Args[i] = staged.newVar(c.vars[t])
		}
	}
	staged.needs = []need{{literal: first, makeable: true}, goal.needs[0]}
	return staged
}
