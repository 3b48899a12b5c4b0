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

// route finds the fewest moves that make f(args) true. The route is nil when
// there is nothing to follow.
func (m *Machine) route(f pointers.FuncID, args []pointers.ObjectID) (*route, int32) {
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
	r := m.routeFrom(mm, m.graph(mm, mover, args), here[0])
	for r.arrivals[target].moves == 0 && r.expanded < len(r.queue) {
		if !m.expand(mm, r) {
			return nil, Unreachable
		}
	}
	if r.arrivals[target].moves == 0 {
		return nil, Unreachable
	}
	return r, r.arrivals[target].moves - 1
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
	out := r.graph.edges[from]
	if out == nil {
		if out = m.edgesFrom(mm, r.graph, from); m.cancelled {
			return false
		}
		r.graph.edges[from] = out
	}
	r.expanded++
	if m.saved -= int64(len(out.list)); !mm.dynamic {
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
	mm := m.moveMap(atom.Func)
	args := append(mm.args[:0], m.bindArgs(atom.Args)...)
	mm.args = args
	r, moves := m.route(atom.Func, args)
	if r == nil {
		return moves == 0
	}
	path := zeroed(mm.path, int(moves))
	mm.path = path
	for i, place := moves-1, mm.places.fl.ranks[mm.position][args[mm.position]]; i >= 0; i-- {
		path[i] = r.arrivals[place]
		place = path[i].from
	}
	for _, step := range path {
		out := r.graph.edges[step.from]
		e := out.list[step.edge]
		move := &mm.moves[e.move]
		s := &m.domain.Schemas[move.Schema]
		copy(m.env, out.args[e.args:][:s.Arity])
		m.bindMover(move, args) // movers may share a graph
		if !m.prepare(s) {
			return false
		}
		m.commit(move.Schema)
	}
	return true
}
