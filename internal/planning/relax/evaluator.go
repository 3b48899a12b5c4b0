package relax

import (
	"math"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

const unreached = math.MaxInt32

// counter is a group's progress.
type counter struct{ missing, cost int32 }

// label is the cheapest known way to a fact.
type label struct {
	cost int32
	way
}

// use is how often the relaxed plan of some round takes an action.
type use struct {
	round uint32
	times int32
}

// Evaluator computes heuristics of one state after another, for one goroutine.
// Each reports false if the goal cannot be reached.
type Evaluator struct {
	*Task
	state    *state.State // if it was given to ReadState
	initial  []int32      // the facts of the state
	work     int64
	labels   []label // by fact
	counters []counter
	isGoal   []bool
	buckets  [][]int32 // by cost: facts
	top      int32     // the last bucket in use

	stack   []int32
	helpful []way    // with which the last relaxed plan can begin
	length  int64    // of that plan
	inPlan  []use    // by action
	visited []uint32 // by fact: the round in which it was last needed
	round   uint32
	objects []pointers.ObjectID
	args    []int
	landmarks
}

// NewEvaluator returns an evaluator, which has to Read a state first.
func (t *Task) NewEvaluator() *Evaluator {
	n := t.facts.Len()
	e := &Evaluator{
		Task: t, labels: make([]label, n), counters: make([]counter, len(t.counters)), isGoal: make([]bool, n),
		inPlan: make([]use, t.Actions.Len()), visited: make([]uint32, n), buckets: make([][]int32, 1),
	}
	for _, fact := range t.goals {
		e.isGoal[fact] = true
	}
	return e
}

// Work is that of all evaluations and lookaheads so far, in the units of Size.
func (e *Evaluator) Work() int64 { return e.work }

// Read takes a state that the task's actions can reach, by asking for each atom that matters.
// Numbers come without their fractions, so a wanted one counts as met if the whole parts agree.
func (e *Evaluator) Read(value func(f pointers.FuncID, args ...pointers.ObjectID) (int64, bool)) {
	e.initial = e.initial[:0]
	for _, fact := range e.relevant {
		head, objects := e.facts.At(fact)
		e.objects = e.objects[:0]
		for _, o := range objects {
			e.objects = append(e.objects, pointers.ObjectID(o))
		}
		wanted := int64(1)
		if head < 0 {
			head, wanted = ^head, e.wanted[fact].whole
		}
		if v, defined := value(pointers.FuncID(head), e.objects...); defined && v == wanted {
			e.initial = append(e.initial, fact)
		}
	}
}

// ReadState is Read for a state that can list its atoms, which is quicker when few are true.
func (e *Evaluator) ReadState(s *state.State) {
	e.state, e.initial = s, e.initial[:0]
	for _, f := range e.fluents {
		s.Relation(f).Each(func(args []int) {
			if fact := e.facts.Find(int32(f), args); fact >= 0 {
				e.initial = append(e.initial, fact)
			}
		})
	}
	for _, fact := range e.valued {
		if e.hasWantedValue(fact) {
			e.initial = append(e.initial, fact)
		}
	}
	for i := range e.comparisons {
		if e.comparisons[i].gap(s).met {
			e.initial = append(e.initial, e.comparisons[i].fact)
		}
	}
}

func (e *Evaluator) hasWantedValue(fact int32) bool {
	head, objects := e.facts.At(fact)
	e.args = state.Ints(e.args[:0], objects)
	v, defined := e.state.Value(pointers.FuncID(^head), e.args)
	return defined && v == e.state.Numbers.Code(e.wanted[fact].exact)
}

// Max is h_max: the cost of the dearest goal fact, where an action costs 1 more
// than its dearest precondition. No plan is shorter.
func (e *Evaluator) Max() (h int64, reachable bool) {
	reachable = e.propagate(false)
	for _, fact := range e.goals {
		h = max(h, int64(e.labels[fact].cost))
	}
	return h, reachable
}

// Add is h_add: like Max, with sums.
func (e *Evaluator) Add() (h int64, reachable bool) {
	reachable = e.propagate(true)
	for _, fact := range e.goals {
		h += int64(e.labels[fact].cost)
	}
	return h, reachable
}

// FF is the length of a relaxed plan made of the cheapest achievers under h_add. An action
// counts as often as the comparison that needs it most would have it repeated.
func (e *Evaluator) FF() (h int64, reachable bool) {
	e.helpful = e.helpful[:0]
	if !e.propagate(true) {
		return 0, false
	}
	e.round++
	if e.round == 0 {
		clear(e.inPlan)
		clear(e.visited)
		e.round++
	}
	for e.stack = append(e.stack[:0], e.goals...); len(e.stack) > 0; {
		fact := e.stack[len(e.stack)-1]
		e.stack = e.stack[:len(e.stack)-1]
		l := e.labels[fact]
		if l.cost == 0 || e.visited[fact] == e.round {
			continue
		}
		step := repetition{l.way, 1}
		if l.action == noAction {
			if i, compares := e.comparisonOf[fact]; compares {
				step, _ = e.cheapestRepetition(&e.comparisons[i])
			}
		}
		e.visited[fact], e.stack = e.round, append(e.stack, e.needs.at(step.group)...)
		if step.action != noAction {
			h += e.include(step)
		}
	}
	e.length = h
	return h, true
}

// include puts an action in the relaxed plan, and returns by how much that grew.
func (e *Evaluator) include(step repetition) int64 {
	u := &e.inPlan[step.action]
	if u.round != e.round {
		*u = use{round: e.round}
		if e.counters[step.group].cost == 0 {
			e.helpful = append(e.helpful, step.way)
		}
	}
	more := max(step.times-u.times, 0)
	u.times += more
	return int64(more)
}

// Helpful yields the actions with which the last relaxed plan of FF can begin.
// Where conditions were relaxed, they may not really apply.
func (e *Evaluator) Helpful(yield func(pointers.Action) bool) {
	for _, w := range e.helpful {
		if !yield(e.Actions.Action(w.action)) {
			return
		}
	}
}

// propagate is Dijkstra's algorithm over facts, until all the goal's are settled.
func (e *Evaluator) propagate(sum bool) bool {
	e.work += int64(e.Size())
	for i := range e.labels {
		e.labels[i].cost = unreached
	}
	for i := range e.buckets[:e.top+1] {
		e.buckets[i] = e.buckets[i][:0]
	}
	copy(e.counters, e.Task.counters)
	e.top, e.buckets[0] = 0, append(e.buckets[0], e.initial...)
	for _, fact := range e.initial {
		e.labels[fact].cost = 0
	}
	for _, group := range e.free {
		e.achieve(group, e.prices[group])
	}
	open, counters := len(e.goals), e.counters
	for cost := int32(0); cost <= e.top && open > 0; cost++ {
		for i := 0; i < len(e.buckets[cost]) && open > 0; i++ {
			fact := e.buckets[cost][i]
			if e.labels[fact].cost < cost {
				continue
			}
			if e.isGoal[fact] {
				open--
			}
			for _, group := range e.enables.at(fact) {
				c := &counters[group]
				if !sum {
					c.cost = 0
				}
				c.cost = min(c.cost+cost, maxCost)
				c.missing--
				if c.missing == 0 {
					e.achieve(group, c.cost+e.prices[group])
				}
			}
		}
	}
	return open == 0 && !e.hopeless
}

func (e *Evaluator) achieve(group, cost int32) {
	for i := e.gives.starts[group]; i < e.gives.starts[group+1]; i++ {
		if fact := e.gives.items[i]; cost < e.labels[fact].cost {
			e.labels[fact] = label{cost, way{group, e.actions[i]}}
			for int(cost) >= len(e.buckets) {
				e.buckets = append(e.buckets, nil)
			}
			e.buckets[cost], e.top = append(e.buckets[cost], fact), max(e.top, cost)
		}
	}
}
