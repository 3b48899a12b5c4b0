package ram

import (
	"sort"

	"bfgp/internal/query/search"
	"bfgp/internal/work/queue"
	"bfgp/pointers"
)

// In a large problem the machine answers the calls of a search for shortest paths, in one step.
// This file has Dijkstra's algorithm, and arcs.go the edges that it follows.

// placeWork is the Work of taking a place from the queue.
const placeWork = 4

// pathTree is a search from one root, continued only as far as has been asked.
type pathTree struct {
	key     int     // see placeKey; −1 if it serves one call only
	labels  []label // by place
	reached []int32
	visited []int32 // nearest first
	// open is ordered by distance, then by the pass over the places at that distance, then by place.
	open queue.Heap[int32]

	// From the second time in a row that the nearest match is sought in one context, those of visited that fail sleep.
	matchContext int // −1 before the first
	memory       *memory
}

type label struct {
	distance         int64 // a plain code
	before           int32
	reached, visited bool
}

// answerPaths does what a call of the procedure does, and returns its result.
func (m *Machine) answerPaths(a *answer) (result int64) {
	p := a.Paths
	context, numbered := m.keyOf(p.Context, len(m.members[p.Place]))
	if !numbered || p.Question != search.NearestMatch && !m.numbers.Plain(m.registers[p.Radius]) {
		m.giveUp()
		return 0
	}
	m.refreshArcs(a)
	s := pathSearch{Machine: m, answer: a, context: context, none: m.whole(Unreachable)}
	s.bans = p.Banned != nil && m.registers[p.Bans] != 0
	s.tree = s.treeFrom(m.ptr[uint8(p.Root)])
	switch p.Question {
	case search.NextRing:
		return s.nextRing(m.registers[p.Radius])
	case search.NearestMatch:
		return m.whole(truth(s.markNearest()))
	default:
		return s.distanceTo(m.ptr[uint8(p.Target)], m.registers[p.Radius])
	}
}

// pathSearch is one call that is being answered.
type pathSearch struct {
	*Machine
	answer  *answer
	tree    *pathTree
	context int   // of the edges
	none    int64 // the distance where there is no path
	bans    bool
}

// placeKey numbers a place among those of all contexts.
func (s *pathSearch) placeKey(place int32) int { return s.context + int(place) }

// treeFrom finds the search from a root, or starts it in the memory of the oldest.
func (s *pathSearch) treeFrom(root int32) *pathTree {
	const fewest = 4
	g, key, places := &s.answer.graph, s.placeKey(root), len(s.members[s.answer.Paths.Place])
	if s.bans {
		key = -1
	}
	if t := g.byRoot[key]; t != nil && !s.bans {
		return t
	}
	slot := g.started % max(fewest, routeRoom/places)
	g.started++
	if slot == len(g.trees) {
		g.trees = append(g.trees, &pathTree{labels: make([]label, places)})
	}
	t := g.trees[slot]
	if g.byRoot[t.key] == t {
		delete(g.byRoot, t.key)
	}
	for _, place := range t.reached {
		t.labels[place] = label{}
	}
	t.key, t.reached, t.visited, g.byRoot[key] = key, append(t.reached[:0], root), t.visited[:0], t
	t.labels[root] = label{before: -1, reached: true}
	t.matchContext, t.memory = -1, nil
	t.open.Clear()
	t.open.Push(queue.Key{Tie: int64(root)}, root)
	return t
}

// radius is the distance of the next place to visit, if there is one.
func (t *pathTree) radius() (int64, bool) {
	for t.open.Len() > 0 {
		if next := &t.labels[*t.open.Peek()]; !next.visited {
			return next.distance, true
		}
		t.open.Pop()
	}
	return 0, false
}

// visitNext follows the edges of the place that radius has found, unless the search gives up.
func (s *pathSearch) visitNext() bool {
	t := s.tree
	place := *t.open.Peek()
	arcs := s.arcsOf(s.answer, s.placeKey(place), place)
	if s.givesUp() {
		return false
	}
	s.saved -= int64(placeWork + len(arcs))
	here, _ := t.open.Pop()
	t.labels[place].visited, t.visited = true, append(t.visited, place)
	for _, arc := range arcs {
		next, way := &t.labels[arc.to], t.labels[place].distance+arc.length
		if next.reached && next.distance <= way || s.bans && s.banned(place, arc.to) {
			continue
		}
		if !next.reached {
			t.reached = append(t.reached, arc.to)
		}
		*next = label{distance: way, before: place, reached: true}
		key := queue.Key{First: float64(way), Tie: int64(arc.to)}
		if arc.length == 0 { // this pass comes to it, unless it is past it already
			key.Second = here.Second + float64(truth(arc.to < place))
		}
		t.open.Push(key, arc.to)
		if !s.isShort(way) {
			s.answer.graph.dropTrees()
			s.giveUp()
		}
	}
	return !s.givesUp()
}

func (s *pathSearch) banned(place, next int32) bool {
	p := s.answer.Paths
	s.ptr[uint8(p.Place)], s.ptr[uint8(p.Next)] = place, next
	banned := s.passes(p.Banned)
	s.searcher.reasons = s.searcher.reasons[:0]
	return banned
}

