package explore

import (
	"bfgp/internal/limits/stop"
	"bfgp/internal/work/queue"
)

const (
	// boost is how many turns the preferred steps gain whenever the search comes
	// nearer to the goal than before (Richter and Helmert, ICAPS 2009).
	boost = 1000
	// novelBoost takes its place where novelty has lists too, and does not add up: those would never get a turn.
	novelBoost = 100
	// patience is how many lookaheads in a row may fail to lower h. Some only prepare the next.
	patience = 3
	// unlisted marks a node whose successors have not been generated.
	unlisted = -1
)

// Advice is what a greedy search may be told beside h. Each function is optional, and
// is asked about the node that was just evaluated. None of them makes the search miss a plan.
type Advice struct {
	// Preferred appends the promising steps.
	Preferred func([]Step) []Step
	// Novelty gives a second order of the nodes, in which the new kinds come first.
	Novelty func(h float64) (first, second float64)
	// Lookahead appends a path that seems to lead nearer to a goal, and leaves the space where it was.
	Lookahead func([]Step) []Step
}

func (a *Advice) given() bool { return a.Preferred != nil || a.Novelty != nil || a.Lookahead != nil }

// span is the steps of a node that are yet to be tried, as a range of lazySearch.listed.
type span struct{ node, next, end int32 }

// openList holds indexes of lazySearch.spans. Lists share a span, so each step is tried once.
type openList struct {
	queue.Heap[int32]
	turns int // that it has had, less those that it is owed
}

// lazySearch is greedy search with deferred evaluation: a step waits under its parent's
// value. Open lists take turns: all steps and the preferred ones, each by h and by
// novelty. A node's other successors are not even generated until their turn comes.
type lazySearch struct {
	*walk
	Advice
	all, favoured, novel, novelFavoured openList
	spans                               []span
	listed                              []Step
	ahead                               []Step  // scratch
	best                                float64 // the least h so far
}

func (w *walk) lazy(options Options) stop.Reason {
	s := &lazySearch{walk: w, Advice: options.Advice}
	solved := s.visit()
	for !solved && s.all.Len() > 0 && !s.cancelled() {
		if options.spent() {
			return stop.OutOfEffort
		}
		if s.advance(s.due()) {
			solved = s.space.Goal() || s.visit()
		}
	}
	if solved {
		return stop.Solved
	}
	return stop.Exhausted
}

// due returns the list that has had the fewest turns, and counts another.
func (s *lazySearch) due() *openList {
	due := &s.all
	for _, other := range [...]*openList{&s.novel, &s.novelFavoured, &s.favoured} {
		if other.Len() > 0 && other.turns <= due.turns {
			due = other
		}
	}
	due.turns++
	return due
}

// advance takes a list's next step, and reports whether that led to a new node, where it then stands.
func (s *lazySearch) advance(list *openList) bool {
	untried := &s.spans[*list.Peek()]
	if untried.next == unlisted {
		s.moveTo(untried.node)
		untried.next = int32(len(s.listed))
		s.listed = append(s.listed, s.successors()...)
		untried.end = int32(len(s.listed))
	}
	if untried.next == untried.end {
		list.Pop()
		return false
	}
	s.moveTo(untried.node)
	step := s.listed[untried.next]
	untried.next++
	s.space.Apply(step)
	if s.seen() {
		s.space.Undo()
		return false
	}
	s.keep(step)
	return true
}

func (s *lazySearch) seen() bool {
	_, seen := s.known[s.space.Key()]
	return seen
}

// keep enters the node to which some steps have taken the space. Those on the way
// are not entered, so the search may still come to them by itself.
func (s *lazySearch) keep(steps ...Step) {
	for _, step := range steps {
		s.at = s.child(step)
	}
	s.known[s.space.Key()] = s.at
}

// visit expands the current node, and goes on along lookaheads while they pay. It reports whether they led to a goal.
func (s *lazySearch) visit() (solved bool) {
	h := s.evaluate()
	for least, idle := h, 0; finite(h) && !s.cancelled(); {
		s.expand(h)
		if s.Lookahead == nil || idle == patience {
			break
		}
		s.ahead = s.Lookahead(s.ahead[:0])
		var moved bool
		h, moved = s.follow(s.ahead)
		if !moved {
			break
		}
		if s.space.Goal() {
			return true
		}
		idle++
		if h < least {
			least, idle = h, 0
		}
	}
	return false
}

// expand puts the steps from the current node in the open lists.
func (s *lazySearch) expand(h float64) {
	s.Expanded++
	if s.at == 0 || h < s.best {
		s.best = h
		s.reward()
	}
	byValue := queue.Key{First: h, Tie: int64(s.at)}
	every := s.addSpan(unlisted, unlisted)
	s.all.Push(byValue, every)
	byNovelty := byValue
	if s.Novelty != nil {
		byNovelty.First, byNovelty.Second = s.Novelty(h)
		s.novel.Push(byNovelty, every)
	}
	start := len(s.listed)
	if s.Preferred != nil {
		s.listed = s.Preferred(s.listed)
	}
	if len(s.listed) == start {
		return
	}
	preferred := s.addSpan(start, len(s.listed))
	s.favoured.Push(byValue, preferred)
	if s.Novelty != nil {
		s.novelFavoured.Push(byNovelty, preferred)
	}
}

// reward gives the preferred steps more turns.
func (s *lazySearch) reward() {
	if s.Novelty == nil {
		s.favoured.turns -= boost
		return
	}
	s.favoured.turns, s.novelFavoured.turns = s.all.turns-novelBoost, s.all.turns-novelBoost
}

func (s *lazySearch) addSpan(next, end int) int32 {
	s.spans = append(s.spans, span{s.at, int32(next), int32(end)})
	return int32(len(s.spans) - 1)
}

// follow goes along a path, as far as a goal or as far as there is hope, and evaluates
// the node there. If that is no new node, it comes back and reports that it has not moved.
func (s *lazySearch) follow(path []Step) (h float64, moved bool) {
	taken := 0
	goTo := func(length int) {
		for ; taken < length; taken++ {
			s.space.Apply(path[taken])
		}
		for ; taken > length; taken-- {
			s.space.Undo()
		}
	}
	for taken < len(path) {
		goTo(taken + 1)
		if s.space.Goal() {
			s.keep(path[:taken]...)
			return 0, true
		}
	}
	if s.seen() {
		goTo(0)
		return 0, false
	}
	h = s.evaluate()
	if !finite(h) {
		s.known[s.space.Key()] = s.at // so that it is not tried again
		alive, dead := 0, taken
		for dead-alive > 1 && !s.cancelled() {
			goTo((alive + dead) / 2)
			if finite(s.evaluate()) {
				alive = taken
			} else {
				dead = taken
			}
		}
		goTo(alive)
		if s.seen() {
			goTo(0)
			return 0, false
		}
		h = s.evaluate()
	}
	s.keep(path[:taken]...)
	return h, true
}
