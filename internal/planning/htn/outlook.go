package htn

import (
	"math/bits"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// outlook knows which goal literals each network may still make true. A wrong
// choice then fails when it spoils a goal, and not at the end of the network.
type outlook struct {
	*Space
	goals  []goalLiteral
	byAtom state.Table     // the goals again, with their side as the head
	bySide map[int32][]int // indexes of goals
	sets   []goalSet       // the first is empty
	within func(List) int32
}

type goalLiteral struct {
	relation *state.Relation
	args     []int
	wanted   bool
}

func (g *goalLiteral) met() bool { return g.relation.Holds(g.args) == g.wanted }

// goalSet has a bit for each goal.
type goalSet []uint64

// side numbers a predicate together with a truth value.
func side(predicate int32, negated bool) int32 {
	if negated {
		return ^predicate
	}
	return predicate
}

func newOutlook(sp *Space) *outlook {
	o := &outlook{Space: sp, bySide: map[int32][]int{}}
	for f, fn := range sp.Instance.Domain.Functions {
		for _, wanted := range []bool{true, false} {
			if fn.Kind != pointers.Predicate {
				continue
			}
			head := side(int32(f), !wanted)
			sp.Wanted(pointers.FuncID(f), wanted).Each(func(args []int) {
				o.byAtom.Add(head, args)
				o.bySide[head] = append(o.bySide[head], len(o.goals))
				o.goals = append(o.goals, goalLiteral{sp.Relation(pointers.FuncID(f)), slices.Clone(args), wanted})
			})
		}
	}
	o.sets = []goalSet{make(goalSet, (len(o.goals)+63)/64)}
	o.within = o.reach(func(effect) bool { return true })
	return o
}

// reach gives the set of goals that a network may make true by some of its tasks' effects.
func (o *outlook) reach(counts func(effect) bool) func(List) int32 {
	ofTask := byGroundTask(o.Space, func(task int32, objects []int) int32 { return o.achievable(task, objects, counts) })
	return Fold(o.Space, 0, func(task, tail int32) int32 { return o.union(ofTask(task), tail) })
}

// achievable returns the set of goals that a ground task may make true.
func (o *outlook) achievable(task int32, objects []int, counts func(effect) bool) (set int32) {
	add := func(goal int) {
		if set == 0 {
			set, o.sets = int32(len(o.sets)), append(o.sets, slices.Clone(o.sets[0]))
		}
		o.sets[set][goal/64] |= 1 << (goal % 64)
	}
	for _, e := range o.summary.effects[task] {
		head := side(e.symbol, e.negated)
		if len(o.bySide[head]) == 0 || !counts(e) {
			continue
		}
		args := e.ground(objects)
		if !slices.Contains(args, Open) {
			if goal := o.byAtom.Find(head, args); goal >= 0 {
				add(int(goal))
			}
			continue
		}
		for _, goal := range o.bySide[head] {
			if slices.EqualFunc(args, o.goals[goal].args, func(a, b int) bool { return a == b || a == Open }) {
				add(goal)
			}
		}
	}
	return set
}

// union makes a new set only if neither holds the other.
func (o *outlook) union(a, b int32) int32 {
	if a == 0 || a == b {
		return b
	}
	var onlyA, onlyB uint64
	for i, word := range o.sets[a] {
		onlyA, onlyB = onlyA|word&^o.sets[b][i], onlyB|o.sets[b][i]&^word
	}
	switch {
	case onlyA == 0:
		return b
	case onlyB == 0:
		return a
	}
	both := slices.Clone(o.sets[a])
	for i, word := range o.sets[b] {
		both[i] |= word
	}
	o.sets = append(o.sets, both)
	return int32(len(o.sets) - 1)
}

// hopeless reports whether a goal is unmet that no task of the network can meet.
func (o *outlook) hopeless() bool {
	set := o.within(o.Network)
	for i, word := range o.sets[set] {
		for beyond := ^word; beyond != 0; beyond &= beyond - 1 {
			goal := i*64 + bits.TrailingZeros64(beyond)
			if goal >= len(o.goals) {
				return false
			}
			if !o.goals[goal].met() {
				return true
			}
		}
	}
	return false
}

// neglect counts the unmet goals that an initial task was about, and that no task is about any
// more. A task is about what it may do to its own arguments. Some later one may still meet such
// a goal in passing, so the node is not hopeless, but the chance that was meant for it is gone.
func (o *outlook) neglect() func() int {
	about := o.reach(func(e effect) bool { return !slices.Contains(e.args, anything) })
	initial := about(List(len(o.Instance.Network.Subtasks)))
	return func() (count int) {
		possible, intended := o.within(o.Network), about(o.Network)
		for i, word := range o.sets[initial] {
			for left := word & o.sets[possible][i] &^ o.sets[intended][i]; left != 0; left &= left - 1 {
				if !o.goals[i*64+bits.TrailingZeros64(left)].met() {
					count++
				}
			}
		}
		return count
	}
}
