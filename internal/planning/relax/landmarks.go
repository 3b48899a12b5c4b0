package relax

import "slices"

// landmarks is the scratch memory of Landmarks.
type landmarks struct {
	of     [][]int32 // by fact: the false facts that every way to it makes true
	known  []bool    // by fact: it has been reached
	waits  []bool    // by fact: it is in the queue
	passed []bool    // by fact: its groups have counted it
	queue  []int32
	union  []int32
}

// Landmarks counts the facts that are false now and that every relaxed plan
// needs, as a goal or as a precondition. They are the greatest solution of
// LM(fact) = {fact} ∪ ⋂ over its achievers of ⋃ LM(precondition) (Zhu and Givan, 2003).
func (e *Evaluator) Landmarks() (h int64, reachable bool) {
	if n := e.facts.Len(); e.of == nil {
		e.of, e.known, e.waits, e.passed = make([][]int32, n), make([]bool, n), make([]bool, n), make([]bool, n)
	}
	clear(e.known)
	clear(e.passed)
	copy(e.counters, e.Task.counters)
	e.queue = append(e.queue[:0], e.initial...)
	for _, fact := range e.initial {
		e.of[fact], e.known[fact] = e.of[fact][:0], true
	}
	for _, group := range e.free {
		e.narrow(group)
	}
	for i := 0; i < len(e.queue); i++ { //nolint:intrange // the queue grows
		fact := e.queue[i]
		first := !e.passed[fact]
		e.waits[fact], e.passed[fact] = false, true
		for _, group := range e.enables.at(fact) {
			if first {
				e.counters[group].missing--
			}
			if e.counters[group].missing == 0 {
				e.narrow(group)
			}
		}
	}
	if e.hopeless || slices.ContainsFunc(e.goals, func(fact int32) bool { return !e.known[fact] }) {
		return 0, false
	}
	return int64(len(e.unite(e.goals))), true
}

func (e *Evaluator) unite(facts []int32) []int32 {
	e.union = e.union[:0]
	for _, fact := range facts {
		e.union = append(e.union, e.of[fact]...)
	}
	slices.Sort(e.union)
	return slices.Compact(e.union)
}

// narrow keeps, for each fact that a group gives, the landmarks that this way needs too.
func (e *Evaluator) narrow(group int32) {
	needed := e.unite(e.needs.at(group))
	for _, fact := range e.gives.at(group) {
		before := len(e.of[fact])
		if e.known[fact] {
			e.of[fact] = slices.DeleteFunc(e.of[fact], func(other int32) bool {
				_, found := slices.BinarySearch(needed, other)
				return !found && other != fact
			})
		} else {
			e.of[fact], e.known[fact], before = append(append(e.of[fact][:0], needed...), fact), true, -1
		}
		if len(e.of[fact]) != before && !e.waits[fact] {
			e.waits[fact], e.queue = true, append(e.queue, fact)
		}
	}
}
