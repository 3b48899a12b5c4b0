package htn

import (
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// decomposition turns the steps from the initial node into a plan.
func (sp *Space) decomposition(steps []explore.Step) *pointers.Decomposition {
	type parent struct{ node, missing int }
	var (
		plan    pointers.Decomposition
		parents []parent
		actions int64
	)
	plan.Nodes = make([]pointers.Node, 0, len(steps))
	emit := func(l List, method pointers.MethodID, subtasks int) {
		task, objects := sp.Tasks.At(sp.cells[l].task)
		n := pointers.Node{Task: pointers.TaskID(task), Method: method, From: int32(len(plan.Args))}
		for _, o := range objects {
			plan.Args = append(plan.Args, pointers.ObjectID(o))
		}
		n.To = int32(len(plan.Args))
		parents, plan.Nodes = append(parents, parent{len(plan.Nodes), subtasks}), append(plan.Nodes, n)
		for len(parents) > 0 && parents[len(parents)-1].missing == 0 {
			plan.Nodes[parents[len(parents)-1].node].End = int32(len(plan.Nodes))
			parents = parents[:len(parents)-1]
			if len(parents) > 0 {
				parents[len(parents)-1].missing--
			}
		}
	}
	advance := func(l List) List {
		for ; sp.startsWithAction(l); l = sp.cells[l].next {
			emit(l, 0, 0)
			actions++
		}
		return l
	}
	network := advance(List(len(sp.Instance.Network.Subtasks)))
	for _, id := range steps {
		s := sp.steps[id]
		if s.method >= 0 {
			emit(network, s.method, len(sp.methods[s.method].Subtasks))
		}
		network = advance(s.network)
	}
	action, compound := int64(0), actions
	for i := range plan.Nodes {
		label := &compound
		if sp.Instance.Domain.Primitive(plan.Nodes[i].Task) {
			label = &action
		}
		plan.Nodes[i].Label = *label
		*label++
	}
	return &plan
}
