package pointers

import "iter"

type (
	// TaskID names a task of a hierarchical domain. The actions come first, under
	// their SchemaIDs, and Domain.Compound follows.
	TaskID int32
	// MethodID indexes Domain.Methods.
	MethodID int32
)

// Compound is a task that methods decompose.
type Compound struct {
	Name   string
	Params []TypeID
}

// Call is a task applied to terms. It stands only for those objects that have
// the types of the task's parameters.
type Call struct {
	Task TaskID
	Args []Term
}

// Network is a totally ordered list of tasks, for any values of its parameters
// under which Pre holds just before the first.
type Network struct {
	Arity    int
	Vars     []Variable // the parameters, then every quantified variable
	Pre      Formula    // the precondition and the constraints
	Subtasks []Call
}

// Method is one way to do a compound task. Head is over the network's variables.
type Method struct {
	Name string
	Head Call
	Network
}

// TaskCount is the number of actions and compound tasks.
func (d *Domain) TaskCount() int { return len(d.Schemas) + len(d.Compound) }

// Primitive reports whether a task is an action.
func (d *Domain) Primitive(t TaskID) bool { return int(t) < len(d.Schemas) }

// TaskName is the name of an action or a compound task.
func (d *Domain) TaskName(t TaskID) string {
	if d.Primitive(t) {
		return d.Schemas[t].Name
	}
	return d.Compound[int(t)-len(d.Schemas)].Name
}

// TaskParams lists the types of a task's parameters.
func (d *Domain) TaskParams(t TaskID) []TypeID {
	if d.Primitive(t) {
		return d.Schemas[t].Params()
	}
	return d.Compound[int(t)-len(d.Schemas)].Params
}

// TaskNames lists the tasks by TaskID.
func (d *Domain) TaskNames() Names {
	names := make(Names, d.TaskCount())
	for t := range names {
		names[t] = d.TaskName(TaskID(t))
	}
	return names
}

// MethodNames lists the methods by MethodID.
func (d *Domain) MethodNames() Names {
	return namesOf(d.Methods, func(m Method) string { return m.Name })
}

// Decomposition is a hierarchical plan: a tree for each task of the initial
// network. Nodes are in preorder, so the actions stand in the order they are taken.
// It holds no pointers, because it may have millions of nodes.
type Decomposition struct {
	Nodes []Node
	Args  []ObjectID
}

// Node is one ground task of a Decomposition.
type Node struct {
	Label    int64 // its number in a plan's text
	Task     TaskID
	Method   MethodID // unless the task is an action
	From, To int32    // its part of Args
	End      int32    // the index of the first node after its subtree
}

// ArgsOf returns the objects of node i.
func (p *Decomposition) ArgsOf(i int) []ObjectID { return p.Args[p.Nodes[i].From:p.Nodes[i].To] }

// Forest is the parent of the nodes that stand for the initial network.
const Forest = -1

// Children yields the subtasks of a node, or of Forest, in order.
func (p *Decomposition) Children(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		end := len(p.Nodes)
		if parent != Forest {
			end = int(p.Nodes[parent].End)
		}
		for i := parent + 1; i < end && yield(i); {
			i = int(p.Nodes[i].End)
		}
	}
}
