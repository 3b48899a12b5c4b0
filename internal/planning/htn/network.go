package htn

import (
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// List is a task network: the number of its first cell. Networks share their
// tails, and a cell never changes.
type List int32

// Empty is the network with no tasks.
const Empty List = 0

// Open stands for a variable that has no object yet.
const Open = -1

type cell struct {
	key  explore.Key // of the whole list
	task int32       // in Space.Tasks
	next List        // always less than the cell's own number
	size int32
	// frame is the innermost decomposition that this task is part of and that has
	// further tasks after it, or 0.
	frame int32
	stage stageID // binds the Open arguments of this task and the next ones
}

// frame is a task that is being decomposed, and the state in which that began.
type frame struct {
	state       uint64
	task, outer int32
}

// First returns the number in Tasks of a network's first task, and the rest of it.
func (sp *Space) First(l List) (task int32, rest List) { return sp.cells[l].task, sp.cells[l].next }

// Len is the number of tasks in a network.
func (sp *Space) Len(l List) int { return int(sp.cells[l].size) }

// push completes a cell that has its next, its frame and its stage.
func (sp *Space) push(task pointers.TaskID, args []int, c cell) List {
	c.task, _ = sp.Tasks.Add(int32(task), args)
	tail := &sp.cells[c.next]
	c.key, c.size = tail.key.Mix(uint64(c.stage)<<32|uint64(c.task)), tail.size+1
	sp.cells = append(sp.cells, c)
	return List(len(sp.cells) - 1)
}

// Fold gives a function of networks, defined by its value for Empty and for a
// task before a tail. It takes constant time a cell.
func Fold[T any](sp *Space, empty T, prepend func(task int32, tail T) T) func(List) T {
	values := []T{empty}
	return func(l List) T {
		for len(values) <= int(l) {
			c := &sp.cells[len(values)]
			values = append(values, prepend(c.task, values[c.next]))
		}
		return values[l]
	}
}

// Unbegun gives the number of initial tasks in a network that are still as they were.
func (sp *Space) Unbegun() func(List) int {
	cells, initial := 0, len(sp.Instance.Network.Subtasks) // those are the first cells, from the last task on
	return Fold(sp, 0, func(_ int32, tail int) int {
		cells++
		if cells <= initial {
			return cells
		}
		return tail
	})
}

// loops counts the unfinished decompositions of the first task that began in
// this very state. Each has made the network longer and got nowhere.
func (sp *Space) loops() (count int) {
	head, here := &sp.cells[sp.Network], sp.State.Key()[0]
	for f, depth := head.frame, 0; f != 0 && depth < loopHorizon; f, depth = sp.frames[f].outer, depth+1 {
		if sp.frames[f].task == head.task && sp.frames[f].state == here {
			count++
		}
	}
	return count
}

// pushInitial lays out the initial network. Its parameters stay Open until the
// search reaches the stretch of tasks that mentions them: binding them all at
// once would multiply their ranges.
func (sp *Space) pushInitial(n *pointers.Network) {
	first := make([]int, n.Arity) // the first subtask that mentions each parameter
	for i := len(n.Subtasks) - 1; i >= 0; i-- {
		for _, t := range n.Subtasks[i].Args {
			if t.IsVar() {
				first[t] = i
			}
		}
	}
	constrained := len(n.Pre.Conjuncts()) > 0
	open := state.NewBinding(n.Vars)
	for i := range open.Objects {
		open.Objects[i] = Open
	}
	var wanted []pointers.Term
	start, end := len(n.Subtasks), len(n.Subtasks)
	for i := end - 1; i >= 0; i-- {
		call := n.Subtasks[i]
		start = min(start, i)
		for _, t := range call.Args {
			if t.IsVar() {
				start, wanted = min(start, first[t]), append(wanted, t)
			}
		}
		if constrained && len(wanted) > 0 {
			start, wanted = 0, state.Parameters(n.Arity)
		}
		stage := bound
		if start == i && len(wanted) > 0 {
			stretch := *n
			stretch.Subtasks = n.Subtasks[start:end]
			slices.Sort(wanted)
			stage = sp.addStage(&stretch, slices.Compact(wanted))
		}
		sp.Network = sp.push(call.Task, open.Ground(nil, call.Args), cell{next: sp.Network, stage: stage})
		if start == i {
			wanted, end = nil, start
		}
	}
	sp.dead = !hasAnswers(sp.NewQuery(n.Vars, state.Parameters(n.Arity), n.Pre, sp.Typical), 1)
}
