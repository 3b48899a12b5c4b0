package ram

import (
	"math"

	"bfgp/pointers"
)

// outward is a search for the match with the least distance.
type outward struct {
	*quest
	tried     int64 // no match lies so near
	radius    int64 // no place further away is looked at
	beyond    int64 // the least distance outside it
	best      int64
	sleeps    bool // the reasons for what is found are left
	irregular bool // the order of places does not give some mover's distances
}

const noDistance = math.MaxInt64

// nearest keeps the first match with the least distance. It looks at the places around
// each mover within a radius, which doubles until a match lies in it.
func (m *Machine) nearest(q *quest) (found, decided bool) {
	if q.Nearest.There != nil && m.round(q.Nearest.There, 0, nil) {
		m.copyAll(q.Keep)
		return true, true
	}
	if !m.round(q.Nest, 0, nil) {
		return false, true
	}
	m.copyAll(q.Keep) // the answer if no match can be reached
	o := outward{quest: q, tried: -1, radius: noDistance, best: noDistance}
	if q.Nearest.Movers == 0 {
		m.lookAround(&o)
		return true, !o.irregular
	}
	if q.Nearest.Crowd && (len(m.members[q.Nearest.ByMover[1].Pointer]) > fewFailures || m.eager) {
		return true, m.nearestInCrowd(q)
	}
	for o.radius = 0; o.radius != noDistance && o.best == noDistance && !o.irregular && !m.givesUp(); {
		o.beyond = noDistance
		m.round(q.Nearest.ByMover, 0, &tour{depth: q.Nearest.Movers, visit: func() bool { return m.lookAround(&o) }})
		o.tried, o.radius = o.radius, max(min(o.radius, noDistance/2)*2, o.beyond)
	}
	return true, !o.irregular
}

// lookAround tries the places around the present mover, and reports whether it could.
func (m *Machine) lookAround(o *outward) bool {
	s, target := m.searcher, uint8(o.Nearest.Target)
	own, reasons := m.rank(s.types[target]), len(s.reasons)
	if o.sleeps {
		m.watchMover(&o.Key)
	}
	for i := 0; !m.givesUp(); i++ {
		m.charge()
		place, distance, regular := m.nthNearest(&o.Key, i, min(o.radius, o.best))
		if !regular {
			o.irregular = true
			return false
		}
		if distance == noDistance || distance > min(o.radius, o.best) {
			o.beyond = min(o.beyond, distance)
			break
		}
		if o.sleeps {
			m.watchEdges(&o.Key, place)
		}
		if own[place] < 0 || distance <= o.tried || o.Nearest.Given && own[place] != m.ptr[target] {
			continue
		}
		m.ptr[target] = own[place]
		if m.round(o.Nearest.AtPlace, 0, nil) && (distance < o.best || m.precedesKept(o.quest)) {
			o.best = distance
			m.copyAll(o.Keep)
		}
		if !o.sleeps {
			s.reasons = s.reasons[:reasons]
		}
	}
	return true
}

// precedesKept reports whether the present match comes before the kept one in the order of the loops.
func (m *Machine) precedesKept(q *quest) bool {
	for i := range q.Nest[1:] {
		present, kept := m.ptr[uint8(q.Keep[i].From)], m.ptr[uint8(q.Keep[i].To)]
		if present != kept {
			return present < kept != q.Nest[i+1].Down
		}
	}
	return false
}

// nthNearest gives the places that an atom's mover can reach, from i = 0 on, with distances
// that never fall; after the last, noDistance. For one further than limit it may give only some
// distance between the two. It is not regular if it cannot tell the distances.
func (m *Machine) nthNearest(atom *Operand, i int, limit int64) (place pointers.ObjectID, distance int64, regular bool) {
	mm := m.moveMap(atom.Func)
	args := m.bindArgs(atom.Args)
	mover, _, _ := mm.places.locate(mm.places.fl.address(args))
	here := mm.places.inRow(mover)
	switch {
	case len(here) == 0:
		return 0, noDistance, true
	case len(here) > 1 || !mm.exact:
		return 0, 0, false
	case i == 0:
		return mm.places.members[here[0]], 0, true
	}
	r := m.routeFrom(mm, m.graph(mm, mover, args), here[0])
	atLimit := func(n int) bool { return !mm.weighted && r.costTo(r.queue[n]) >= limit }
	for len(r.queue) <= i && r.expanded < len(r.queue) && !atLimit(r.expanded) {
		if !m.expand(mm, r) {
			return 0, noDistance, true
		}
	}
	switch {
	case i < len(r.queue):
		distance = r.costTo(r.queue[i])
		return mm.places.members[r.queue[i]], distance, !mm.weighted || mm.numbers.Plain(distance) // other codes have no order
	case atLimit(len(r.queue) - 1): // even if the route has ended, so that it does not matter how far it had got
		return 0, limit + 1, true
	}
	return 0, noDistance, true
}
