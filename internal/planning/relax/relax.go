// Package relax is the delete relaxation of a task, grounded by reachability,
// and the heuristics that read it: h_max, h_add, FF and a landmark count. Every
// action counts 1, and the rules of derived predicates count 0.
//
// What is not STRIPS is relaxed further, so that every real plan is still a
// relaxed one. Conditions on what never changes are decided exactly. Otherwise
// a condition keeps the atoms that it cannot do without: those under and, under
// forall, and under an or with one possible branch. Negations, exists and
// comparisons count as true. A goal that wants an atom false, or a number at
// some value, is met by any action that deletes the atom or changes the number,
// but one that wants a derived atom false counts as met.
// A relaxation for planning also follows comparisons; see numeric.go.
// So an unreachable goal is a proof, and h_max is a lower bound.
package relax

import (
	"cmp"
	"context"
	"errors"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// ErrTooLarge means that a task has too many ground actions.
var ErrTooLarge = errors.New("the task is too large to ground")

// Task is a relaxed task. It is immutable, so goroutines may share it.
type Task struct {
	// Actions numbers the ground actions that a relaxed plan may hold.
	Actions state.Table

	facts    state.Table       // a head is a FuncID, or its complement for a wanted value
	wanted   map[int32]value   // by fact: the value, where that is not simply true
	fluents  []pointers.FuncID // the predicates that change
	goals    []int32
	hopeless bool // the goal is false in every state

	// A group is a set of preconditions, with all that they suffice for.
	needs, gives lists     // by group: facts, and the actions that give them
	actions      []int32   // beside gives.items; noAction for a rule
	prices       []int32   // by group: 1 for actions, 0 for rules
	enables      lists     // by fact: groups
	free         []int32   // the groups that need nothing
	counters     []counter // by group, before any fact is reached
	relevant     []int32   // the facts that may help with the goal
	valued       []int32   // those of them that are a wanted value

	// Only for planning:
	ways    []way      // those to each fact together
	wayEnds [][2]int32 // by fact: its range of ways
	numbers
}

// way is an action, or noAction for a rule, with the group of facts that it needs.
type way struct{ group, action int32 }

func (t *Task) head(fact int32) int32 {
	head, _ := t.facts.At(fact)
	return head
}

func (t *Task) waysTo(fact int32) []way { return t.ways[t.wayEnds[fact][0]:t.wayEnds[fact][1]] }

// value is one that the goal wants. The zero value is 0, and false.
type value struct {
	exact pointers.Decimal
	whole int64 // without its fraction
}

// Size counts the facts, groups and effects, to which the work of an evaluation is about proportional.
func (t *Task) Size() int { return t.facts.Len() + len(t.counters) + len(t.actions) }

// lists is a list of lists, end to end.
type lists struct {
	starts []int32
	items  []int32
}

func (l *lists) at(i int32) []int32 { return l.items[l.starts[i]:l.starts[i+1]] }

// bucketed sorts the items that each yields, twice alike, into n lists.
func bucketed(n int, each func(yield func(list, item int32))) (l lists) {
	l.starts = make([]int32, n+2)
	each(func(list, _ int32) { l.starts[list+2]++ })
	for i := range n {
		l.starts[i+2] += l.starts[i+1]
	}
	l.items = make([]int32, l.starts[n+1])
	each(func(list, item int32) {
		l.items[l.starts[list+1]] = item
		l.starts[list+1]++
	})
	return l
}

// Options say how a task is relaxed.
type Options struct {
	Limit int // on the effects of ground actions
	// ForPlanning follows numeric comparisons, and allows a Lookahead. Evaluators must then use ReadState.
	ForPlanning bool
	Spend       func(work int64) // if set, is told of the work as it is done
}

// Ground relaxes an instance, unless its ground actions have more effects than
// the limit. Its errors are ErrTooLarge and the context's.
func Ground(ctx context.Context, in *pointers.Instance, limit int) (*Task, error) {
	return GroundWith(ctx, in, Options{Limit: limit})
}

// GroundWith is Ground with more options.
func GroundWith(ctx context.Context, in *pointers.Instance, options Options) (*Task, error) {
	g := newGrounder(ctx, in, options)
	g.readGoal()
	if !g.explore(g.rules()) {
		return nil, cmp.Or(ctx.Err(), ErrTooLarge)
	}
	g.deriveComparisons()
	t := g.task
	g.operators.index(t.facts.Len())
	if options.ForPlanning {
		t.wayEnds = make([][2]int32, t.facts.Len())
	}
	g.operators.group(t, g.operators.useful(t, func(int32) bool { return true }))
	return t, ctx.Err()
}
