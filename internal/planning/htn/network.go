package htn

import (
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// List is a task network: the number of its first cell. Networks share their
// tails, and a cell never changes.
type List int32

// Empty is the network with no tasks.
const Empty List = 0

// Open stands for a parameter of the initial network that has no object yet.
const Open = -1

type cell struct {
	key  explore.Key // of the whole list
	task int32       // in Space.Tasks
	next List        // always less than the cell's own number
	size int32
	// frame is the innermost decomposition that this task is part of and that has
	// further tasks after it, or 0.
	frame int32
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

func (sp *Space) push(task pointers.TaskID, args []int, next List, frame int32) List {
	id, _ := sp.Tasks.Add(int32(task), args)
	tail := &sp.cells[next]
	sp.cells = append(sp.cells, cell{tail.key.Mix(uint64(id)), id, next, tail.size + 1, frame})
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

// loops counts the unfinished decompositions of the first task that began in
// this very state. Each has made the network longer and got nowhere.
func (sp *Space) loops() (count int) {
	const horizon = 1024 // so that deep recursion does not take quadratic time
	head, here := &sp.cells[sp.Network], sp.State.Key()[0]
	for f, depth := head.frame, 0; f != 0 && depth < horizon; f, depth = sp.frames[f].outer, depth+1 {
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
	sp.stretches = make([]*method, len(n.Subtasks)+1)
	var wanted []pointers.Term
	start, end := len(n.Subtasks), len(n.Subtasks)
	for i := end - 1; i >= 0; i-- {
		call := n.Subtasks[i]
		sp.Network = sp.push(call.Task, open.Ground(nil, call.Args), sp.Network, 0)
		start = min(start, i)
		for _, t := range call.Args {
			if t.IsVar() {
				start, wanted = min(start, first[t]), append(wanted, t)
			}
		}
		if constrained && len(wanted) > 0 {
			start, wanted = 0, state.Parameters(n.Arity)
		}
		if start < i {
			continue
		}
		if len(wanted) > 0 {
			stretch := *n
			stretch.Subtasks = n.Subtasks[start:end]
			sp.stretches[sp.Network] = sp.compile(instantiation, &stretch, wanted)
		}
		wanted, end = nil, start
	}
	sp.dead = !hasAnswer(sp.NewQuery(n.Vars, state.Parameters(n.Arity), n.Pre, sp.Typical))
}

// stretch returns the method that binds the parameters of the first tasks, if they are Open.
func (sp *Space) stretch(l List) *method {
	if int(l) < len(sp.stretches) {
		return sp.stretches[l]
	}
	return nil
}
