package ram

import (
	"slices"

	"bfgp/pointers"
)

// way is how a mover can make an atom true.
type way struct {
	found bool
	cost  int64  // see fares
	graph *graph // nil if the atom is true already
}

// findWay finds the cheapest way to an atom of the map's predicate. If it
// is to be taken, its steps are left in mm.path, as edges of its graph.
func (m *Machine) findWay(mm *moveMap, args []pointers.ObjectID, taken bool) way {
	fl := mm.places.fl
	target := fl.ranks[mm.position][args[mm.position]]
	mover := fl.address(args) - int(target)*fl.strides[mm.position]
	here := mm.places.inRow(mover)
	if _, there := slices.BinarySearch(here, target); there || len(here) == 0 {
		return way{found: there}
	}
	source, exact := here[0], mm.exact && len(here) == 1
	if taken || !exact {
		mm.args = append(mm.args[:0], args...) // args is in m.env, which moves overwrite
	}
	g := m.graph(mm, mover, args)
	if exact && mm.hops && !m.setOut(mm, g, source) {
		if w := m.hop(mm, g, source, target); w.found {
			return w
		}
	}
	r := m.routeFrom(mm, g, source)
	w := way{found: m.reach(mm, r, target), graph: r.graph}
	if w.found {
		w.cost = r.costTo(target)
	}
	if w.found && (taken || !exact) {
		mm.path = r.pathTo(target, mm.path)
	}
	if w.found && !exact {
		w = m.confirm(mm, w, source, target)
	}
	m.numbers.Work, mm.numbers.Work = m.numbers.Work+mm.numbers.Work, 0
	return w
}

// setOut reports whether a route has followed the edges of a place already.
func (m *Machine) setOut(mm *moveMap, g *graph, source int32) bool {
	r := g.routes[source]
	return r != nil && r.expanded > 0 && (!mm.dynamic || r.version == m.version)
}

// hop finds a way of one move, as a graph of its own. Where a mover can go anywhere at once,
// to list the edges of each place that it visits would take the square of the problem's size.
func (m *Machine) hop(mm *moveMap, g *graph, source, target int32) way {
	out := m.edgesFrom(mm, g, source, target)
	i := slices.IndexFunc(out.list, func(e edge) bool { return m.passable(mm, out, e) })
	if i < 0 || m.cancelled {
		return way{}
	}
	mm.path = append(mm.path[:0], arrival{edge: int32(i)})
	return way{found: true, cost: 1, graph: &graph{edges: []*edges{out}}}
}

// distance is the code of the cost of the cheapest way to an atom.
func (m *Machine) distance(atom *Operand) int64 {
	mm := m.moveMap(atom.Func)
	if !m.vacant(atom.Args) {
		if w := m.findWay(mm, m.bindArgs(atom.Args), false); w.found {
			return m.distanceOf(&mm.fares, w.cost)
		}
	}
	return m.whole(mm.unreachable)
}

// travel applies the steps of the cheapest way, and reports whether the atom then holds.
func (m *Machine) travel(atom *Operand) bool {
	if m.vacant(atom.Args) {
		return false
	}
	mm := m.moveMap(atom.Func)
	w := m.findWay(mm, m.bindArgs(atom.Args), true)
	if !w.found || w.graph == nil {
		return w.found
	}
	for _, step := range mm.path {
		schema, applies := m.prepareMove(mm, w.graph, step)
		if !applies || m.overflow { // the run has been cancelled, or has ended
			return false
		}
		m.commit(schema)
	}
	return true
}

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
