package ram

import (
	"cmp"
	"container/heap"
	"slices"

	"bfgp/pointers"
)

// route is a search over places from one of them, continued only as far as has been
// asked. It is breadth-first, or Dijkstra's if the map is weighted.
type route struct {
	graph    *graph
	version  uint64    // of the store, if the edges depend on the state
	arrivals []arrival // by place
	queue    []int32   // the places reached, nearest first
	expanded int

	costs []int64       // by place, if the map is weighted
	bids  frontier[bid] // the edges that lead on from the expanded places
}

type arrival struct {
	moves      int32 // plus one; 0 while the place is not reached
	from, edge int32
}

// bid is one way to a place, which may not be the cheapest.
type bid struct {
	arrival
	to   int32
	cost int64
}

// frontier is a priority queue in any order. That of package queue has floats
// for keys, which cannot hold every cost exactly.
type frontier[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (f *frontier[T]) Len() int           { return len(f.items) }
func (f *frontier[T]) Less(i, j int) bool { return f.compare(f.items[i], f.items[j]) < 0 }
func (f *frontier[T]) Swap(i, j int)      { f.items[i], f.items[j] = f.items[j], f.items[i] }

// Push and Pop leave the items to add and take, so that none is boxed.
func (f *frontier[T]) Push(any) {}
func (f *frontier[T]) Pop() any {
	f.items = f.items[:len(f.items)-1]
	return nil
}

func (f *frontier[T]) add(item T) {
	f.items = append(f.items, item)
	heap.Push(f, nil)
}

func (f *frontier[T]) take() T {
	first := f.items[0]
	heap.Pop(f)
	return first
}

// routeFrom returns the search from a place in the present state, as far as it has got.
func (m *Machine) routeFrom(mm *moveMap, g *graph, source int32) *route {
	r := g.routes[source]
	if r != nil && (!mm.dynamic || r.version == m.version) {
		return r
	}
	if r == nil {
		r = m.spareRoute(mm, g)
		g.routes[source] = r
		g.sources = append(g.sources, source)
	}
	r.version = m.version
	r.restart(source)
	return r
}

// routeRoom is how many arrivals a graph's routes may have before their memory is used again.
const routeRoom = 1 << 18

// spareRoute returns memory for a route. A mover that passes through all places would clear
// an array of them at each, so it takes the oldest route's if that is stale, or cheap to find again.
func (m *Machine) spareRoute(mm *moveMap, g *graph) *route {
	const fewest, cheapShare = 4, 8
	if len(g.sources) >= max(fewest, routeRoom/len(g.edges)) || m.eager && len(g.sources) > 0 {
		source := g.sources[0]
		oldest := g.routes[source]
		stale := mm.dynamic && oldest.version != m.version
		cheap := !mm.dynamic && len(oldest.queue) < len(g.edges)/cheapShare
		g.sources = g.sources[1:]
		if stale || cheap {
			delete(g.routes, source)
			return oldest
		}
		if mm.dynamic {
			g.sources = append(g.sources, source)
		}
	}
	mm.kept += len(g.edges)
	return newRoute(mm, g)
}

func newRoute(mm *moveMap, g *graph) *route {
	r := &route{graph: g, arrivals: make([]arrival, len(g.edges))}
	if !mm.weighted {
		return r
	}
	r.costs = make([]int64, len(g.edges))
	r.bids.compare = func(a, b bid) int {
		order := cmp.Or(mm.numbers.Compare(a.cost, b.cost), cmp.Compare(a.moves, b.moves), cmp.Compare(a.to, b.to))
		if order != 0 {
			return order
		}
		x, y := a.arrival, b.arrival
		for x.from != y.from { // back to where the two ways part
			x, y = r.arrivals[x.from], r.arrivals[y.from]
		}
		return cmp.Compare(x.edge, y.edge)
	}
	return r
}

func (r *route) restart(source int32) {
	r.empty()
	r.setOut(source)
}

func (r *route) empty() {
	for _, place := range r.queue {
		r.arrivals[place].moves = 0
	}
	r.queue, r.expanded, r.bids.items = r.queue[:0], 0, r.bids.items[:0]
}

// setOut adds a place from which the route starts.
func (r *route) setOut(source int32) {
	r.queue = append(r.queue, source)
	r.arrivals[source].moves = 1
	if r.costs != nil {
		r.costs[source] = 0
	}
}

// reach goes on until the route has reached the target, and reports whether it does.
func (m *Machine) reach(mm *moveMap, r *route, target int32) bool {
	for r.arrivals[target].moves == 0 {
		if r.expanded == len(r.queue) || !m.expand(mm, r) {
			return false
		}
	}
	return true
}

// expand follows the edges of the next place, unless the run is cancelled. Calls
// to it fill r.queue with the places outward from the source, in order of cost.
func (m *Machine) expand(mm *moveMap, r *route) bool {
	from, g := r.queue[r.expanded], r.graph
	if g.spans[from].to == 0 && m.edgesOf(mm, g, from) == nil {
		return false
	}
	exits := g.exits[g.spans[from].from:g.spans[from].to]
	r.expanded++
	m.saved -= int64(len(exits))
	if !mm.dynamic {
		m.mapped += int64(len(exits))
	}
	room, arrivals, moves := cap(r.bids.items), r.arrivals, r.arrivals[from].moves+1
	for i, e := range exits {
		switch {
		case arrivals[e.to].moves != 0:
		case e.gate > noGate && m.values[e.gate] == 0, e.gate < noGate && m.values[^e.gate] != 0:
		case e.gate == noGate && mm.dynamic && !m.passable(mm, g.edges[from], g.edges[from].list[i]):
		case mm.weighted:
			cost := m.reckon(&mm.fares, pointers.Plus, r.costs[from], g.edges[from].list[i].price)
			r.bids.add(bid{arrival{moves, from, int32(i)}, e.to, cost})
		default:
			arrivals[e.to], r.queue = arrival{moves, from, int32(i)}, append(r.queue, e.to)
		}
	}
	mm.kept += cap(r.bids.items) - room
	for r.expanded == len(r.queue) && r.bids.Len() > 0 {
		if b := r.bids.take(); r.arrivals[b.to].moves == 0 {
			r.arrivals[b.to], r.costs[b.to], r.queue = b.arrival, b.cost, append(r.queue, b.to)
		}
	}
	return true
}

// passable reports whether the conditions of an edge that actions can change hold now.
func (m *Machine) passable(mm *moveMap, out *edges, e edge) bool {
	for j, needed := range mm.moves[e.move].needs {
		if m.values[out.cells[int(e.cells)+j]] != needed {
			return false
		}
	}
	return true
}

// costTo is the cost of the way to a place that has been reached.
func (r *route) costTo(place int32) int64 {
	if r.costs != nil {
		return r.costs[place]
	}
	return int64(r.arrivals[place].moves - 1)
}

// pathTo lists the steps to a place that has been reached, in the memory of path.
func (r *route) pathTo(place int32, path []arrival) []arrival {
	path = path[:0]
	for step := r.arrivals[place]; step.moves > 1; step = r.arrivals[step.from] {
		path = append(path, step)
	}
	slices.Reverse(path)
	return path
}
