package compose

import (
	"slices"

	"bfgp/pointers"
)

// A level is a number written as an atom, such as stock(goods, l), that actions step along a
// static chain. That it can take one more step is made as a comparison is: by repeating an
// action that steps it the other way.

// levelStep is how an action steps a level.
type levelStep struct {
	atom     literal // before the step
	position int
	// The way of the step is the argument of a static predicate at which the old level stands.
	chain pointers.FuncID
	side  int
}

// stepOf finds how a method's action steps a need, and the static tests that tie the old level to the new.
func (a *analysis) stepOf(m *method, l literal) (_ *levelStep, chain []literal) {
	if l.negated || !a.usesUp(m, l) {
		return nil, nil
	}
	for _, after := range a.switches(m) {
		i := soleDifference(l, after)
		if after.negated || i < 0 || !l.Args[i].IsVar() {
			continue
		}
		chain, reached := a.linked(m, l.Args[i], a.private(m, l))
		if !reached.has(after.Args[i]) {
			continue
		}
		first := chain[slices.IndexFunc(chain, func(test literal) bool { return test.vars().has(l.Args[i]) && len(test.Args) > 1 })]
		return &levelStep{l, i, first.Func, slices.Index(first.Args, l.Args[i])}, chain
	}
	return nil, nil
}

// private lists the variables that neither the head nor a need but one mentions.
func (a *analysis) private(m *method, but literal) varSet {
	shared := m.head.vars()
	for _, n := range m.needs {
		if !n.equal(but) {
			shared |= n.vars()
		}
	}
	return ^shared
}

// linked follows a method's tests from a variable, through some others.
func (a *analysis) linked(m *method, from pointers.Term, through varSet) (tests []literal, reached varSet) {
	reached = connected(atoms(m.tests), setOf([]pointers.Term{from})&through, through)
	return slices.DeleteFunc(slices.Clone(m.tests), func(l literal) bool { return l.vars()&reached == 0 }), reached
}

// nameLevels replaces each need that is a level, with its chain, by a named condition.
func (a *analysis) nameLevels(m *method) {
	for i, n := range m.needs {
		level, chain := a.stepOf(m, n.literal)
		if level == nil || slices.ContainsFunc(chain, func(l literal) bool { return l.isAtom() && a.conditionOf(l.Func) != nil }) {
			continue
		}
		_, own := a.linked(m, n.Args[level.position], a.private(m, n.literal))
		body := pointers.Formula{Op: pointers.And, Subs: []pointers.Formula{n.formula()}}
		for _, test := range chain {
			body.Subs = append(body.Subs, test.formula())
		}
		name := "can-" + a.domain.Schemas[m.action.Schema].Name
		vars := slices.DeleteFunc(firstOccurrences(body.FreeVars()), func(v pointers.Term) bool { return !own.has(v) })
		l := a.literalFor(pointers.Formula{Op: pointers.Exists, Terms: vars, Subs: []pointers.Formula{body}}, m.vars, name)
		c := a.conditionOf(l.Func)
		level.atom = holds(c.body.Subs[0].Subs[0].Atom, false)
		c.level = level
		m.needs[i] = need{literal: l, dispensable: true}
		m.tests = slices.DeleteFunc(m.tests, func(test literal) bool { return test.vars()&own != 0 })
	}
}

// levelMethods repeats an action that steps a level the other way.
func (a *analysis) levelMethods(head literal, c *condition) (methods []*method) {
	for id, e := range a.effectsOn(c.level.atom.Func) {
		if e.Op != pointers.Delete {
			continue
		}
		m := a.actionMethod(id, e)
		own, _ := a.stepOf(m, holds(e.Atom, false))
		if own == nil || own.position != c.level.position || own.chain != c.level.chain || own.side == c.level.side {
			continue
		}
		if head, ok := a.headFor(m, head, c, c.level.atom.Args, e.Atom.Args); ok {
			m.form = repetition
			methods = append(methods, a.setHead(m, head))
		}
	}
	return methods
}
