package compose

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
)

// findHop looks for a need that is the head with another argument, which static facts tie to the head's.
// The action moves what is in one place, or copies from its one source.
func (a *analysis) findHop(m *method) {
	for k, n := range m.needs {
		i := a.origin(m, n.literal)
		if i < 0 {
			continue
		}
		moves := a.usesUp(m, n.literal) && a.stats.unique[n.Func][i]
		copies := !a.usesUp(m, n.literal) && !slices.ContainsFunc(m.needs, func(other need) bool { return other.sameKind(n.literal) && !other.equal(n.literal) })
		if a.moveOf(m) != nil || (moves || copies) && a.tied(m, n.Args[i], m.head.Args[i]) {
			m.form, m.from, m.needs = hop, n.literal, slices.Delete(m.needs, k, k+1)
			return
		}
	}
}

// origin is the position at which a need has another place than the head, if it is otherwise the same; or −1.
func (a *analysis) origin(m *method, l literal) int {
	if a.conditionOf(m.head.Func) != nil {
		return -1
	}
	i := soleDifference(m.head, l)
	if m.form != once || !m.acts() || m.head.negated || l.negated || i < 0 || !l.Args[i].IsVar() || m.head.vars().has(l.Args[i]) {
		return -1
	}
	if a.moveOf(m) == nil && !a.overlap(a.sortOf(m, l.Args[i]), a.sortOf(m, m.head.Args[i])) {
		return -1
	}
	return i
}

// tied reports whether static facts relate two variables, other than through the head.
func (a *analysis) tied(m *method, from, to pointers.Term) bool {
	_, reached := a.linked(m, from, ^m.head.vars()|setOf([]pointers.Term{to}))
	return reached.has(to)
}

// moveOf returns the move that a method is, if travel can take it. With a gate it has to follow a map:
// otherwise it gets anywhere in one step, and all its trouble is with the gate.
func (a *analysis) moveOf(m *method) *pointers.Move {
	if !m.acts() || m.head.negated || a.conditionOf(m.head.Func) != nil {
		return nil
	}
	all := a.domain.Moves(m.head.Func)
	i := slices.IndexFunc(all, func(move pointers.Move) bool { return move.Schema == m.action.Schema })
	if i < 0 || !a.stats.occurs[m.head.Func] || !a.stats.unique[m.head.Func][all[i].Position] {
		return nil
	}
	if a.gates(m, &all[i]) != nil && !a.tied(m, all[i].From, all[i].To) {
		return nil
	}
	return &all[i]
}

// gates lists the needs of a move that travel does not see to.
func (a *analysis) gates(m *method, move *pointers.Move) (gates []literal) {
	for _, n := range m.needs {
		if n.Func != m.head.Func && !a.isFuel(m, n.literal, move) && !a.isFixed(m, n.literal) && !a.holdsSomewhere(m, n.literal) {
			gates = append(gates, n.literal)
		}
	}
	return gates
}

// isFuel reports whether a need of a move is about a level or a number, of which only moves and refills give more.
func (a *analysis) isFuel(m *method, l literal, move *pointers.Move) bool {
	c := a.conditionOf(l.Func)
	isLevel := slices.ContainsFunc(move.Levels, func(level pointers.Level) bool { return level.Atom.Func == l.Func })
	if !isLevel && (c == nil || c.level == nil && c.body.Op != pointers.Compare) {
		return false
	}
	own := moves.Schemas(a.domain, m.head.Func)
	return !slices.ContainsFunc(a.fitting(a.achievers(l), l, m), func(other *method) bool { return !slices.Contains(own, other.action.Schema) })
}

// travelSuffices reports whether a method is a move with no gate.
func (a *analysis) travelSuffices(m *method) bool {
	move := a.moveOf(m)
	return move != nil && a.gates(m, move) == nil && a.station(m.head.Func) == nil
}

// blocks reports whether a method is a move that some places let through and others do not.
func (a *analysis) blocks(m *method) bool {
	move := a.moveOf(m)
	if move == nil {
		return false
	}
	_, route := a.linked(m, move.To, ^setOf(move.Atom.Args)|setOf([]pointers.Term{move.From}))
	gates := a.gates(m, move)
	elsewhere := func(l literal) bool { return l.vars()&route == 0 || !l.vars().within(route|m.head.vars()) }
	return gates != nil && !slices.ContainsFunc(gates, elsewhere)
}
