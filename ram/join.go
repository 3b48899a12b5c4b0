package ram

import (
	"slices"

	"bfgp/internal/query"
	"bfgp/pointers"
)

// This file runs the query planner's joins over the store, for travel and for rules.

// level binds some variables of a join, and checks the conditions that this
// completes. The first level binds nothing.
type level struct {
	variable pointers.Term
	source   *pointers.Atom // a true atom lists the candidates; nil for the whole type
	position int
	rows     *rowIndex // if it is set, the source binds several variables at once
	checks   []pointers.Formula
}

// planJoin orders the loops that find the open variables under which the conditions hold.
// With rows, one loop may take several from a static atom; that repays only if it runs often.
func (m *Machine) planJoin(vars []pointers.Variable, open []pointers.Term, conditions []pointers.Formula, rows bool) (levels []level) {
	for _, planned := range m.sizes().PlanFormulas(vars, open, conditions, rows) {
		var l level
		for _, i := range planned.Tests {
			l.checks = append(l.checks, conditions[i])
		}
		if planned.Source != query.Scan {
			l.source = &conditions[planned.Source].Atom
		}
		if len(planned.Vars) > 1 && m.domain.Static(l.source.Func) && !m.domain.Derived(l.source.Func) {
			l.rows = m.indexRows(l.source, planned.Vars)
			levels = append(levels, l)
			continue
		}
		// The indexes that follow the state list one argument, so any others are scanned.
		for i, v := range planned.Vars {
			if i > 0 {
				levels = append(levels, level{variable: l.variable})
			}
			l.variable = v
		}
		if l.source != nil {
			var once bool
			l.position, once = query.Position(l.source.Args, l.variable)
			if !once {
				l.source, l.checks = nil, append(l.checks, conditions[planned.Source])
			}
		}
		levels = append(levels, l)
	}
	return levels
}

// sizes takes a derived predicate to be true of half of its atoms, as an order is,
// so that a join draws on a basic one where it can.
func (m *Machine) sizes() query.Sizes {
	sizes := query.SizesOf(m.in)
	listed := sizes.Atoms
	sizes.Atoms = func(f pointers.FuncID) float64 {
		if m.domain.Derived(f) {
			return float64(m.funcs[f].size) / 2
		}
		return listed(f)
	}
	return sizes
}

// join calls found for each way to bind the levels after the first, for as long as
// it agrees and the run is not cancelled. It reports whether it got to the end.
func (m *Machine) join(levels []level, vars []pointers.Variable, env []pointers.ObjectID, found func() bool) bool {
	for i := range levels[0].checks {
		if !m.holds(&levels[0].checks[i], vars, env) {
			return true
		}
	}
	levels = levels[1:]
	if len(levels) == 0 {
		return found()
	}
	l := &levels[0]
	deeper := func() bool { return m.join(levels, vars, env, found) }
	if l.rows == nil {
		return m.everyTrue(l.variable, l.source, l.position, vars, env, deeper)
	}
	for _, args := range l.rows.under(env) {
		if m.interrupted() || m.match(l.source.Args, args, vars, env) && !deeper() {
			return false
		}
	}
	return true
}

// match binds the variables among some terms to the objects beside them, and reports
// whether their types, the constants and any repeats allow that.
func (m *Machine) match(terms []pointers.Term, objects []pointers.ObjectID, vars []pointers.Variable, env []pointers.ObjectID) bool {
	for i, t := range terms {
		if t.IsVar() {
			env[t] = objects[i]
		}
	}
	for i, t := range terms {
		if object(t, env) != objects[i] || t.IsVar() && m.rank(vars[t].Type)[objects[i]] < 0 {
			return false
		}
	}
	return true
}

// rowIndex lists the facts of a static predicate by some of their arguments.
type rowIndex struct {
	fl    *funcLayout
	atom  *pointers.Atom
	known []int                         // the positions of those arguments
	facts map[int][][]pointers.ObjectID // by their share of an address
}

// indexRows returns an index for an atom in which all but the open variables are bound.
func (m *Machine) indexRows(atom *pointers.Atom, open []pointers.Term) *rowIndex {
	x := &rowIndex{fl: &m.funcs[atom.Func], atom: atom, facts: map[int][][]pointers.ObjectID{}}
	for i, t := range atom.Args {
		if !slices.Contains(open, t) {
			x.known = append(x.known, i)
		}
	}
	facts := &m.in.Init[atom.Func]
	for i := range facts.Len {
		args, _ := facts.Row(i)
		key := 0
		for _, position := range x.known {
			key += x.share(position, args[position])
		}
		x.facts[key] = append(x.facts[key], args)
	}
	return x
}

func (x *rowIndex) share(position int, o pointers.ObjectID) int {
	return x.fl.strides[position] * int(x.fl.ranks[position][o])
}

// under lists the facts that agree with the bound arguments. One may come twice.
func (x *rowIndex) under(env []pointers.ObjectID) [][]pointers.ObjectID {
	key := 0
	for _, position := range x.known {
		key += x.share(position, object(x.atom.Args[position], env))
	}
	return x.facts[key]
}
