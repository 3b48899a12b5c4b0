package ram

import (
	"fmt"
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
)

// Where one move may change what a later one needs, travel rehearses: it flips
// the atoms that moves depend on, and flips them back. See package moves.

// prepareMove is prepare for an edge of the mover in mm.args.
func (m *Machine) prepareMove(mm *moveMap, g *graph, step arrival) (pointers.SchemaID, bool) {
	out := g.edges[step.from]
	e := out.list[step.edge]
	move := &mm.moves[e.move]
	s := &m.domain.Schemas[move.Schema]
	copy(m.env, out.args[e.args:][:s.Arity])
	m.bindMover(move, mm.args) // movers may share a graph
	return move.Schema, m.prepare(s)
}

// rehearse takes a step if it applies, and adds the cells that it flips to mm.flipped.
func (m *Machine) rehearse(mm *moveMap, g *graph, step arrival) bool {
	m.saved--
	if _, applies := m.prepareMove(mm, g, step); !applies {
		return false
	}
	for _, op := range [...]pointers.EffectOp{pointers.Delete, pointers.Add} {
		for _, u := range m.updates {
			if u.op != op || !slices.Contains(mm.read, u.fl) {
				continue
			}
			cell := m.claim(u.fl, u.address)
			if m.upkeep != nil {
				m.put(u.fl, cell, u.value)
			} else if m.values[cell] != u.value {
				m.flip(mm, cell)
			}
		}
	}
	if m.upkeep == nil {
		return true
	}
	// Derived atoms are flipped with the others, so to take them back needs no rules.
	written, complete := m.upkeep.settle()
	for _, c := range written {
		mm.flipped = append(mm.flipped, c.cell)
	}
	return complete
}

func (m *Machine) flip(mm *moveMap, cell int) {
	m.write(cell, 1-m.values[cell])
	mm.flipped = append(mm.flipped, cell)
}

// takeBack undoes all flips but the first n.
func (m *Machine) takeBack(mm *moveMap, n int) {
	for _, cell := range mm.flipped[n:] {
		m.write(cell, 1-m.values[cell])
	}
	mm.flipped = mm.flipped[:n]
}

// confirm makes mm.path, which the search over places has found, one that can be
// taken. It reports false if there is none.
func (m *Machine) confirm(mm *moveMap, g *graph, source, target int32) bool {
	version := m.version
	defer func() { m.version = version }() // the state is as it was, so routes stay good
	blocked := slices.ContainsFunc(mm.path, func(step arrival) bool { return !m.rehearse(mm, g, step) })
	m.takeBack(mm, 0)
	if blocked {
		defer m.takeBack(mm, 0)
		return m.detour(mm, g, source, target)
	}
	return true
}

// visit is a real state that moves lead to.
type visit struct {
	place   int32
	changed []int // the cells in which it differs from the first, in order
	parent  int
	step    arrival
}

// detour searches real states breadth-first, and leaves the path in mm.path.
func (m *Machine) detour(mm *moveMap, g *graph, source, target int32) bool {
	visits := []visit{{place: source}}
	seen, kept := map[string]bool{fmt.Sprint(source, []int{}): true}, 0
	for i := 0; i < len(visits) && kept <= moves.MaxKept && !m.interrupted(); i++ {
		here := visits[i]
		m.takeBack(mm, 0)
		for _, cell := range here.changed {
			m.flip(mm, cell)
		}
		out := m.edgesOf(mm, g, here.place)
		for j := 0; out != nil && j < len(out.list); j++ {
			next := visit{place: out.list[j].to, parent: i, step: arrival{from: here.place, edge: int32(j)}}
			if !m.rehearse(mm, g, next.step) {
				continue
			}
			if next.place == target {
				mm.path = pathTo(next, visits, mm.path[:0])
				return true
			}
			next.changed = oddOnes(mm.flipped)
			m.takeBack(mm, len(here.changed))
			if key := fmt.Sprint(next.place, next.changed); !seen[key] {
				seen[key], visits = true, append(visits, next)
				kept += 1 + len(next.changed)
			}
		}
	}
	return false
}

func pathTo(last visit, visits []visit, path []arrival) []arrival {
	path = append(path, last.step)
	for i := last.parent; i > 0; i = visits[i].parent {
		path = append(path, visits[i].step)
	}
	slices.Reverse(path)
	return path
}

// oddOnes lists, in order, the cells that come an odd number of times.
func oddOnes(cells []int) (odd []int) {
	for _, cell := range slices.Sorted(slices.Values(cells)) {
		if last := len(odd) - 1; last >= 0 && odd[last] == cell {
			odd = odd[:last]
		} else {
			odd = append(odd, cell)
		}
	}
	return odd
}
