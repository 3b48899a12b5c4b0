package ram

import (
	"math"

	"bfgp/pointers"
)

// Where many movers share a map that changes, to look around each of them for every answer would take their
// number times too long. So a mover sleeps on its nearest match within a radius, or on having none.

// smallCircles have the radii 0, 1 and 2. Larger ones overlap, and wake at most changes.
const smallCircles = 3

// circle is what is known of all movers within one radius.
type circle struct {
	memory  *memory            // of the movers, by their places in their type
	matches map[int32]standing // of those that have one
	beyond  bool               // some mover has been able to go further
}

// standing is a match: its distance, and the values of the pointers that a quest keeps.
type standing struct {
	distance int64
	values   []int32
}

// nearestInCrowd improves on the kept match, in circles whose radius doubles. It reports whether it could tell.
func (m *Machine) nearestInCrowd(q *quest) bool {
	s, movers := m.searcher, &q.Nearest.ByMover[1]
	loop, first := &s.answering.loops[movers.Loop], m.kept(q, noDistance)
	if loop.circlesEpoch != s.epoch {
		loop.circles, loop.flood, loop.circlesEpoch = nil, nil, s.epoch
	}
	for level, radius := 0, int64(0); ; level++ {
		if level == smallCircles && q.Nearest.Alike {
			m.keepNearest(q, first, &circle{})
			m.floodFromAll(q, loop)
			return true
		}
		if level == len(loop.circles) {
			loop.circles = append(loop.circles, m.newCircle(len(m.members[movers.Pointer])))
		}
		c := loop.circles[level]
		if !m.updateCircle(q, c, radius) {
			return false
		}
		if len(c.matches) > 0 || !c.beyond {
			m.keepNearest(q, first, c)
			return true
		}
		radius = max(2*min(radius, noDistance/2), m.whole(1))
	}
}

func (m *Machine) newCircle(movers int) *circle {
	m.noteWrites(keptFactor * m.searcher.bulk)
	c := &circle{memory: m.searcher.newMemory(reason{}), matches: map[int32]standing{}}
	c.memory.frontier = math.MaxInt32
	for mover := range int32(movers) {
		c.memory.wake(mover)
	}
	return c
}

// updateCircle looks around the movers that are awake, and reports whether it could.
func (m *Machine) updateCircle(q *quest, c *circle, radius int64) bool {
	s := m.searcher
	for mover, woken := c.memory.takeAwake(); woken; mover, woken = c.memory.takeAwake() {
		start := len(s.reasons)
		o := outward{quest: q, tried: -1, radius: radius, beyond: noDistance, best: noDistance, sleeps: true}
		m.ptr[uint8(q.Nearest.ByMover[1].Pointer)] = mover
		if !m.lookAround(&o) || m.givesUp() {
			c.memory.wake(mover)
			return false
		}
		s.putToSleep(c.memory, mover, start)
		c.beyond = c.beyond || o.beyond != noDistance
		delete(c.matches, mover)
		if o.best != noDistance {
			c.matches[mover] = m.kept(q, o.best)
		}
	}
	return true
}

// kept copies the match that a quest has kept.
func (m *Machine) kept(q *quest, distance int64) standing {
	values := make([]int32, len(q.Keep))
	for i, c := range q.Keep {
		values[i] = m.ptr[uint8(c.To)]
	}
	return standing{distance, values}
}

// keepNearest keeps the best of a circle's matches, or else the first of all.
func (m *Machine) keepNearest(q *quest, first standing, c *circle) {
	take := func(match standing) {
		for i, c := range q.Keep {
			m.ptr[uint8(c.From)] = match.values[i]
		}
	}
	take(first)
	m.copyAll(q.Keep)
	best := first.distance
	for _, match := range c.matches {
		m.charge()
		take(match)
		if match.distance < best || match.distance == best && m.precedesKept(q) {
			best = match.distance
			m.copyAll(q.Keep)
		}
	}
}

// watchMover leaves the reasons for where the mover of an atom is.
func (m *Machine) watchMover(atom *Operand) {
	s, places := m.searcher, m.moveMap(atom.Func).places
	row, _, _ := places.locate(places.fl.address(m.bindArgs(atom.Args)))
	s.because(reason{s.rowSignals(places), row})
	for _, rank := range places.inRow(row) {
		s.because(reason{atomSignals, row + int(rank)*places.fl.strides[places.position]})
	}
}

// watchEdges leaves the reasons for where that mover can go from a place.
func (m *Machine) watchEdges(atom *Operand, place pointers.ObjectID) {
	mm, args := m.moveMap(atom.Func), m.bindArgs(atom.Args)
	mover, _, _ := mm.places.locate(mm.places.fl.address(args))
	if out := m.edgesOf(mm, m.graph(mm, mover, args), mm.places.fl.ranks[mm.position][place]); out != nil {
		m.watchCells(out)
	}
}

func (m *Machine) watchCells(out *edges) {
	for _, cell := range out.cells {
		m.searcher.because(reason{atomSignals, m.addressOf(int(cell))})
	}
}
