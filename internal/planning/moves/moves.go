// Package moves works out how travel can search a predicate's moves, for the
// interpreter and the exported planners alike.
//
// A search over places reads every condition in the state from which the mover
// sets out. That is exact unless one move changes what a later one needs, or tests a
// number. Then the search over places is made optimistic, so that it misses no path. Its
// path is rehearsed, and only if that fails are real states searched, with refills.
package moves

import (
	"iter"
	"math"
	"slices"

	"bfgp/internal/planning/metric"
	"bfgp/pointers"
)

// MaxKept ends a search over real states, which can be exponential. It counts
// each state, and each atom in which one differs from the first.
const MaxKept = 1 << 20

// The distance of an atom that no moves make true.
const (
	BeyondSteps = math.MaxInt32
	BeyondCosts = math.MaxInt64 // in a domain that MayCost
)

// Map is the moves of one predicate.
type Map struct {
	Moves []Move // the refills come last
	// Exact says that every path of the search over places can be taken.
	Exact bool
	// Fixed says that no action changes what the search over places reads.
	Fixed bool
	// Read lists the functions that moves can both change and depend on, their own first.
	// With a derived predicate come all that it rests on.
	Read   []pointers.FuncID
	Gauges []Gauge
	// Paid lists the numbers to which moves and refills add, and which a metric may thus weigh.
	// To those of Varying, a move adds what the state decides.
	Paid, Varying []pointers.FuncID
}

// Move is a move or a refill, whose Conditions leave out the comparisons, and the
// literals that an earlier move may make true.
type Move struct {
	pointers.Move
	Refills bool
	// Vacancy is the rest of the precondition that the mover is not already at To.
	// It matters only to a mover that is in several places.
	Vacancy []pointers.Formula
	// Prices are the numbers that it always reads, and that may be undefined for good.
	Prices []pointers.Atom
	// Payments are the effects that add the same to a number in every state.
	Payments []pointers.Effect
}

// MayCost reports whether some way may cost other than its number of steps, in some problem.
func MayCost(d *pointers.Domain) bool {
	for f := range pointers.FuncID(len(d.Functions)) {
		for _, id := range Schemas(d, f) {
			if slices.ContainsFunc(d.Schemas[id].Effects, adds) {
				return true
			}
		}
	}
	return false
}

// Of analyzes the moves of a predicate.
func Of(d *pointers.Domain, f pointers.FuncID) Map {
	all := d.Moves(f)
	steps := slices.Concat(all, Refills(d, f))
	m := Map{Exact: true, Fixed: true, Read: []pointers.FuncID{f}}
	for i, model := range steps {
		move := Move{Move: model, Refills: i >= len(all)}
		move.Conditions = nil
		for _, c := range model.Conditions {
			enabled, disabled := interference(d, all, &model, c)
			m.Exact = m.Exact && !enabled && !disabled
			if !enabled {
				move.Conditions = append(move.Conditions, c)
				for atom := range c.Atoms() {
					m.Fixed = m.Fixed && (move.Refills || d.Static(atom.Func))
				}
			}
			m.reads(d, c.Atoms())
		}
		if !move.Refills {
			move.Vacancy = vacancy(&d.Schemas[model.Schema], &model)
		}
		m.price(d, &move)
		m.Moves = append(m.Moves, move)
	}
	for _, read := range m.Read {
		if d.Functions[read].Kind != pointers.Number || !slices.Contains(m.Paid, read) {
			continue
		}
		if g, ok := gauge(d, steps, read); ok {
			m.Gauges = append(m.Gauges, g)
		}
	}
	return m
}

func (m *Map) reads(d *pointers.Domain, atoms iter.Seq[pointers.Atom]) {
	for atom := range atoms {
		if !d.Static(atom.Func) && !slices.Contains(m.Read, atom.Func) {
			m.Read = append(m.Read, atom.Func)
			for _, rule := range slices.Concat(d.Strata...) {
				if rule.Head.Func == atom.Func {
					m.reads(d, rule.Body.Atoms())
				}
			}
		}
	}
}

func mentions(atoms iter.Seq[pointers.Atom], f pointers.FuncID) bool {
	for atom := range atoms {
		if atom.Func == f {
			return true
		}
	}
	return false
}

func include(list []pointers.FuncID, f pointers.FuncID) []pointers.FuncID {
	if slices.Contains(list, f) {
		return list
	}
	return append(list, f)
}

// price finds what the numeric effects of a move ask of an edge. Only a rehearsal can tell
// for one that the state decides, for a quotient, or for a number that an action may yet define.
func (m *Map) price(d *pointers.Domain, move *Move) {
	for _, e := range d.Schemas[move.Schema].Effects {
		m.reads(d, e.When.Atoms())
		m.reads(d, e.Value.Atoms())
		if !adds(e) {
			continue
		}
		m.Paid = include(m.Paid, e.Atom.Func)
		if move.Refills {
			continue
		}
		read := slices.Collect(e.Value.Atoms())
		varies := !e.Plain() || slices.ContainsFunc(read, func(a pointers.Atom) bool { return !d.Static(a.Func) })
		if varies {
			m.Exact, m.Varying = false, include(m.Varying, e.Atom.Func)
			continue
		}
		move.Payments = append(move.Payments, e)
		m.Exact = m.Exact && !mayDivideByZero(e.Value)
		if d.ZeroDefault {
			continue
		}
		move.Prices = append(move.Prices, read...)
		switch {
		case d.Functions[e.Atom.Func].Kind == pointers.Cost:
		case metric.Replaced(d, e.Atom.Func):
			m.Exact = false
		default:
			move.Prices = append(move.Prices, e.Atom)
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
		compares := literal.Op == pointers.Compare
		return compares, compares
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
