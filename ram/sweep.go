package ram

import (
	"math"
	"math/bits"

	"bfgp/internal/query"
	"bfgp/internal/query/search"
	"bfgp/pointers"
)

// tour makes the loops of a nest, down to some depth, go on after a match.
type tour struct {
	depth  int
	ranked *quest      // if it looks for the best match
	visit  func() bool // otherwise; it reports whether to go on
	found  bool
	ended  bool
}

// loopState is what a loop of a search keeps from one pass to the next.
type loopState struct {
	source   guard // with its index, if the loop seeks an atom
	ready    bool
	rows     int   // the signals of the source's rows, or 0 if they cannot change
	memories table // by the key of a context
	epoch    int   // of the sleep to which memories belongs

	circles      []*circle // if its candidates are a crowd
	flood        *flood
	circlesEpoch int
}

// round makes the tests of a level, and runs the loops within it. If that finds no match, it
// leaves the reasons. Those of the tests that passed are none: it would fail without them too.
func (m *Machine) round(n nest, depth int, t *tour) bool {
	s, l := m.searcher, &n[depth]
	start := len(s.reasons)
	last, passed := start, true
	for i := 0; passed && i < len(l.Tests); i++ {
		last = len(s.reasons)
		passed = m.passes(&l.Tests[i])
	}
	if passed {
		last = len(s.reasons)
		if t != nil && t.depth == depth {
			passed = m.visit(n, t)
		} else {
			passed = m.within(n, depth, t)
		}
	}
	if !passed && !l.Binds {
		s.reasons = append(s.reasons[:start], s.reasons[last:]...)
	}
	return passed
}

// within runs the loops inside a level, if it has any.
func (m *Machine) within(n nest, depth int, t *tour) bool {
	return depth+1 == len(n) || m.sweep(n, depth+1, t)
}

// visit gives a tour the first match below its depth. A round whose key is no better than
// the best passes untried, since it is not known to fail.
func (m *Machine) visit(n nest, t *tour) bool {
	q := t.ranked
	if q != nil && t.found {
		m.charge()
		if !holdsFor(q.Rel, m.order(&q.Key, &q.BestKey)) {
			return true
		}
	}
	if !m.within(n, t.depth, nil) {
		return false
	}
	t.found = true
	if q == nil {
		t.ended = !t.visit()
		return true
	}
	m.copyAll(q.Keep)
	t.ended = q.Key.View == Distance && q.Rel == pointers.Less && m.sign(&q.Key) == Zero
	return true
}

// sweep is one pass of a loop. It stops at the first match, unless a tour goes on.
func (m *Machine) sweep(n nest, depth int, t *tour) bool {
	s, l := m.searcher, &n[depth]
	if len(m.members[l.Pointer]) == 0 {
		return false
	}
	loop := &s.answering.loops[l.Loop]
	var c candidates
	m.listCandidates(&c, l, loop)
	if loop.rows != 0 {
		s.because(reason{loop.rows, c.row})
	}
	if loop.epoch == s.epoch {
		if mem := m.memoryOf(l, loop, &c, false); mem != nil {
			return m.recall(n, depth, t, &c, mem)
		}
	}
	start, failures, matched := len(s.reasons), 0, false
	for at := c.next(0); at < c.end && !m.givesUp(); at = c.next(at + 1) {
		if m.try(n, depth, t, &c, at) {
			matched = true
			if t == nil || t.ended {
				break
			}
			continue
		}
		failures++
		if failures == fewFailures+1 || m.eager {
			if mem := m.memoryOf(l, loop, &c, true); mem != nil {
				s.reasons = s.reasons[:start]
				return m.recall(n, depth, t, &c, mem)
			}
		}
	}
	return matched
}

// recall is a pass that leaves out the candidates that are asleep, and puts to sleep those that fail.
func (m *Machine) recall(n nest, depth int, t *tour, c *candidates, mem *memory) (matched bool) {
	s := m.searcher
	s.catchUp(mem, c)
	s.because(mem.reason())
	held := len(s.held)
	for {
		at, woken := mem.takeAwake()
		if !woken {
			at = c.next(mem.frontier)
			mem.frontier = min(at+1, c.end)
			mem.tried++
		}
		if at == c.end {
			break
		}
		start := len(s.reasons)
		passed := m.try(n, depth, t, c, at)
		if !passed && !m.givesUp() {
			s.putToSleep(mem, at, start)
			continue
		}
		s.held, matched = append(s.held, at), true
		if t == nil || t.ended || m.givesUp() {
			break
		}
	}
	for _, at := range s.held[held:] {
		mem.wake(at)
	}
	s.held = s.held[:held]
	return matched
}