func (s *pathSearch) distanceTo(target int32, limit int64) int64 {
	end := &s.tree.labels[target]
	for !end.visited {
		radius, open := s.tree.radius()
		if !open {
			return s.none
		}
		if end.reached && end.distance <= radius {
			break
		}
		if radius > limit && limit < s.none || !s.visitNext() {
			return radius
		}
	}
	if s.answer.Paths.Question != search.Length {
		s.trace(target)
	}
	return end.distance
}

// trace marks the way back from a place that has its final label.
func (s *pathSearch) trace(place int32) {
	p := s.answer.Paths
	s.expire()
	steps, places := s.index(State, p.Result, 1), s.members[p.Place]
	for place >= 0 {
		before := s.tree.labels[place].before
		s.setRow(steps, steps.fl.address([]pointers.ObjectID{places[place], places[0]}), []int32{before})
		if p.Question == search.LastStep {
			return
		}
		place = before
	}
}

func (s *pathSearch) nextRing(beyond int64) int64 {
	t := s.tree
	from := func(least int64) int {
		return sort.Search(len(t.visited), func(i int) bool { return t.labels[t.visited[i]].distance >= least })
	}
	first, ring := from(beyond+1), s.none
	if first < len(t.visited) {
		ring = t.labels[t.visited[first]].distance
	}
	for radius, open := t.radius(); open && radius <= ring; radius, open = t.radius() {
		if radius > beyond {
			ring = radius
		}
		if !s.visitNext() {
			return 0
		}
	}
	s.expire()
	places := s.index(State, s.answer.Paths.Result, 0)
	s.setRow(places, places.fl.base, t.visited[from(beyond+1):from(ring+1)])
	return ring
}

// markNearest marks the nearest places that have a match, and reports whether there are any.
func (s *pathSearch) markNearest() bool {
	p, t := s.answer.Paths, s.tree
	mem, best := s.failures(), s.none-1
	var matches []int32
	for !s.givesUp() {
		at, woken := mem.takeAwake()
		if !woken {
			at = mem.frontier
		}
		if !s.visitUpTo(int(at), best) {
			mem.wake(at)
			break
		}
		mem.frontier = max(mem.frontier, at+1)
		switch {
		case s.matchesAt(t.visited[at]) || s.givesUp():
			matches, best = append(matches, at), t.labels[t.visited[at]].distance
		case mem == t.memory:
			s.searcher.putToSleep(mem, at, 0)
		}
		s.searcher.reasons = s.searcher.reasons[:0]
	}
	for _, at := range matches {
		mem.wake(at)
		if !s.givesUp() {
			s.pointAt(t.visited[at])
			s.writeMark(&Operand{View: State, Func: p.Result, Args: []pointers.Term{p.Target}}, 1)
		}
	}
	return len(matches) > 0
}

// failures is the tree's memory for the present context, or else one that serves this call only.
func (s *pathSearch) failures() *memory {
	t := s.tree
	context, numbered := s.keyOf(s.answer.Paths.MatchContext, 1)
	if !numbered || context != t.matchContext {
		t.matchContext, t.memory = context, nil
		return &memory{}
	}
	if t.memory == nil {
		t.memory = s.searcher.newMemory(reason{})
	}
	return t.memory
}

// visitUpTo goes on until the tree has visited so many places and one more, and reports whether that one is within a limit.
func (s *pathSearch) visitUpTo(n int, limit int64) bool {
	t := s.tree
	if n < len(t.visited) {
		return t.labels[t.visited[n]].distance <= limit
	}
	radius, open := t.radius()
	return open && radius <= limit && s.visitNext()
}

func (s *pathSearch) matchesAt(place int32) bool {
	s.charge()
	return s.pointAt(place) && s.round(s.answer.Paths.Match, 0, nil)
}

// pointAt moves Target to a place, unless that is not of its type.
func (s *pathSearch) pointAt(place int32) bool {
	p := s.answer.Paths
	index := s.rank(s.searcher.types[uint8(p.Target)])[s.members[p.Place][place]]
	s.ptr[uint8(p.Target)] = max(index, 0)
	return index >= 0
}

// expire tells the procedure's lines, which may answer the next call, that its marks are not theirs.
func (s *pathSearch) expire() { s.writeMark(&Operand{View: State, Func: s.answer.Paths.Valid}, 0) }

// setRow makes a mark true at just these ranks of a row. A rank of −1 is none.
func (m *Machine) setRow(x *index, row int, ranks []int32) {
	stride := x.fl.strides[x.position]
	for rank := x.lists[x.listOf(row)].next(0, 1); rank >= 0; rank = x.lists[x.listOf(row)].next(rank, 1) {
		m.writeMarkAt(x.fl, row+int(rank)*stride, 0)
	}
	for _, rank := range ranks {
		if rank >= 0 {
			m.writeMarkAt(x.fl, row+int(rank)*stride, 1)
		}
	}
	m.saved -= int64(placeWork * len(ranks))
}
