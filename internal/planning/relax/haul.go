package relax

import (
	"cmp"
	"math"
	"slices"
)

// hauling is the state of one haul.
type hauling struct {
	goal      int32
	predicate int32
	distance  map[int32]int32 // by fact: the hops to the goal
	tried     map[way]bool
}

// haul makes a fact by a chain of actions that each lack the atom that the one before gives, and one more, as in
// pushing a crate: the pusher has to come round. Whether it can shows only on the spot, so this is a depth-first search of
// real states, which tries each hop once. If it fails it has done nothing.
func (l *Lookahead) haul(fact int32) bool {
	if l.hauling != nil {
		return false
	}
	l.hauling = &hauling{goal: fact, predicate: l.head(fact), tried: map[way]bool{}}
	defer func() { l.hauling = nil }()
	return slices.ContainsFunc(l.measureHaul(), l.haulFrom)
}

// measureHaul is a breadth-first search backward from the goal. It returns the true facts that it meets.
func (l *Lookahead) measureHaul() (starts []int32) {
	h := l.hauling
	h.distance = map[int32]int32{h.goal: 0}
	for queue := []int32{h.goal}; len(queue) > 0 && l.work <= l.until; queue = queue[1:] {
		for _, w := range l.waysTo(queue[0]) {
			from, links := l.origin(w)
			if _, known := h.distance[from]; !links || known || l.lacksTwo(w, from) {
				continue
			}
			h.distance[from], queue = h.distance[queue[0]]+1, append(queue, from)
			if l.holds(from) {
				starts = append(starts, from)
			}
		}
	}
	return starts
}

// origin is the atom of the hauled predicate that an action needs, if it needs just one.
func (l *Lookahead) origin(w way) (from int32, links bool) {
	l.work++
	count := 0
	for _, need := range l.needs.at(w.group) {
		if l.head(need) == l.hauling.predicate {
			from = need
			count++
		}
	}
	return from, count == 1 && w.action != noAction
}

// lacksTwo reports whether an action lacks more than one fact beside its origin.
func (l *Lookahead) lacksTwo(w way, origin int32) bool {
	lacking := 0
	for _, need := range l.needs.at(w.group) {
		if need != origin && !l.holds(need) {
			lacking++
		}
	}
	return lacking > 1
}

// haulFrom goes on from a fact that holds.
func (l *Lookahead) haulFrom(fact int32) bool {
	if fact == l.hauling.goal {
		return true
	}
	before := len(l.path)
	for _, next := range l.hopsFrom(fact) {
		if l.hauling.tried[next.way] || l.work > l.until {
			continue
		}
		if l.comeRound(next.way) && l.take(next.way) {
			l.hauling.tried[next.way] = true
			if l.haulFrom(next.to) {
				return true
			}
		}
		l.backTo(before)
	}
	return false
}

// stage is a hop of a haul.
type stage struct {
	way
	to, distance int32
}

// hopsFrom lists them, those that end nearest to the goal first.
func (l *Lookahead) hopsFrom(fact int32) (stages []stage) {
	for _, group := range l.enables.at(fact) {
		for i := l.gives.starts[group]; i < l.gives.starts[group+1]; i++ {
			next := stage{way{group, l.actions[i]}, l.gives.items[i], math.MaxInt32}
			if _, links := l.origin(next.way); !links || l.head(next.to) != l.hauling.predicate || l.lacksTwo(next.way, fact) {
				continue
			}
			if distance, known := l.hauling.distance[next.to]; known {
				next.distance = distance
			}
			stages = append(stages, next)
		}
	}
	slices.SortStableFunc(stages, func(a, b stage) int { return cmp.Compare(a.distance, b.distance) })
	return stages
}

// comeRound makes what a hop lacks, by routes alone.
func (l *Lookahead) comeRound(w way) bool {
	for _, need := range l.needs.at(w.group) {
		if !l.holds(need) && !l.travel(need) {
			return false
		}
	}
	return true
}

// disturbsHaul reports whether an action changes the predicate that is being hauled.
func (l *Lookahead) disturbsHaul(action int32) bool {
	if l.hauling == nil {
		return false
	}
	l.work++
	schema, _ := l.Actions.At(action)
	effects := l.state.Instance.Domain.Schemas[schema].Effects
	for i := range effects {
		if int32(effects[i].Atom.Func) == l.hauling.predicate {
			return true
		}
	}
	return false
}
