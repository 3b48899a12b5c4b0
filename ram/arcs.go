package ram

import (
	"math"

	"bfgp/internal/query/search"
	"bfgp/pointers"
)

// arc is an edge of a search for shortest paths.
type arc struct {
	to     int32
	length int64
}

// pathGraph is what such a search keeps from one call to the next. The arcs of each place are
// found on demand. They then sleep, as a failed candidate does, until something that they read changes.
type pathGraph struct {
	epoch  int // of the sleep to which memory belongs
	memory *memory
	places directory // from a placeKey to its candidate in memory
	arcs   [][]arc   // by candidate; nil until they are found
	kept   int

	trees   []*pathTree
	byRoot  map[int]*pathTree // those whose arcs have not changed
	started int
}

func (g *pathGraph) dropTrees() {
	if g.byRoot == nil || len(g.byRoot) > 0 {
		g.byRoot = map[int]*pathTree{}
	}
	g.started = 0
}

// refreshArcs forgets those that may have changed, and the trees that may have followed them.
func (m *Machine) refreshArcs(a *answer) {
	s, g := m.searcher, &a.graph
	if g.memory == nil || g.epoch != s.epoch || g.kept > maxKept {
		m.noteWrites(keptFactor * s.bulk)
		g.epoch, g.memory, g.arcs, g.kept = s.epoch, s.newMemory(reason{}), nil, 0
		g.memory.frontier = math.MaxInt32
		g.places = newDirectory(len(m.members[a.Paths.Place]))
		g.dropTrees()
	}
	for candidate, woken := g.memory.takeAwake(); woken; candidate, woken = g.memory.takeAwake() {
		g.kept -= len(g.arcs[candidate])
		g.arcs[candidate] = nil
		g.dropTrees()
	}
}

// arcsOf returns the arcs that leave a place. They mean nothing if the search has given up.
func (m *Machine) arcsOf(a *answer, key int, place int32) []arc {
	g := &a.graph
	candidate := g.places.intern(key, len(g.arcs))
	if candidate == len(g.arcs) {
		g.arcs = append(g.arcs, nil)
		g.kept++
	}
	if g.arcs[candidate] != nil {
		return g.arcs[candidate]
	}
	arcs := []arc{}
	m.ptr[uint8(a.Paths.Place)] = place
	for i := range a.Paths.Edges {
		e := &a.Paths.Edges[i]
		m.eachMatch(e.Nest, 0, func() {
			length := max(m.number(&e.Length), 0)
			if !m.isShort(length) {
				m.giveUp()
			}
			arcs = append(arcs, arc{m.ptr[uint8(a.Paths.Next)], length})
		})
	}
	if !m.givesUp() {
		m.searcher.putToSleep(g.memory, int32(candidate), 0)
		g.arcs[candidate] = arcs
		g.kept += len(arcs)
	}
	return arcs
}

// isShort reports whether a code is a length that a queue's key holds exactly.
func (m *Machine) isShort(code int64) bool {
	const exactFloats = 1 << 53
	return code >= 0 && code < exactFloats && m.numbers.Plain(code)
}

// eachMatch visits all the matches of a nest from a level on, and leaves the reasons for there being just those.
func (m *Machine) eachMatch(n nest, depth int, visit func()) {
	for i := range n[depth].Tests {
		if !m.passes(&n[depth].Tests[i]) {
			return
		}
	}
	if depth+1 == len(n) {
		visit()
		return
	}
	l := &n[depth+1]
	if len(m.members[l.Pointer]) == 0 {
		return
	}
	loop := &m.searcher.answering.loops[l.Loop]
	var c candidates
	m.listCandidates(&c, l, loop)
	if loop.rows != 0 {
		m.searcher.because(reason{loop.rows, c.row})
	}
	for at := c.next(0); at < c.end && !m.givesUp(); at = c.next(at + 1) {
		m.charge()
		if index := c.own[c.members[c.turn(at)]]; index >= 0 {
			m.ptr[uint8(l.Pointer)] = index
			m.eachMatch(n, depth+1, visit)
		}
	}
}

// number calculates a code as lines would, and leaves the reasons for it.
func (m *Machine) number(c *condition) int64 {
	switch c.Op {
	case search.Value:
		m.watch(&c.A)
		return m.codeOf(&c.A)
	case search.Truth:
		return m.whole(truth(m.passes(&c.Subs[0])))
	case search.Plus, search.Minus, search.Times, search.Over:
		a, b := m.number(&c.Subs[0]), m.number(&c.Subs[1])
		if m.overflow || c.Op == search.Over && b == 0 {
			return 0
		}
		operators := [...]pointers.ExprOp{search.Plus: pointers.Plus, search.Minus: pointers.Minus, search.Times: pointers.Times, search.Over: pointers.Divide}
		return m.ownArithmetic(operators[c.Op], a, b)
	default:
		return m.whole(truth(m.passes(c)))
	}
}
