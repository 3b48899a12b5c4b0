package network

import (
	"iter"

	"bfgp/internal/planning/htn"
)

// Hierarchy is the tasks of one problem. Its methods are for the set-up phase.
type Hierarchy struct{ space *htn.Space }

// Kind returns the number of a compound task or an action of the domain. It
// ignores case, and panics if there is no such name.
func (h *Hierarchy) Kind(name string) int { return h.kind(name) }

// NumKinds counts the compound tasks and the actions. Kinds are 0 to NumKinds()-1.
func (h *Hierarchy) NumKinds() int { return h.domain().TaskCount() }

// Initial returns the network that the search starts from.
func (h *Hierarchy) Initial() List { return Current(h.space) }

// AllowUnbound lets the search bind a method's variables lazily where it has many
// bindings: a variable that neither the precondition nor the first subtask mentions is
// then -1 until a task that has it comes first. Without this call, every binding is a node.
func (h *Hierarchy) AllowUnbound() { h.space.AllowOpen() }

// Task is a compound task or an action, with its arguments. Tasks can be kept, and compared with ==.
type Task struct {
	space           *htn.Space
	id, kind, arity int32
}

// Kind says which task or action of the domain this is.
func (t Task) Kind() int { return int(t.kind) }

// NumArgs counts its arguments.
func (t Task) NumArgs() int { return int(t.arity) }

// Arg returns the object at a position, from 0. It is -1 for a variable that the search has yet
// to bind: a parameter of the initial network or, after AllowUnbound, of a method.
func (t Task) Arg(position int) int {
	_, objects := t.space.Tasks.At(t.id)
	return int(objects[position])
}

// ID is a small number that equal tasks share, for use as an index into a growing slice.
func (t Task) ID() int { return int(t.id) }

// List is a task network: the tasks that remain, in order. It never changes and
// can be kept. Lists share their tails: the initial tasks that have not been begun
// are the very same List, by ==, in every node.
type List struct {
	space *htn.Space
	list  htn.List
}

// Empty reports whether no task remains.
func (l List) Empty() bool { return l.list == htn.Empty }

// Len counts the tasks, in constant time.
func (l List) Len() int { return l.space.Len(l.list) }

// First returns the first task. The list must not be empty.
func (l List) First() Task {
	task, _ := l.split()
	return view(l.space, task)
}

// Rest returns the list without its first task. The list must not be empty.
func (l List) Rest() List {
	_, rest := l.split()
	return List{l.space, rest}
}

// All yields the tasks in order: for t := range l.All().
func (l List) All() iter.Seq[Task] {
	return func(yield func(Task) bool) {
		for rest := l; !rest.Empty() && yield(rest.First()); {
			rest = rest.Rest()
		}
	}
}

// Fold is for set-up. It returns the function of lists whose value is empty for the
// empty list, and otherwise prepend(first task, value of the rest). Values are
// remembered, so the function takes constant time however long the list is.
// For that reason prepend must not read anything that actions change.
func Fold[T any](h *Hierarchy, empty T, prepend func(first Task, rest T) T) func(List) T {
	value := htn.Fold(h.space, empty, func(task int32, rest T) T { return prepend(view(h.space, task), rest) })
	return func(l List) T { return value(l.list) }
}
