package relax

import (
	"slices"

	"bfgp/internal/planning/state"
)

// noAction is the action of an operator that derives its fact.
const noAction = -1

// operator makes one fact true.
type operator struct {
	start, end     int32 // in operators.needs
	effect, action int32
}

// operators is what grounding yields. Once indexed, it is only read.
type operators struct {
	list      []operator
	needs     []int32 // end to end
	achievers lists   // by fact: indexes of list
}

func (o *operators) index(facts int) {
	o.achievers = bucketed(facts, func(yield func(list, item int32)) {
		for i, op := range o.list {
			yield(op.effect, int32(i))
		}
	})
}

// useful lists, by effect, the operators of allowed actions that may lead to a
// task's goal, and tells the task which facts they need.
func (o *operators) useful(t *Task, allowed func(action int32) bool) (ids []int32) {
	seen := make([]bool, t.facts.Len())
	want := func(facts []int32) {
		for _, fact := range facts {
			if !seen[fact] {
				seen[fact], t.relevant = true, append(t.relevant, fact)
			}
		}
	}
	want(t.goals)
	for i := 0; i < len(t.relevant); i++ { //nolint:intrange // the list grows
		for _, id := range o.achievers.at(t.relevant[i]) {
			if op := o.list[id]; op.action == noAction || allowed(op.action) {
				want(o.needs[op.start:op.end])
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(t.relevant)
	for _, fact := range t.relevant {
		if head, _ := t.facts.At(fact); head < 0 {
			t.valued = append(t.valued, fact)
		}
	}
	return ids
}

// addWay must be given all ways to one fact together.
func (t *Task) addWay(fact int32, w way) {
	ends := &t.wayEnds[fact]
	if ends[1] == 0 {
		ends[0] = int32(len(t.ways))
	}
	t.ways = append(t.ways, w)
	ends[1] = int32(len(t.ways))
}

// group merges the operators that have the same preconditions and price, and drops repeats.
func (o *operators) group(t *Task, useful []int32) {
	var (
		groups state.Table
		latest []int32 // by group: the effect last seen, for they come together
		kept   [][2]int32
		key    []int
	)
	t.needs.starts = []int32{0}
	for _, id := range useful {
		op := o.list[id]
		needs := o.needs[op.start:op.end]
		key = state.Ints(key[:0], needs)
		price := int32(1)
		if op.action == noAction {
			price = 0
		}
		group, added := groups.Add(price, key)
		if added {
			t.prices = append(t.prices, price)
			t.needs.items = append(t.needs.items, needs...)
			t.needs.starts = append(t.needs.starts, int32(len(t.needs.items)))
			t.counters, latest = append(t.counters, counter{missing: int32(len(needs))}), append(latest, -1)
			if len(needs) == 0 {
				t.free = append(t.free, group)
			}
		}
		repeat := latest[group] == op.effect
		if !repeat {
			latest[group], kept = op.effect, append(kept, [2]int32{group, id})
		}
		if t.wayEnds != nil && (!repeat || t.isMove(op.effect)) { // actions move a number by different amounts
			t.addWay(op.effect, way{group, op.action})
		}
	}
	t.gives = bucketed(groups.Len(), func(yield func(list, item int32)) {
		for _, k := range kept {
			yield(k[0], k[1])
		}
	})
	t.actions = make([]int32, len(kept))
	for i, id := range t.gives.items {
		t.gives.items[i], t.actions[i] = o.list[id].effect, o.list[id].action
	}
	t.enables = bucketed(t.facts.Len(), func(yield func(list, item int32)) {
		for group := range int32(groups.Len()) {
			for _, fact := range t.needs.at(group) {
				yield(fact, group)
			}
		}
	})
}
