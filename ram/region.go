package ram

import (
	"math"
	"math/bits"
	"slices"

	"bfgp/internal/work/room"
)

// region is the places that a mover can reach, kept as the state changes. A route would flood
// them anew after each move. The region grows as ways open, and ends when one that it rests on
// closes, or when the mover is where it may not get back from.
type region struct {
	mm     *moveMap
	graph  *graph
	mover  int
	misses int // the times that a place was out of reach, and there was no region to ask

	memory *memory // nil while there is no region; its places sleep on the conditions of their edges
	links  []link  // by place
}

// link ties a place of a region to the one from which it was reached.
type link struct {
	parent  int32 // its own place at the root
	reached bool
	returns bool // the way from the root can be taken back
}

// mostRegions bounds what is checked before each search.
const mostRegions = 8

// gained is the signal that a place has joined the region, and ended that the region is no more.
func (r *region) gained(place int32) reason {
	return reason{regionSignals, int(r.memory.number)<<32 + int(place) + 1}
}

func (r *region) ended() reason { return r.gained(-1) }

// reachable reports whether travel would arrive. Within a search it leaves the reasons.
func (m *Machine) reachable(atom *Operand) bool {
	mm, s := m.moveMap(atom.Func), m.searcher
	if s == nil {
		return m.findWay(mm, m.bindArgs(atom.Args), false).found
	}
	if s.answering == nil {
		m.wake()
	}
	args := m.bindArgs(atom.Args)
	mover, place, _ := mm.places.locate(mm.places.fl.address(args))
	r := s.regionOf(mm, mover)
	if r != nil && r.memory != nil {
		if s.answering != nil {
			s.because(r.ended())
		}
		if s.answering != nil && !r.links[place].reached {
			s.because(r.gained(place))
		}
		return r.links[place].reached
	}
	if s.answering != nil {
		s.because(anything())
	}
	found := m.findWay(mm, args, false).found
	if !found && mm.exact && !m.cancelled && !m.overflow {
		m.noteMiss(mm, mover, atom)
	}
	return found
}

func (s *sleep) regionOf(mm *moveMap, mover int) *region {
	for _, r := range s.regions {
		if r.mm == mm && r.mover == mover {
			return r
		}
	}
	return nil
}

// noteMiss makes a region after twice as many misses as the last time, so those that end at once cost little.
func (m *Machine) noteMiss(mm *moveMap, mover int, atom *Operand) {
	s, here := m.searcher, mm.places.inRow(mover)
	r := s.regionOf(mm, mover)
	if len(here) != 1 || r == nil && len(s.regions) == mostRegions {
		return
	}
	if r == nil {
		r = &region{mm: mm, mover: mover}
		s.regions = append(s.regions, r)
	}
	r.misses++
	if bits.OnesCount(uint(r.misses)) > 1 {
		return
	}
	m.noteWrites(keptFactor * s.bulk)
	r.graph, r.memory = m.graph(mm, mover, m.bindArgs(atom.Args)), s.newMemory(reason{})
	r.memory.frontier, r.links = math.MaxInt32, room.Zeroed(r.links, len(mm.places.members))
	r.links[here[0]] = link{parent: here[0], reached: true, returns: true}
	r.memory.wake(here[0])
	m.updateRegion(r)
}

// updateRegion looks again at the places whose edges may have changed.
func (m *Machine) updateRegion(r *region) {
	stands := true
	for place, woken := r.memory.takeAwake(); woken && stands; place, woken = r.memory.takeAwake() {
		stands = m.growFrom(r, place)
	}
	if here := r.mm.places.inRow(r.mover); !stands || len(here) != 1 || !r.links[here[0]].returns {
		m.searcher.fire(r.ended())
		r.memory = nil
	}
}

// growFrom adds the places that one leads to, and reports whether the links that rest on its edges hold.
func (m *Machine) growFrom(r *region, place int32) bool {
	s, out := m.searcher, m.edgesOf(r.mm, r.graph, place)
	if out == nil {
		return false
	}
	m.saved -= int64(placeWork + len(out.list))
	leadsTo := func(to int32) bool {
		return slices.ContainsFunc(out.list, func(e edge) bool { return e.to == to && m.passable(r.mm, out, e) })
	}
	own := &r.links[place]
	if own.parent != place {
		returns := r.links[own.parent].returns && leadsTo(own.parent)
		if own.returns && !returns {
			return false
		}
		own.returns = returns
	}
	for _, e := range out.list {
		switch next, open := &r.links[e.to], m.passable(r.mm, out, e); {
		case open && !next.reached:
			*next = link{parent: place, reached: true}
			r.memory.wake(e.to)
			s.fire(r.gained(e.to))
		case !open && next.reached && next.parent == place && e.to != place && !leadsTo(e.to):
			return false
		}
	}
	start := len(s.reasons)
	m.watchCells(out)
	s.putToSleep(r.memory, place, start)
	return true
}
