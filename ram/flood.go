package ram

import "math"

// flood is a search from all the movers of a crowd at once, if only their places tell them apart.
// Each place is reached by the first of the nearest. One that has no match sleeps.
type flood struct {
	route  *route
	movers map[int32]int32 // by the place from which each starts
	memory *memory
	asleep []bool // by place
}

// floodFromAll keeps the nearest match, if one can be reached.
func (m *Machine) floodFromAll(q *quest, loop *loopState) {
	s, mm, target := m.searcher, m.moveMap(q.Key.Func), uint8(q.Nearest.Target)
	if loop.flood == nil {
		loop.flood = &flood{movers: map[int32]int32{}, memory: s.newMemory(reason{}), asleep: make([]bool, len(mm.places.members))}
		loop.flood.memory.frontier = math.MaxInt32
	}
	f := loop.flood
	for place, woken := f.memory.takeAwake(); woken; place, woken = f.memory.takeAwake() {
		f.asleep[place] = false
	}
	m.startFlood(q, mm, f)
	r, own, reasons, best := f.route, m.rank(s.types[target]), len(s.reasons), int64(noDistance)
	for ; r.expanded < len(r.queue) && r.costTo(r.queue[r.expanded]) <= best && !m.givesUp(); m.expand(mm, r) {
		place := r.queue[r.expanded]
		if f.asleep[place] || own[mm.places.members[place]] < 0 {
			continue
		}
		m.ptr[target] = own[mm.places.members[place]]
		if !m.round(q.Nearest.AtPlace, 0, nil) {
			f.asleep[place] = !m.givesUp()
			s.putToSleep(f.memory, place, reasons)
			continue
		}
		s.reasons = s.reasons[:reasons]
		m.ptr[uint8(q.Nearest.ByMover[1].Pointer)] = f.moverTo(place)
		if best == noDistance || m.precedesKept(q) {
			best = r.costTo(place)
			m.copyAll(q.Keep)
		}
	}
}

// startFlood queues the places of the movers. The circles have found that none has several.
func (m *Machine) startFlood(q *quest, mm *moveMap, f *flood) {
	mover := uint8(q.Nearest.ByMover[1].Pointer)
	clear(f.movers)
	if f.route != nil {
		f.route.empty()
	}
	for i := range int32(len(m.members[mover])) {
		m.charge()
		m.ptr[mover] = i
		args := m.bindArgs(q.Key.Args)
		row, _, _ := mm.places.locate(mm.places.fl.address(args))
		g := m.graph(mm, row, args)
		if f.route == nil {
			f.route = newRoute(mm, g)
		}
		for _, place := range mm.places.inRow(row) {
			if f.route.arrivals[place].moves == 0 {
				f.route.setOut(place)
				f.route.graph, f.movers[place] = g, i
			}
		}
	}
}

func (f *flood) moverTo(place int32) int32 {
	for f.route.arrivals[place].moves > 1 {
		place = f.route.arrivals[place].from
	}
	return f.movers[place]
}
