// Package moves works out how travel can search a predicate's moves, for the
// interpreter and the exported planners alike.
//
// A search over places reads every condition in the state from which the mover
// sets out. That is exact unless one move changes what a later one needs. If it
// may, the search over places is made optimistic, so that it misses no path. Its
// path is then rehearsed, and only if that fails are real states searched.
package moves

import (
	"slices"

	"bfgp/pointers"
)

// MaxKept ends a search over real states, which can be exponential. It counts
// each state, and each atom in which one differs from the first.
const MaxKept = 1 << 20

// Map is the moves of one predicate.
type Map struct {
	Moves []Move
	// Exact says that every path of the search over places can be taken.
	Exact bool
	// Read lists the predicates that moves can both change and depend on, their own first.
	// With a derived predicate come all that it rests on.
	Read []pointers.FuncID
}

// Move is a move whose Conditions leave out those that an earlier move may make true.
type Move struct {
	pointers.Move
	// Vacancy is the rest of the precondition that the mover is not already at To.
	// It matters only to a mover that is in several places.
	Vacancy []pointers.Formula
	// Prices are the unchanging numbers that it always reads, and that may be undefined.
	Prices []pointers.Atom
}

// Of analyzes the moves of a predicate.
func Of(d *pointers.Domain, f pointers.FuncID) Map {
	all := d.Moves(f)
	m := Map{Exact: true, Read: []pointers.FuncID{f}}
	for _, model := range all {
		move := Move{Move: model}
		move.Conditions = nil
		for _, c := range model.Conditions {
			enabled, disabled := interference(d, all, &model, c)
			m.Exact = m.Exact && !enabled && !disabled
			if !enabled {
				move.Conditions = append(move.Conditions, c)
			}
			m.reads(d, c)
		}
		move.Vacancy = vacancy(&d.Schemas[model.Schema], &model)
		m.price(d, &move)
		m.Moves = append(m.Moves, move)
	}
	return m
}

func (m *Map) reads(d *pointers.Domain, condition pointers.Formula) {
	for atom := range condition.Atoms() {
		changes := d.Functions[atom.Func].Kind == pointers.Predicate && !d.Static(atom.Func)
		if changes && !slices.Contains(m.Read, atom.Func) {
			m.Read = append(m.Read, atom.Func)
			for _, rule := range slices.Concat(d.Strata...) {
				if rule.Head.Func == atom.Func {
					m.reads(d, rule.Body)
				}
			}
		}
	}
}

// price finds what the costs of a move ask of an edge. Only a rehearsal can tell
// for a conditional cost, for a quotient, or for a number that an action may yet define.
func (m *Map) price(d *pointers.Domain, move *Move) {
	for _, e := range d.Schemas[move.Schema].Effects {
		m.reads(d, e.When)
		m.Exact = m.Exact && e.Plain()
		m.Exact = m.Exact && !mayDivideByZero(e.Value)
		for atom := range e.Value.Atoms() {
			switch {
			case d.ZeroDefault:
			case e.Plain() && d.Static(atom.Func):
				move.Prices = append(move.Prices, atom)
			default:
				m.Exact = false
			}
		}
	}
}

func mayDivideByZero(e pointers.Expr) bool {
	if e.Op == pointers.Divide && (e.Args[1].Op != pointers.Literal || e.Args[1].Value == 0) {
		return true
	}
	return slices.ContainsFunc(e.Args, mayDivideByZero)
}

func vacancy(s *pointers.Schema, move *pointers.Move) []pointers.Formula {
	target := slices.Clone(move.Atom.Args)
	target[move.Position] = move.To
	return slices.DeleteFunc(s.Pre.Conjuncts(), func(c pointers.Formula) bool {
		literal, positive := c.Positive()
		return positive || literal.Op != pointers.Holds || literal.Atom.Func != move.Atom.Func || !slices.Equal(literal.Atom.Args, target)
	})
}

// changedBy marks the functions that some moves may change, directly or through rules.
func changedBy(d *pointers.Domain, all []pointers.Move) []bool {
	changed := make([]bool, len(d.Functions))
	for _, move := range all {
		for _, e := range d.Schemas[move.Schema].Effects {
			changed[e.Atom.Func] = true
		}
	}
	d.WithDerived(changed)
	return changed
}

// interference reports whether an earlier move of a shortest path may make a
// condition of a later one true, and whether false.
func interference(d *pointers.Domain, all []pointers.Move, later *pointers.Move, condition pointers.Formula) (enabled, disabled bool) {
	literal, positive := condition.Positive()
	if literal.Op != pointers.Holds {
		return false, false
	}
	if d.Derived(literal.Atom.Func) {
		changed := changedBy(d, all)[literal.Atom.Func]
		return changed, changed
	}
	for _, earlier := range all {
		for _, e := range d.Schemas[earlier.Schema].Effects {
			if e.Atom.Func != literal.Atom.Func {
				continue
			}
			enables, apart := (e.Op == pointers.Add) == positive, false
			for i, read := range literal.Atom.Args {
				written := e.Atom.Args[i]
				// No earlier move has touched a place that the path enters for the first
				// time, or left the one that it leaves for the first time.
				fresh := read == later.To && (written == earlier.From || written == earlier.To)
				apart = apart || fresh || !enables && read == later.From && written == earlier.From
			}
			enabled, disabled = enabled || !apart && enables, disabled || !apart && !enables
		}
	}
	return enabled, disabled
}
