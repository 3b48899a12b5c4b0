package ram

import (
	"slices"

	"bfgp/pointers"
)

// route is a breadth-first search from one place, continued only as far as the
// targets asked of it so far.
type route struct {
	graph    *graph
	version  uint64    // of the store, if the edges depend on the state
	arrivals []arrival // by place
	queue    []int32
	expanded int
}

type arrival struct {
	moves      int32 // plus one; 0 while the place is not reached
	from, edge int32
}

// route counts the fewest moves that make f(args) true. If they are to be taken,
// it leaves them in the moveMap's path, as edges of the graph that it returns.
func (m *Machine) route(f pointers.FuncID, args []pointers.ObjectID, taken bool) (*graph, int32) {
	mm := m.moveMap(f)
	fl := mm.places.fl
	target := fl.ranks[mm.position][args[mm.position]]
	mover := fl.address(args) - int(target)*fl.strides[mm.position]
	here := mm.places.inRow(mover)
	if _, there := slices.BinarySearch(here, target); there {
		return nil, 0
	}
	if len(here) == 0 {
		return nil, Unreachable
	}
	source, exact := here[0], mm.exact && len(here) == 1
	if taken || !exact {
		mm.args = append(mm.args[:0], args...) // args is in m.env, which moves overwrite
	}
	r := m.routeFrom(mm, m.graph(mm, mover, args), source)
	for r.arrivals[target].moves == 0 {
		if r.expanded == len(r.queue) || !m.expand(mm, r) {
			return nil, Unreachable
		}
	}
	moves := r.arrivals[target].moves - 1
	if exact && !taken {
		return nil, moves
	}
	mm.path = zeroed(mm.path, int(moves))
	for i, place := moves-1, target; i >= 0; i-- {
		mm.path[i] = r.arrivals[place]
		place = mm.path[i].from
	}
	if !exact && !m.confirm(mm, r.graph, source, target) {
		return nil, Unreachable
	}
	return r.graph, int32(len(mm.path))
}

func (m *Machine) routeFrom(mm *moveMap, g *graph, source int32) *route {
	r := g.routes[source]
	if r != nil && (!mm.dynamic || r.version == m.version) {
		return r
	}
	if r == nil {
		r = &route{graph: g, arrivals: make([]arrival, len(g.edges))}
		g.routes[source] = r
		mm.kept += len(r.arrivals)
	}
	for _, place := range r.queue {
		r.arrivals[place].moves = 0
	}
	r.version, r.queue, r.expanded = m.version, append(r.queue[:0], source), 0
	r.arrivals[source].moves = 1
	return r
}

// expand follows the edges of the next place, unless the run is cancelled.
func (m *Machine) expand(mm *moveMap, r *route) bool {
	from := r.queue[r.expanded]
	out := m.edgesOf(mm, r.graph, from)
	if out == nil {
		return false
	}
	r.expanded++
	m.saved -= int64(len(out.list))
	if !mm.dynamic {
		m.mapped += int64(len(out.list))
	}
edges:
	for i, e := range out.list {
		if r.arrivals[e.to].moves != 0 {
			continue
		}
		for j, c := range mm.moves[e.move].dynamic {
			if (m.values[out.cells[int(e.cells)+j]] != 0) != (c.Op == pointers.Holds) {
				continue edges
			}
		}
		r.arrivals[e.to] = arrival{r.arrivals[from].moves + 1, from, int32(i)}
		r.queue = append(r.queue, e.to)
	}
	return true
}

// travel applies the moves of the route, and reports whether the atom then holds.
func (m *Machine) travel(atom *Operand) bool {
	if m.vacant(atom.Args) {
		return false
	}
	g, moves := m.route(atom.Func, m.bindArgs(atom.Args), true)
	if g == nil {
		return moves == 0
	}
	mm := m.moveMap(atom.Func)
	for _, step := range mm.path {
		schema, applies := m.prepareMove(mm, g, step)
		if !applies { // the run has been cancelled
			return false
		}
		m.commit(schema)
	}
	return true
}
