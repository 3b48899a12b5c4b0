package htn

import (
	"math"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Heuristic makes an estimate for the current node of a space. The estimate is
// not asked about goals, or nodes that are dead or hopeless.
type Heuristic func(*Space) explore.Heuristic

// TDG is the task-decomposition-graph heuristic: the fewest actions that the
// network could decompose into if every precondition held. The graph is that of
// task schemas, so nothing is grounded.
func TDG(sp *Space) explore.Heuristic {
	sp.AllowOpen()
	d := sp.Instance.Domain
	costs := slices.Repeat([]float64{math.Inf(1)}, d.TaskCount())
	for t := range d.Schemas {
		costs[t] = 1
	}
	for changed := true; changed; {
		changed = false
		for _, m := range d.Methods {
			sum := decompositionCost
			for _, call := range m.Subtasks {
				sum += costs[call.Task]
			}
			if sum < costs[m.Head.Task] {
				costs[m.Head.Task], changed = sum, true
			}
		}
	}
	total := Fold(sp, 0, func(id int32, tail float64) float64 {
		task, _ := sp.Tasks.At(id)
		return costs[task] + tail
	})
	return func() float64 { return total(sp.Network) }
}

// Landmarks counts what every solution from a node has yet to do: the unmet goals,
// and the distinct tasks that are in the network or in all its decompositions.
// A task's arguments count as far as the network settles them.
func Landmarks(sp *Space) explore.Heuristic {
	sp.AllowOpen()
	d := sp.Instance.Domain
	byTask := make([][]pattern, d.TaskCount())
	for t := range byTask {
		byTask[t] = []pattern{{symbol: int32(t), args: state.Parameters(len(d.TaskParams(pointers.TaskID(t))))}}
	}
	sp.summary.intersect(byTask, func(m *pointers.Method) (found []pattern) {
		for _, call := range m.Subtasks {
			for _, p := range byTask[call.Task] {
				found = append(found, p.below(call).above(m.Head))
			}
		}
		return found
	})
	var (
		ground  state.Table
		counted []int // by landmark: the latest evaluation that met it
		round   int
	)
	of := byGroundTask(sp, func(task int32, objects []int) (ids []int32) {
		for _, p := range byTask[task] {
			id, added := ground.Add(p.symbol, p.ground(objects))
			ids = append(ids, id)
			if added {
				counted = append(counted, 0)
			}
		}
		return ids
	})
	return func() float64 {
		round++
		count := sp.Unmet()
		for l := sp.Network; l != Empty; l = sp.cells[l].next {
			for _, id := range of(sp.cells[l].task) {
				if counted[id] != round {
					counted[id] = round
					count++
				}
			}
		}
		return float64(count)
	}
}

// ground applies a pattern of a task to the task's objects. What is unsettled is Open.
func (p pattern) ground(objects []int) []int {
	args := make([]int, len(p.args))
	for i, t := range p.args {
		args[i] = Open
		if t != anything {
			args[i] = state.Binding{Objects: objects}.Object(t)
		}
	}
	return args
}

// byGroundTask remembers a function of the tasks in sp.Tasks.
func byGroundTask[T any](sp *Space, compute func(task int32, objects []int) T) func(id int32) T {
	var values []T
	return func(id int32) T {
		for len(values) <= int(id) {
			task, objects := sp.Tasks.At(int32(len(values)))
			values = append(values, compute(task, sp.widen(objects)))
		}
		return values[id]
	}
}

// Guided is the estimate of the default greedy search. It counts the initial
// tasks and the goals that are left, and adds how often the search has been in
// this situation: with as much left, after the same action, before the same task.
// So a plateau is crossed once and not along every path, and a trap fills up
// until the search backs out of it. A neglected goal weighs far more than
// all that. TDG breaks ties.
func Guided(sp *Space) explore.Heuristic {
	tdg := TDG(sp)
	left := sp.Unbegun()
	neglected := sp.outlook.neglect()
	seen := map[[4]int32]int32{}
	return func() float64 {
		actions := tdg()
		if math.IsInf(actions, 1) {
			return actions
		}
		situation := [4]int32{int32(left(sp.Network)), int32(sp.Unmet()), sp.last, sp.cells[sp.Network].task}
		seen[situation]++
		remaining := situation[0] + situation[1] + int32(sp.page)
		return neglectWeight*float64(neglected()) + progressWeight*float64(remaining) + float64(seen[situation]) + actions/(actions+1)
	}
}

// InOrder tells no nodes apart, so depth-first search tries methods in the order they are written.
func InOrder(sp *Space) explore.Heuristic {
	sp.AllowOpen()
	return func() float64 { return 0 }
}