// try runs the round of one candidate.
func (m *Machine) try(n nest, depth int, t *tour, c *candidates, at int32) bool {
	m.charge()
	index := c.own[c.members[c.turn(at)]]
	if index < 0 {
		return false
	}
	m.ptr[uint8(n[depth].Pointer)] = index
	start := len(m.searcher.reasons)
	passed := m.round(n, depth, t)
	if passed && t != nil {
		m.searcher.reasons = m.searcher.reasons[:start] // a tour's result depends on anything
	}
	return passed
}

// memoryOf finds a loop's memory for its present context, or makes it if asked to.
// It has none if its contexts are too many to number.
func (m *Machine) memoryOf(l *search.Level[Operand], loop *loopState, c *candidates, create bool) *memory {
	s := m.searcher
	key, numbered := m.keyOf(l.Context, 1)
	if !numbered {
		return nil
	}
	if !create {
		if id, known := loop.memories.get(key); known {
			return s.memories[id]
		}
		return nil
	}
	if loop.epoch != s.epoch {
		loop.epoch = s.epoch
		loop.memories.reset(0)
	}
	loop.memories.intern(key, len(s.memories))
	m.noteWrites(keptFactor * s.bulk)
	return s.newMemory(reason{loop.rows, c.row})
}

// keyOf numbers the present values of some pointers, so far apart, unless they are too many.
func (m *Machine) keyOf(context []pointers.Term, apart int) (key int, numbered bool) {
	scale := func(by int) bool {
		high, low := bits.Mul64(uint64(key), uint64(by))
		key = int(low)
		return high == 0 && low <= math.MaxInt/2
	}
	for _, p := range context {
		if !scale(len(m.members[p])) {
			return 0, false
		}
		key += int(m.ptr[uint8(p)])
	}
	numbered = scale(apart)
	return key, numbered
}

// candidates are the objects that a pass may try. Each has a place from 0 to end, in the
// order of the loop. An index counts in the parameter's type, which may be wider than the pointer's.
type candidates struct {
	members []pointers.ObjectID
	own     []int32 // by object, its index in the pointer's type
	end     int32
	down    bool

	index     *index // if they are a row of it
	row, list int
	patterned bool // they are these objects, which match a pattern
	objects   []pointers.ObjectID
}

func (m *Machine) listCandidates(c *candidates, l *search.Level[Operand], loop *loopState) {
	c.members, c.own, c.down = m.members[l.Pointer], m.rank(m.searcher.types[uint8(l.Pointer)]), l.Down
	c.end = int32(len(c.members))
	if !l.Seeks || c.end <= fewObjects && !m.eager {
		return
	}
	if !loop.ready {
		m.prepareSource(l, loop)
	}
	m.ptr[uint8(l.Pointer)] = 0 // any object will do to find the row
	if g := &loop.source; g.View == GoalForm {
		c.patterned = true
		c.objects, _ = m.matchingRow(g)
	} else {
		c.index, c.members = g.index, g.index.members
		c.row, _ = m.rowOf(g)
		c.list, c.end = c.index.listOf(c.row), int32(len(c.members))
	}
}

func (m *Machine) prepareSource(l *search.Level[Operand], loop *loopState) {
	g := &loop.source
	g.Operand, loop.ready = l.Tests[0].A, true
	g.position, _ = query.Position(g.Args, l.Pointer)
	if g.View != GoalForm {
		g.index = m.index(g.View, g.Func, g.position)
	}
	if g.View == State && !m.searcher.static[g.Func] {
		loop.rows = m.searcher.rowSignals(g.index)
	}
}

// turn converts a place to a rank among the members, and back.
func (c *candidates) turn(i int32) int32 {
	if c.down {
		return c.end - 1 - i
	}
	return i
}

// next is the first candidate at or after a place, or end.
func (c *candidates) next(from int32) int32 {
	if from >= c.end {
		return c.end
	}
	rank, direction := c.turn(from), 1-2*int32(truth(c.down))
	switch {
	case c.patterned:
		rank = nextInRow(c.objects, c.members[rank], direction, c.own)
	case c.index != nil:
		rank = c.index.lists[c.list].next(rank, direction)
	}
	if rank < 0 {
		return c.end
	}
	return c.turn(rank)
}
